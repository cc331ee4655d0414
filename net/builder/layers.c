// The layers over rows and sequences.
#include "net/builder/layers.h"

#include <inttypes.h>
#include <math.h>

#include "net/activation.h"

paddle_error pd_add_data(pd_builder *builder, const char *name, unsigned parts, uint64_t size) {
  pd_draft draft;
  PD_TRY(pd_draft_start(&draft, builder, name, "data", NULL, 0));
  PD_TRY(pd_draft_size(&draft, size));
  draft.layer.parts = parts;
  return pd_draft_finish(&draft);
}

// A product with it keeps the variance of its input.
static pd_draft_weights matrix_of(uint64_t rows, uint64_t cols) {
  return (pd_draft_weights){
      .size = rows * cols, .dims = {rows, cols}, .std = 1 / sqrt((double)rows), .smart = true};
}

paddle_error pd_add_fc(pd_builder *builder, const char *name, const char *input, uint64_t size,
                       paddle_fc_options options) {
  pd_draft draft;
  const pd_draft_layer *in = NULL;
  PD_TRY(pd_draft_start(&draft, builder, name, "fc", options.activation, 1));
  PD_TRY(pd_draft_input(&in, &draft, input, PD_MATRIX_PARTS));
  PD_TRY(pd_draft_size(&draft, size));
  pd_draft_weights weights = matrix_of(in->size, size);
  weights.sparse_update = options.sparse_update;
  PD_TRY(pd_draft_weight(&draft, weights));
  if (!options.no_bias) PD_TRY(pd_draft_bias(&draft, 1, size));
  return pd_draft_finish(&draft);
}

paddle_error pd_add_embedding(pd_builder *builder, const char *name, const char *input,
                              uint64_t size) {
  pd_draft draft;
  const pd_draft_layer *in = NULL;
  PD_TRY(pd_draft_start(&draft, builder, name, "mixed", NULL, 1));
  PD_TRY(pd_draft_input(&in, &draft, input, PD_IDS));
  PD_TRY(pd_draft_size(&draft, size));
  // Rows of length 1. The original's default shrinks them as the vocabulary grows.
  uint64_t rows = in->size;
  PD_TRY(pd_draft_weight(&draft, (pd_draft_weights){.size = rows * size,
                                                    .dims = {rows, size},
                                                    .std = 1 / sqrt((double)size),
                                                    .sparse_update = true}));
  Pd__ProjectionConfig table;
  pd__projection_config__init(&table);
  table.type = (char *)"table";
  table.name = draft.config.inputs[0]->input_parameter_name;
  table.input_size = rows;
  table.output_size = size;
  draft.config.inputs[0]->proj_conf = &table;
  return pd_draft_finish(&draft);
}

// The inputs of a sum, or else of a concatenation. It gives images if all inputs are of one
// picture.
static paddle_error join_inputs(pd_draft *draft, const char *const *inputs, size_t count,
                                bool adds) {
  const pd_draft_layer *first = NULL, *in = NULL;
  uint64_t size = 0;
  bool pictures = true;
  if (count == 0) return PD_FAIL(kPD_OUT_OF_RANGE, "it needs at least one input");
  for (size_t i = 0; i < count; i++) {
    PD_TRY(pd_draft_input(&in, draft, inputs[i], PD_DENSE));
    if (i == 0) first = in;
    if (adds && in->size != first->size) {
      return PD_FAIL(kPD_OUT_OF_RANGE,
                     "its input \"%.200s\" has size %" PRIu64 ", and \"%.200s\" has %" PRIu64,
                     in->name, in->size, first->name, first->size);
    }
    size = adds ? in->size : size + in->size;
    pictures &= in->image.channels > 0 && in->image.size.height == first->image.size.height &&
                in->image.size.width == first->image.size.width;
  }
  PD_TRY(pd_draft_size(draft, size));
  PD_SET(&draft->config, height, 0);
  PD_SET(&draft->config, width, 0);
  PD_SET(&draft->config, depth, 1);
  if (!pictures) return kPD_NO_ERROR;
  pd_extent picture = first->image.size;
  return pd_draft_image(draft, (pd_image_shape){(size_t)size / pd_area(picture), picture});
}

paddle_error pd_add_sum(pd_builder *builder, const char *name, const char *const *inputs,
                        size_t count, const char *activation) {
  pd_draft draft;
  PD_TRY(pd_draft_start(&draft, builder, name, "addto", activation, count));
  PD_TRY(join_inputs(&draft, inputs, count, true));
  return pd_draft_finish(&draft);
}

