// Non-maximum suppression: picks one image's detections from the scores of its priors.
#ifndef PD_NET_LAYERS_DETECTION_SUPPRESSION_H
#define PD_NET_LAYERS_DETECTION_SUPPRESSION_H

#include "net/layers/detection/predictions.h"

// A row of the output.
typedef struct {
  paddle_real image, label, score;
  pd_box box;
} pd_detection;

typedef struct {
  const Pd__DetectionOutputConfig *conf;
  const pd_prior *priors;
  pd_predictions predictions;  // the caller fills these for each image, with probabilities
  size_t most_tried;           // in a class
  size_t most_kept;            // in an image
  struct pd_candidate *candidates;
  struct pd_kept_box *kept;
  struct pd_class_boxes *classes;
} pd_suppression;

// Takes its memory from the layer's scratch, which is on the host.
paddle_error pd_suppression_prepare(pd_suppression *s, pd_layer *layer,
                                    const Pd__DetectionOutputConfig *conf);

// Writes at most most_kept detections, by class and then best first, and returns their number.
size_t pd_suppress(pd_suppression *s, pd_detection *out, size_t image);

#endif
