// Which of an image's priors learn from which true box, and which learn the background.
#ifndef PD_NET_LAYERS_DETECTION_MATCHING_H
#define PD_NET_LAYERS_DETECTION_MATCHING_H

#include "net/layers/detection/predictions.h"

// A row of the labels.
typedef struct {
  paddle_real label;
  pd_box box;
  paddle_real difficult;
} pd_true_box;

// A prior's role is one of these, or the number of its true box within the image.
enum { PD_PRIOR_UNUSED = -1, PD_PRIOR_NEGATIVE = -2 };

typedef struct {
  const Pd__MultiBoxLossConfig *conf;
  const pd_prior *priors;
  size_t count;            // of priors
  pd_block probabilities;  // the caller fills these for each image: a row for each prior
  pd_block hardness;       // one row
  int *hardest;
  struct pd_claim *claims;
} pd_matching;

// For images with up to `most_boxes`. Takes its memory from the layer's scratch, on the host.
paddle_error pd_matching_prepare(pd_matching *m, pd_layer *layer,
                                 const Pd__MultiBoxLossConfig *conf, size_t most_boxes);

// Gives every prior its role, and adds the number that have a box to *positives.
paddle_error pd_match_priors(pd_matching *m, int *roles, size_t *positives,
                             const pd_true_box *boxes, size_t box_count);

#endif
