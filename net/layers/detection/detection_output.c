// An SSD's results: a row for each box that was found, over the whole batch.
#include "math/transfer.h"
#include "net/layers/detection/suppression.h"

enum { FIRST_MAP = 1, DETECTION_VALUES = sizeof(pd_detection) / sizeof(paddle_real) };

static const Pd__DetectionOutputConfig *conf_of(const pd_node *node) {
  return node->inputs[0].config->detection_output_conf;
}

static pd_detector detector_of(const pd_node *node) {
  return PD_DETECTOR_OF(conf_of(node), FIRST_MAP);
}

static paddle_error init(pd_node *node) {
  const Pd__DetectionOutputConfig *conf = conf_of(node);
  PD_TRY(pd_expect_settings(conf, "detection_output_conf"));
  pd_detector detector = detector_of(node);
  return pd_need_predictions(node, &detector);
}

static paddle_error infer(pd_layer *layer) {
  pd_detector detector = detector_of(layer->node);
  return pd_check_predictions(layer, &detector);
}

static paddle_error allocate_rows(pd_layer *layer, size_t rows) {
  pd_signal_shape(layer->out, rows, rows > 0 ? DETECTION_VALUES : 0);
  return pd_layer_allocate(layer);
}

static paddle_error forward(pd_layer *layer) {
  pd_detector detector = detector_of(layer->node);
  size_t images = layer->in[FIRST_MAP]->value.rows, count = 0;
  if (images == 0) return allocate_rows(layer, 0);
  pd_suppression s;
  pd_detection *found = NULL;
  PD_TRY(pd_suppression_prepare(&s, layer, conf_of(layer->node)));
  PD_TRY(pd_layer_host_scratch(layer, &found, images * s.most_kept, sizeof *found));
  for (size_t image = 0; image < images; image++) {
    PD_TRY(pd_gather_predictions(layer, &detector, s.predictions, image));
    PD_TRY(
        pd_activate(layer->backend, s.predictions.scores, s.predictions.scores, kPD_ACT_SOFTMAX));
    count += pd_suppress(&s, found + count, image);
  }
  // With room for the most that it could find, no later batch of this size allocates.
  PD_TRY(allocate_rows(layer, images * s.most_kept));
  PD_TRY(allocate_rows(layer, count));
  return pd_copy_bytes(layer->backend, layer->out->value.data, found, count * sizeof *found);
}

const pd_layer_ops pd_layer_detection_output = {.type = "detection_output",
                                                .flags = PD_LAYER_ON_HOST | PD_LAYER_SIZES_ITSELF,
                                                .min_inputs = 3,
                                                .max_inputs = PD_NONE,
                                                .init = init,
                                                .infer = infer,
                                                .forward = forward};
