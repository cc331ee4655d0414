// What a detector predicts for each prior. The priors are input 0, and further on come the location
// maps and then as many confidence maps, each [values of a cell's priors][height][width].
#ifndef PD_NET_LAYERS_DETECTION_PREDICTIONS_H
#define PD_NET_LAYERS_DETECTION_PREDICTIONS_H

#include "net/layers/detection/box.h"
#include "net/layers/image_input.h"

typedef struct {
  size_t first_input, maps, classes;
  pd_extent fallback;  // for a location map with no frame size
} pd_detector;

typedef struct {
  pd_block offsets, scores;  // a row for each prior
} pd_predictions;

// For init. Checks the count of inputs, and says what the priors and the maps must be.
paddle_error pd_need_predictions(pd_node *node, const pd_detector *detector);

// For infer. The maps agree with each other and with the priors.
paddle_error pd_check_predictions(const pd_layer *layer, const pd_detector *detector);

// Fills in `out`, whose blocks have no gaps, for one image.
paddle_error pd_gather_predictions(const pd_layer *layer, const pd_detector *detector,
                                   pd_predictions out, size_t image);

static inline size_t pd_prior_count(const pd_layer *layer) {
  return layer->in[0]->value.cols / PD_PRIOR_VALUES;
}

#endif