paddle_error pd_add_dropout(pd_builder *builder, const char *name, const char *input, double rate) {
  pd_draft draft;
  if (!(rate >= 0 && rate < 1)) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "its rate is %g, and must be at least 0 and below 1", rate);
  }
  PD_TRY(pd_draft_start(&draft, builder, name, "addto", NULL, 1));
  PD_TRY(join_inputs(&draft, &input, 1, true));
  PD_SET(&draft.config, drop_rate, rate);
  return pd_draft_finish(&draft);
}

paddle_error pd_add_concat(pd_builder *builder, const char *name, const char *const *inputs,
                           size_t count) {
  pd_draft draft;
  PD_TRY(pd_draft_start(&draft, builder, name, "concat", NULL, count));
  PD_TRY(join_inputs(&draft, inputs, count, false));
  return pd_draft_finish(&draft);
}

static paddle_error need_sequences(const pd_draft *draft, const char *input) {
  if (!draft->layer.pooled) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "its input \"%.200s\" is pooled, and must give sequences",
                 input);
}

paddle_error pd_add_recurrent(pd_builder *builder, const char *name, const char *input,
                              uint64_t size, pd_builder_cells cells,
                              paddle_recurrent_options options) {
  bool lstm = cells == PD_LSTM_CELLS;
  uint64_t gates = lstm ? 4 : 3, peepholes = lstm ? 3 : 0;
  const char *activation = options.activation ? options.activation : "tanh";
  const pd_activation *known = NULL;
  PD_TRY(pd_find_activation(&known, activation));
  if (known->apply || known->mixes_values) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "a cell takes linear, relu, sigmoid or tanh, and not %s",
                   known->name);
  }
  pd_draft draft;
  const pd_draft_layer *in = NULL;
  char *projection = NULL;
  PD_TRY(
      pd_draft_start(&draft, builder, name, lstm ? "lstmemory" : "gated_recurrent", activation, 1));
  PD_TRY(pd_draft_size(&draft, size));
  PD_TRY(pd_arena_join(&builder->arena, &projection, name, ".input", ""));
  PD_TRY(pd_add_fc(builder, projection, input, gates * size, (paddle_fc_options){.no_bias = true}));
  PD_TRY(pd_draft_input(&in, &draft, projection, PD_DENSE));
  PD_TRY(need_sequences(&draft, input));

  pd_draft_weights weights = matrix_of(size, gates * size);
  if (lstm) {
    weights.dims[1] = size;
    weights.dims[2] = gates;
    draft.config.active_state_type = (char *)"tanh";
  }
  PD_TRY(pd_draft_weight(&draft, weights));
  PD_TRY(pd_draft_bias(&draft, 1, (gates + peepholes) * size));
  PD_SET(&draft.config, reversed, options.reversed);
  draft.config.active_gate_type = (char *)"sigmoid";
  return pd_draft_finish(&draft);
}

paddle_error pd_add_sequence_pooling(pd_builder *builder, const char *name, const char *input,
                                     paddle_sequence_pooling pooling) {
  static const struct {
    const char *type, *strategy;
  } kinds[] = {[kPD_SEQUENCE_MAX] = {"max", NULL},
               [kPD_SEQUENCE_AVERAGE] = {"average", "average"},
               [kPD_SEQUENCE_SUM] = {"average", "sum"},
               [kPD_SEQUENCE_SQRT_LENGTH] = {"average", "squarerootn"},
               [kPD_SEQUENCE_FIRST] = {"seqlastins", NULL},
               [kPD_SEQUENCE_LAST] = {"seqlastins", NULL}};
  if ((size_t)pooling >= sizeof kinds / sizeof *kinds) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "%d is no paddle_sequence_pooling", (int)pooling);
  }
  pd_draft draft;
  const pd_draft_layer *in = NULL;
  char level[] = "non-seq";  // protobuf-c leaves out a field that points at its default
  PD_TRY(pd_draft_start(&draft, builder, name, kinds[pooling].type, NULL, 1));
  PD_TRY(pd_draft_input(&in, &draft, input, PD_DENSE));
  PD_TRY(need_sequences(&draft, input));
  PD_TRY(pd_draft_size(&draft, in->size));
  draft.config.average_strategy = (char *)kinds[pooling].strategy;
  draft.config.has_select_first = draft.config.select_first = pooling == kPD_SEQUENCE_FIRST;
  draft.config.trans_type = level;
  PD_SET(&draft.config, seq_pool_stride, -1);
  draft.layer.pooled = true;
  return pd_draft_finish(&draft);
}
