// The five functions of the legacy optimizer API.
#include <stdlib.h>

#include "capi/optimizer/optimizer.h"

// The original took any buffer for floats, and so ruined all others.
static paddle_error check_type(paddle_element_type type) {
  if (type == PADDLE_ELEMENT_TYPE_FLOAT32) return kPD_NO_ERROR;
  return FACE_FAIL(kPD_NOT_SUPPORTED,
                   "data_type is %d, and must be PADDLE_ELEMENT_TYPE_FLOAT32 (4)", (int)type);
}

static paddle_error check_bytes(const char *name, const void *bytes, int size) {
  if (size < 0) return FACE_FAIL(kPD_OUT_OF_RANGE, "the size of %s is %d", name, size);
  if (bytes || size == 0) return kPD_NO_ERROR;
  return FACE_FAIL(kPD_NULLPTR, "%s is NULL, and its size is %d", name, size);
}

static paddle_error check_arguments(const unsigned char *config, int config_size,
                                    paddle_element_type type, const void *buffer, int size) {
  FACE_TRY(check_type(type));
  FACE_TRY(check_bytes("config_proto", config, config_size));
  return check_bytes("param_buffer", buffer, size);
}

static paddle_error fill(paddle_optimizer *o, const unsigned char *config, int config_size,
                         const char *state, int state_size) {
  if (state) FACE_TRY(check_bytes("state", state, state_size));
  FACE_TRY(pd_opt_read_config(&o->settings, config, (size_t)config_size));
  FACE_TRY(pd_opt_equip(o));
  return state && state_size > 0 ? pd_opt_read_state(o, state, (size_t)state_size) : kPD_NO_ERROR;
}

paddle_optimizer *paddle_create_optimizer(const unsigned char *config_proto, int config_proto_len,
                                          paddle_element_type data_type, void *param_buffer,
                                          int num_bytes, const char *state, int state_len) {
  if (FACE_REPORT(
          check_arguments(config_proto, config_proto_len, data_type, param_buffer, num_bytes))) {
    return NULL;
  }
  paddle_optimizer *o = malloc(sizeof *o);
  if (o)
    *o = (paddle_optimizer){.buffer = param_buffer, .count = (size_t)num_bytes / sizeof(float)};
  paddle_error error = o ? fill(o, config_proto, config_proto_len, state, state_len)
                         : FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  if (!FACE_REPORT(error)) return o;
  paddle_release_optimizer(o);
  return NULL;
}

int paddle_release_optimizer(paddle_optimizer *o) {
  if (!o) return PADDLE_SUCCESS;
  for (size_t i = 0; i < PD_OPT_ACCUMULATORS; i++) {
    face_drop_array(o->accumulators[i]);
    face_drop_array(o->views[i]);
  }
  face_drop_array(o->weights);
  face_drop_array(o->gradient);
  face_drop_array(o->work);
  free(o);
  return PADDLE_SUCCESS;
}

static paddle_error update(paddle_optimizer *o, paddle_element_type type, const void *gradient,
                           int size) {
  FACE_REQUIRE(o);
  FACE_TRY(check_type(type));
  FACE_TRY(check_bytes("gradient", gradient, size));
  if ((size_t)size / sizeof(float) >= o->count) return pd_opt_step(o, gradient);
  return FACE_FAIL(kPD_OUT_OF_RANGE, "the gradient has %zu values, and the buffer has %zu",
                   (size_t)size / sizeof(float), o->count);
}

int paddle_update_parameter(paddle_optimizer *o, paddle_element_type data_type,
                            const void *gradient, int num_bytes) {
  return FACE_REPORT(update(o, data_type, gradient, num_bytes)) ? PADDLE_ERROR : PADDLE_SUCCESS;
}

static paddle_error get_weights(const paddle_optimizer *o, void **param_buffer) {
  FACE_REQUIRE(o);
  FACE_REQUIRE(param_buffer);
  *param_buffer = o->buffer;
  return kPD_NO_ERROR;
}

int paddle_optimizer_get_weights(paddle_optimizer *o, void **param_buffer) {
  return FACE_REPORT(get_weights(o, param_buffer)) ? PADDLE_ERROR : (int)o->count;
}

static paddle_error get_state(const paddle_optimizer *o, const char **state, size_t *size) {
  FACE_REQUIRE(o);
  FACE_REQUIRE(state);
  char *bytes = NULL;
  FACE_TRY(pd_opt_write_state(&bytes, size, o));
  *state = bytes;
  return kPD_NO_ERROR;
}

int paddle_optimizer_get_state(paddle_optimizer *o, const char **state) {
  size_t size = 0;
  return FACE_REPORT(get_state(o, state, &size)) ? PADDLE_ERROR : (int)size;
}
