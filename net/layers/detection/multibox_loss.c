// An SSD's cost: smooth L1 on the offsets of the priors that match a true box, plus cross entropy
// on those and on the hardest of the rest, over the number of matches in the batch. That one number
// fills every row, and the gradient is that of one row.
#include "net/backward.h"
#include "net/layers/detection/matching.h"

enum { LABELS = 1, FIRST_MAP, LABEL_VALUES = sizeof(pd_true_box) / sizeof(paddle_real) };

typedef struct {
  int *roles;  // of each image's priors
  size_t positives;
} state;

static const Pd__MultiBoxLossConfig *conf_of(const pd_node *node) {
  return node->inputs[0].config->multibox_loss_conf;
}

static pd_detector detector_of(const pd_node *node) {
  return PD_DETECTOR_OF(conf_of(node), FIRST_MAP);
}

static paddle_error init(pd_node *node) {
  const Pd__MultiBoxLossConfig *conf = conf_of(node);
  PD_TRY(pd_expect_settings(conf, "multibox_loss_conf"));
  pd_detector detector = detector_of(node);
  PD_TRY(pd_need_predictions(node, &detector));
  if (!(conf->neg_pos_ratio >= 0 && isfinite(conf->neg_pos_ratio))) {
    return PD_BAD_MODEL("neg_pos_ratio is %g, and must be finite and 0 or more",
                        (double)conf->neg_pos_ratio);
  }
  if (isnan(conf->overlap_threshold) || isnan(conf->neg_overlap)) {
    return PD_BAD_MODEL("overlap_threshold is %g and neg_overlap is %g; both must be numbers",
                        (double)conf->overlap_threshold, (double)conf->neg_overlap);
  }
  node->inputs[LABELS].needs.width = LABEL_VALUES;
  node->inputs[LABELS].needs.levels = 1;
  node->size = 1;
  node->state_size = sizeof(state);
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  pd_detector detector = detector_of(layer->node);
  PD_TRY(pd_check_predictions(layer, &detector));
  size_t images = layer->in[FIRST_MAP]->value.rows;
  size_t sequences = pd_span_count(layer->in[LABELS]->starts[0]);
  if (sequences > images) {
    return PD_BAD_BATCH("the labels have %zu sequences for %zu images", sequences, images);
  }
  pd_signal_shape(layer->out, images, 1);
  return kPD_NO_ERROR;
}

static paddle_error check_labels(pd_block labels, size_t classes) {
  for (size_t i = 0; i < labels.rows; i++) {
    const pd_true_box *row = (const pd_true_box *)pd_row(labels, i);
    double label = (double)row->label;
    if (!(label >= 0 && label < (double)classes && label == floor(label))) {
      return PD_BAD_BATCH("box %zu has class %g, which must be a whole number below %zu", i, label,
                          classes);
    }
    pd_box b = row->box;
    if (!(b.xmin <= b.xmax && b.ymin <= b.ymax && isfinite(b.xmax - b.xmin + b.ymax - b.ymin))) {
      return PD_BAD_BATCH("box %zu runs from (%g, %g) to (%g, %g): not finite, or not in order", i,
                          (double)b.xmin, (double)b.ymin, (double)b.xmax, (double)b.ymax);
    }
  }
  return kPD_NO_ERROR;
}

// Images past the last sequence have no boxes.
static pd_block boxes_of(const pd_layer *layer, size_t image) {
  const pd_signal *labels = layer->in[LABELS];
  if (image >= pd_span_count(labels->starts[0])) return (pd_block){0};
  return pd_block_sequence(labels->value, labels->starts[0].data, image);
}

// One image's predictions, and the derivative by them of its cost times `scale`.
typedef struct {
  pd_predictions values, slopes;
  paddle_real scale;
  double cost;  // of all images so far, unscaled
} tally;

static paddle_error start_tally(pd_layer *layer, tally *t, paddle_real scale) {
  size_t classes = conf_of(layer->node)->num_classes;
  *t = (tally){.scale = scale};
  PD_TRY(pd_scratch_predictions(layer, &t->values, classes));
  return pd_scratch_predictions(layer, &t->slopes, classes);
}

