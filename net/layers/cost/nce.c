// nce: noise-contrastive estimation, which tells a row's true classes from a few that are drawn at
// random. The inputs with a table are followed by the label, and perhaps a weight for each row.
#include <stdlib.h>

#include "math/sparse.h"
#include "net/activation.h"
#include "net/layers/cost/noise.h"
#include "net/layers/cost/picks.h"

typedef struct {
  size_t label;  // that input
  size_t draws;  // for each row
  const pd_activation *activation;
  pd_noise noise;
} settings;

typedef struct {
  pd_picks picks;  // of each row: its true classes, then the drawn ones
  pd_block basis;  // what the activation's derivative reads
} state;

static paddle_error init_inputs(pd_node *node, settings *s) {
  size_t count = node->input_count, classes = node->config->num_classes;
  while (s->label < count && *pd_text(node->inputs[s->label].config->input_parameter_name)) {
    s->label++;
  }
  PD_TRY(pd_expect_positive("the number of leading inputs with a parameter", s->label));
  if (count == s->label || count > s->label + 2) {
    return PD_BAD_MODEL(
        "%zu inputs follow those with a parameter, and it takes a label and perhaps a weight",
        count - s->label);
  }
  PD_TRY(pd_node_use_tables(node, s->label, classes));
  PD_TRY(pd_node_need_ids(node, s->label, 0, classes));
  node->inputs[s->label].needs.parts = PD_IDS | PD_SPARSE;
  node->inputs[s->label].needs.width = classes;
  for (size_t i = s->label; i < count; i++) node->inputs[i].needs.on_host = true;
  return count == s->label + 2 ? pd_node_expect_input_size(node, count - 1, 1) : kPD_NO_ERROR;
}

static paddle_error init(pd_node *node) {
  const Pd__LayerConfig *config = node->config;
  PD_TRY(pd_expect_positive("its num_classes", config->num_classes));
  if (config->num_neg_samples < 1) {
    return PD_BAD_MODEL("its num_neg_samples is %d, and must be at least 1",
                        config->num_neg_samples);
  }
  PD_TRY(pd_node_new_settings(node, sizeof(settings)));
  settings *s = node->settings;
  s->draws = (size_t)config->num_neg_samples;
  node->state_size = sizeof(state);
  PD_TRY(pd_find_activation(&s->activation, config->active_type));
  if (s->activation->mixes_values) {
    return PD_FAIL(kPD_NOT_SUPPORTED, "its activation is %s, and must work on each value alone",
                   s->activation->name);
  }
  PD_TRY(init_inputs(node, s));
  return pd_noise_init(&s->noise, config);
}

static void release_settings(pd_node *node) { free(((settings *)node->settings)->noise.classes); }

static paddle_error pick_classes(pd_layer *layer, pd_picks *picks) {
  const settings *s = layer->node->settings;
  const pd_signal *label = layer->in[s->label];
  size_t rows = layer->out->value.rows, drawn = 0;
  pd_csr truth = label->parts & PD_SPARSE ? pd_sparse_csr(label->sparse)
                                          : (pd_csr){.indices = label->ids.data, .nnz = rows};
  PD_TRY(PD_COUNT_VALUES(&drawn, rows, s->draws));
  PD_TRY(pd_picks_open(layer, picks, s->label, s->noise.count, truth.nnz + drawn));
  uint64_t key = pd_random_mix(pd_layer_seed(layer));
  int count = 0;
  for (size_t row = 0, entry = 0; row < rows; row++) {
    size_t end = truth.offsets ? (size_t)truth.offsets[row + 1] : row + 1;
    while (entry < end) picks->rows[count++] = truth.indices[entry++];
    for (size_t i = 0; i < s->draws; i++) {
      picks->rows[count++] = pd_noise_draw(&s->noise, pd_random_unit(key, row * s->draws + i));
    }
    picks->offsets[row + 1] = count;
  }
  return kPD_NO_ERROR;
}

static paddle_error activate(pd_layer *layer, state *kept) {
  const pd_activation *activation = ((const settings *)layer->node->settings)->activation;
  pd_block scores = pd_picks_column(&kept->picks);
  if (!pd_layer_records(layer)) return pd_layer_activate(layer, scores, activation);
  PD_TRY(pd_layer_keep(layer, &kept->basis, scores.rows, 1));
  if (activation->derives_from_input) PD_TRY(pd_affine(layer->backend, kept->basis, scores, 1, 0));
  PD_TRY(pd_layer_activate(layer, scores, activation));
  if (activation->derives_from_input) return kPD_NO_ERROR;
  return pd_affine(layer->backend, kept->basis, scores, 1, 0);
}

// Turns a row's activated scores into their slopes.
static double contrast(const settings *s, const pd_picks *picks, size_t row, double weight) {
  size_t end = (size_t)picks->offsets[row + 1];
  double cost = 0;
  for (size_t i = (size_t)picks->offsets[row]; i < end; i++) {
    double score = (double)picks->values[i];
    double noise = (double)s->draws * pd_noise_probability(&s->noise, picks->rows[i]);
    bool is_true = i < end - s->draws;
    cost += log1p(is_true ? noise / score : score / noise);
    picks->values[i] = (paddle_real)(weight * (is_true ? -noise / score : 1) / (score + noise));
  }
  return weight * cost;
}

static paddle_error forward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  state *kept = layer->state;
  size_t rows = layer->out->value.rows, last = layer->node->input_count - 1;
  paddle_real *costs = NULL;
  PD_TRY(pick_classes(layer, &kept->picks));
  PD_TRY(pd_picks_score(layer, &kept->picks));
  PD_TRY(activate(layer, kept));
  PD_TRY(pd_picks_download(layer, &kept->picks));
  PD_TRY(pd_layer_host_scratch(layer, &costs, rows, sizeof *costs));
  for (size_t row = 0; row < rows; row++) {
    double weight = last > s->label ? (double)layer->in[last]->value.data[row] : 1;
    costs[row] = (paddle_real)contrast(s, &kept->picks, row, weight);
  }
  return pd_picks_give_costs(layer, costs);
}

static paddle_error backward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  const state *kept = layer->state;
  PD_TRY(pd_picks_upload(layer, &kept->picks));
  PD_TRY(pd_layer_derive(layer, pd_picks_column(&kept->picks), kept->basis, s->activation));
  return pd_picks_backward(layer, &kept->picks);
}

const pd_layer_ops pd_layer_nce = {.type = "nce",
                                   .flags = PD_LAYER_COST,
                                   .min_inputs = 2,
                                   .max_inputs = PD_NONE,
                                   .init = init,
                                   .forward = forward,
                                   .backward = backward,
                                   .release_settings = release_settings};
