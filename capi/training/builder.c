#include <paddle/builder.h>

#include "capi/machine_handle.h"
#include "net/builder/layers.h"

#define OR_DEFAULTS(options, type) ((options) ? *(options) : (type){0})

static paddle_error unwrap(pd_builder **b, paddle_builder builder) {
  return pd_unwrap_object(b, builder, PD_KIND_BUILDER, "builder");
}

static paddle_error unwrap_to_add(pd_builder **b, paddle_builder builder, const char *name) {
  PD_TRY(unwrap(b, builder));
  return pd_require_pointer(name, "name");
}

static paddle_error require_names(const char *const *names, uint64_t count, const char *what) {
  return count > 0 ? pd_require_pointer(names, what) : kPD_NO_ERROR;
}

// Follows each attempt to add a layer.
static paddle_error added(pd_builder *b, const char *name, paddle_error error) {
  if (error) pd_message_prefix("layer \"%.200s\"", name);
  return pd_builder_settle(b, error);
}

// `model` may be NULL.
static paddle_error create(paddle_builder *builder, pd_model *model) {
  pd_builder *b = NULL;
  PD_TRY(pd_require_pointer(builder, "builder"));
  PD_TRY(pd_builder_create(&b));
  paddle_error error = model ? pd_builder_settle(b, pd_builder_load(b, model)) : kPD_NO_ERROR;
  if (!error) error = pd_wrap_object(builder, PD_KIND_BUILDER, b);
  if (error) pd_builder_destroy(b);
  return error;
}

paddle_error paddle_builder_create(paddle_builder *builder) {
  return PD_REPORT(create(builder, NULL));
}

paddle_error paddle_builder_create_from_machine(paddle_builder *builder,
                                                paddle_gradient_machine machine) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  return PD_REPORT(create(builder, m->lease.model));
}

paddle_error paddle_builder_destroy(paddle_builder builder) {
  pd_builder *b = NULL;
  if (!builder) return kPD_NO_ERROR;
  PD_ENSURE(unwrap(&b, builder));
  pd_builder_destroy(b);
  return PD_REPORT(pd_handle_destroy(builder, PD_KIND_BUILDER, "builder"));
}

paddle_error paddle_builder_add_vector_input(paddle_builder builder, const char *name,
                                             uint64_t size) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  return PD_REPORT(added(b, name, pd_add_data(b, name, PD_MATRIX_PARTS, size)));
}

paddle_error paddle_builder_add_image_input(paddle_builder builder, const char *name,
                                            uint32_t channels, uint32_t height, uint32_t width) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  return PD_REPORT(
      added(b, name, pd_add_image(b, name, (pd_image_shape){channels, {height, width}})));
}

paddle_error paddle_builder_add_ids_input(paddle_builder builder, const char *name,
                                          uint64_t count) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  return PD_REPORT(added(b, name, pd_add_data(b, name, PD_IDS, count)));
}

paddle_error paddle_builder_add_fc(paddle_builder builder, const char *name, const char *input,
                                   uint64_t size, const paddle_fc_options *options) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  if (options) PD_ENSURE(PD_CHECK_RESERVED(options));
  return PD_REPORT(
      added(b, name, pd_add_fc(b, name, input, size, OR_DEFAULTS(options, paddle_fc_options))));
}

paddle_error paddle_builder_add_embedding(paddle_builder builder, const char *name,
                                          const char *input, uint64_t size) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  return PD_REPORT(added(b, name, pd_add_embedding(b, name, input, size)));
}

paddle_error paddle_builder_add_convolution(paddle_builder builder, const char *name,
                                            const char *input, uint32_t filters, uint32_t window,
                                            const paddle_convolution_options *options) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  if (options) PD_ENSURE(PD_CHECK_RESERVED(options));
  return PD_REPORT(added(b, name,
                         pd_add_convolution(b, name, input, filters, window,
                                            OR_DEFAULTS(options, paddle_convolution_options))));
}

paddle_error paddle_builder_add_pooling(paddle_builder builder, const char *name, const char *input,
                                        uint32_t window, const paddle_pooling_options *options) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  if (options) PD_ENSURE(PD_CHECK_RESERVED(options));
  return PD_REPORT(
      added(b, name,
            pd_add_pooling(b, name, input, window, OR_DEFAULTS(options, paddle_pooling_options))));
}

paddle_error paddle_builder_add_batch_norm(paddle_builder builder, const char *name,
                                           const char *input,
                                           const paddle_batch_norm_options *options) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  if (options) PD_ENSURE(PD_CHECK_RESERVED(options));
  return PD_REPORT(added(
      b, name, pd_add_batch_norm(b, name, input, OR_DEFAULTS(options, paddle_batch_norm_options))));
}