static void add_location(tally *t, size_t index, const pd_prior *prior, pd_box box) {
  paddle_real wanted[PD_BOX_VALUES];
  pd_box_encode(wanted, prior, box);
  for (size_t k = 0; k < PD_BOX_VALUES; k++) {
    paddle_real error = pd_row(t->values.offsets, index)[k] - wanted[k];
    paddle_real slope = pd_clamp(error, -1, 1);
    t->cost += (double)(slope * (error - slope / 2));
    pd_row(t->slopes.offsets, index)[k] = t->scale * slope;
  }
}

static paddle_error add_class(const pd_backend *be, tally *t, size_t index, int label) {
  paddle_real cost = 0;
  PD_TRY(
      be->softmax_cross_entropy(&(pd_softmax_cost_args){{&cost, 1, 1, 1},
                                                        pd_block_rows(t->slopes.scores, index, 1),
                                                        pd_block_rows(t->values.scores, index, 1),
                                                        &label,
                                                        t->scale}));
  t->cost += (double)cost;
  return kPD_NO_ERROR;
}

// Leaves the slopes that are 0 unwritten.
static paddle_error add_image(const pd_layer *layer, tally *t, size_t image) {
  size_t count = pd_prior_count(layer);
  const int *roles = ((const state *)layer->state)->roles + image * count;
  const pd_prior *priors = (const pd_prior *)layer->in[0]->value.data;
  const pd_true_box *boxes = (const pd_true_box *)boxes_of(layer, image).data;
  for (size_t i = 0; i < count; i++) {
    if (roles[i] == PD_PRIOR_NEGATIVE) {
      PD_TRY(add_class(layer->backend, t, i, (int)conf_of(layer->node)->background_id));
    } else if (boxes && roles[i] >= 0) {
      add_location(t, i, &priors[i], boxes[roles[i]].box);
      PD_TRY(add_class(layer->backend, t, i, (int)boxes[roles[i]].label));
    }
  }
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  state *s = layer->state;
  pd_detector detector = detector_of(layer->node);
  pd_block labels = layer->in[LABELS]->value, out = layer->out->value;
  pd_matching m;
  tally t;
  PD_TRY(check_labels(labels, detector.classes));
  PD_TRY(pd_matching_prepare(&m, layer, conf_of(layer->node), labels.rows));
  PD_TRY(start_tally(layer, &t, 1));
  PD_TRY(pd_layer_keep_on_host(layer, &s->roles, out.rows * m.count, sizeof *s->roles));
  s->positives = 0;
  for (size_t image = 0; image < out.rows; image++) {
    pd_block boxes = boxes_of(layer, image);
    PD_TRY(pd_gather_predictions(layer, &detector, t.values, image));
    PD_TRY(pd_activate(layer->backend, m.probabilities, t.values.scores, kPD_ACT_SOFTMAX));
    PD_TRY(pd_match_priors(&m, s->roles + image * m.count, &s->positives,
                           (const pd_true_box *)boxes.data, boxes.rows));
    PD_TRY(add_image(layer, &t, image));
  }
  return pd_fill(layer->backend, out, (paddle_real)(t.cost / (double)pd_max(s->positives, 1)));
}

static paddle_error backward(pd_layer *layer) {
  const state *s = layer->state;
  pd_detector detector = detector_of(layer->node);
  tally t;
  PD_TRY(start_tally(layer, &t, 1 / (paddle_real)pd_max(s->positives, 1)));
  for (size_t image = 0; image < layer->out->value.rows; image++) {
    PD_TRY(pd_gather_predictions(layer, &detector, t.values, image));
    PD_TRY(pd_fill(layer->backend, t.slopes.offsets, 0));
    PD_TRY(pd_fill(layer->backend, t.slopes.scores, 0));
    PD_TRY(add_image(layer, &t, image));
    PD_TRY(pd_add_prediction_gradients(layer, &detector, t.slopes, image));
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_multibox_loss = {.type = "multibox_loss",
                                             .flags = PD_LAYER_ON_HOST | PD_LAYER_COST,
                                             .min_inputs = FIRST_MAP + 2,
                                             .max_inputs = PD_NONE,
                                             .init = init,
                                             .infer = infer,
                                             .forward = forward,
                                             .backward = backward};
