#include "net/formats/config.h"

#include <string.h>

#include "math/status.h"
#include "net/formats/identify.h"
#include "net/formats/message.h"

// Its messages differ in ways that would lose values or give them other meanings.
static paddle_error refuse_v0_9(const char *message, const char *sign) {
  return PD_FAIL(kPD_PROTOBUF_ERROR,
                 "seems to be from PaddlePaddle v0.9 (see its %s.%s): dump it again from its "
                 "Python source with v0.10 or v0.11; the parameter files need no change",
                 message, sign);
}

// v0.9 had floats for doubles, and plain numbers where three messages now have an ImageConfig.
static bool is_from_v0_9(const ProtobufCMessageDescriptor *type,
                         const ProtobufCFieldDescriptor *known, const pd_wire_field *field) {
  if (known->type == PROTOBUF_C_TYPE_DOUBLE) {
    return field->type == PROTOBUF_C_WIRE_TYPE_32BIT ||
           (known->label == PROTOBUF_C_LABEL_REPEATED &&
            field->type == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED && field->payload.size % 8 == 4);
  }
  if (field->type != PROTOBUF_C_WIRE_TYPE_VARINT) return false;
  if (type == &pd__spp_config__descriptor) return field->number == 2;
  return field->number == 1 && (type == &pd__max_out_config__descriptor ||
                                type == &pd__bilinear_interp_config__descriptor);
}

static paddle_error filter_old_fields(bool *skip, const ProtobufCMessageDescriptor *type,
                                      const pd_wire_field *field) {
  const ProtobufCFieldDescriptor *known =
      protobuf_c_message_descriptor_get_field(type, field->number);
  if (known && is_from_v0_9(type, known, field)) return refuse_v0_9(type->short_name, known->name);
  if (type == &pd__bilinear_interp_config__descriptor && field->number == 5) {
    return refuse_v0_9(type->short_name, "num_channels");
  }
  // Up to v0.10 this was the name of a mask file, which only training read.
  *skip |= type == &pd__parameter_updater_hook_config__descriptor && field->number == 2 &&
           field->type == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED;
  return kPD_NO_ERROR;
}

static paddle_error keep_unknown_fields(bool *skip, const ProtobufCMessageDescriptor *type,
                                        const pd_wire_field *field) {
  *skip = false;
  return filter_old_fields(skip, type, field);
}

// An even number of packed floats reads as half as many doubles.
static paddle_error check_packed_reals(const Pd__ModelConfig *model) {
  for (size_t i = 0; i < model->n_layers; i++) {
    const Pd__LayerConfig *layer = model->layers[i];
    if (layer->num_classes > 0 && layer->n_neg_sampling_dist * 2 == layer->num_classes) {
      return refuse_v0_9("LayerConfig", "neg_sampling_dist");
    }
  }
  return kPD_NO_ERROR;
}

// Field 1 is a word in a ModelConfig. In a TrainerConfig it is a ModelConfig, so it holds the key
// of that word, which is a newline.
static bool is_trainer_config(pd_bytes bytes) {
  pd_wire_field field;
  while (pd_wire_take(&field, &bytes)) {
    if (field.number == 1) return memchr(field.payload.data, '\n', field.payload.size) != NULL;
  }
  return false;
}

pd_bytes pd_config_model_bytes(pd_bytes bytes) {
  if (!is_trainer_config(bytes)) return bytes;
  pd_bytes rest = bytes, model = bytes;
  size_t pieces = 0;  // several would be merged
  for (pd_wire_field field; pd_wire_take(&field, &rest);) {
    if (field.number != 1) continue;
    model = field.payload;
    pieces++;
  }
  return pieces == 1 && rest.size == 0 ? model : bytes;
}

static paddle_error unpack(pd_config *config, pd_bytes bytes, pd_field_filter *filter) {
  bool is_trainer = is_trainer_config(bytes);
  ProtobufCMessage *message = NULL;
  PD_TRY(pd_message_unpack(
      &message, is_trainer ? &pd__trainer_config__descriptor : &pd__model_config__descriptor, bytes,
      filter));
  config->trainer = is_trainer ? (Pd__TrainerConfig *)message : NULL;
  config->model = is_trainer ? config->trainer->model_config : (Pd__ModelConfig *)message;
  return check_packed_reals(config->model);
}

static paddle_error parse(pd_config *config, pd_bytes bytes) {
  paddle_error error = unpack(config, bytes, filter_old_fields);
  if (!error) return pd_check_parameter_configs(config->model);
  if (error == kPD_UNDEFINED_ERROR || pd_is_config(bytes)) {
    return pd_in_context("the model config", error);
  }
  return pd_refuse_bytes(bytes, "binary model config");
}

paddle_error pd_config_parse(pd_config *config, pd_bytes bytes) {
  *config = (pd_config){0};
  paddle_error error = parse(config, bytes);
  if (error) pd_config_free(config);
  return error;
}

paddle_error pd_config_parse_again(pd_config *config, pd_bytes bytes) {
  *config = (pd_config){0};
  return unpack(config, bytes, keep_unknown_fields);
}

void pd_config_free(pd_config *config) {
  if (config->trainer) {
    pd__trainer_config__free_unpacked(config->trainer, NULL);
  } else if (config->model) {
    pd__model_config__free_unpacked(config->model, NULL);
  }
  *config = (pd_config){0};
}