paddle_error paddle_builder_add_dropout(paddle_builder builder, const char *name, const char *input,
                                        double rate) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  return PD_REPORT(added(b, name, pd_add_dropout(b, name, input, rate)));
}

paddle_error paddle_builder_add_sum(paddle_builder builder, const char *name,
                                    const char *const *inputs, uint64_t count,
                                    const char *activation) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  PD_ENSURE(require_names(inputs, count, "inputs"));
  return PD_REPORT(added(b, name, pd_add_sum(b, name, inputs, (size_t)count, activation)));
}

paddle_error paddle_builder_add_concat(paddle_builder builder, const char *name,
                                       const char *const *inputs, uint64_t count) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  PD_ENSURE(require_names(inputs, count, "inputs"));
  return PD_REPORT(added(b, name, pd_add_concat(b, name, inputs, (size_t)count)));
}

paddle_error paddle_builder_add_lstm(paddle_builder builder, const char *name, const char *input,
                                     uint64_t size, const paddle_recurrent_options *options) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  if (options) PD_ENSURE(PD_CHECK_RESERVED(options));
  return PD_REPORT(added(b, name,
                         pd_add_recurrent(b, name, input, size, PD_LSTM_CELLS,
                                          OR_DEFAULTS(options, paddle_recurrent_options))));
}

paddle_error paddle_builder_add_gru(paddle_builder builder, const char *name, const char *input,
                                    uint64_t size, const paddle_recurrent_options *options) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  if (options) PD_ENSURE(PD_CHECK_RESERVED(options));
  return PD_REPORT(added(b, name,
                         pd_add_recurrent(b, name, input, size, PD_GRU_CELLS,
                                          OR_DEFAULTS(options, paddle_recurrent_options))));
}

paddle_error paddle_builder_add_sequence_pooling(paddle_builder builder, const char *name,
                                                 const char *input,
                                                 paddle_sequence_pooling pooling) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  return PD_REPORT(added(b, name, pd_add_sequence_pooling(b, name, input, pooling)));
}

paddle_error paddle_builder_add_cost(paddle_builder builder, const char *name,
                                     paddle_cost_kind cost, const char *prediction,
                                     const char *label, const paddle_cost_options *options) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap_to_add(&b, builder, name));
  if (options) PD_ENSURE(PD_CHECK_RESERVED(options));
  return PD_REPORT(added(
      b, name,
      pd_add_cost(b, name, cost, prediction, label, OR_DEFAULTS(options, paddle_cost_options))));
}

paddle_error paddle_builder_set_outputs(paddle_builder builder, const char *const *layers,
                                        uint64_t count) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap(&b, builder));
  PD_ENSURE(require_names(layers, count, "layers"));
  return PD_REPORT(pd_builder_settle(b, pd_builder_set_outputs(b, layers, (size_t)count)));
}

paddle_error paddle_builder_cut(paddle_builder builder, const char *layer) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap(&b, builder));
  PD_ENSURE(pd_require_pointer(layer, "layer"));
  return PD_REPORT(pd_builder_settle(b, pd_builder_cut(b, layer)));
}

paddle_error paddle_builder_freeze(paddle_builder builder, const char *name) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap(&b, builder));
  return PD_REPORT(pd_builder_freeze(b, name));
}

paddle_error paddle_builder_get_layer_size(paddle_builder builder, const char *layer,
                                           uint64_t *size) {
  pd_builder *b = NULL;
  const pd_draft_layer *found = NULL;
  PD_ENSURE(unwrap(&b, builder));
  PD_ENSURE(pd_require_pointer(size, "size"));
  PD_ENSURE(pd_builder_find(&found, b, layer));
  *size = found->size;
  return kPD_NO_ERROR;
}

paddle_error paddle_builder_get_config(paddle_builder builder, const void **config,
                                       uint64_t *size) {
  pd_builder *b = NULL;
  PD_ENSURE(unwrap(&b, builder));
  PD_ENSURE(pd_require_pointer(config, "config"));
  PD_ENSURE(pd_require_pointer(size, "size"));
  PD_ENSURE(pd_builder_serialize(b));
  *config = b->config.data;
  *size = b->config.size;
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_create_from_builder(paddle_gradient_machine *machine,
                                                         paddle_builder builder, bool forTraining,
                                                         bool useGPU) {
  pd_builder *b = NULL;
  pd_machine *made = NULL;
  const pd_backend *backend = NULL;
  PD_ENSURE(pd_require_pointer(machine, "machine"));
  PD_ENSURE(unwrap(&b, builder));
  PD_ENSURE(pd_backend_select(&backend, useGPU));
  PD_ENSURE(
      pd_builder_make_machine(&made, b, backend, forTraining ? PD_FOR_TRAINING : PD_FOR_INFERENCE));
  return PD_REPORT(pd_wrap_machine(machine, made));
}
