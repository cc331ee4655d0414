// What a detector predicts for each prior. The priors are input 0, and further on come the location
// maps and then as many confidence maps, each [values of a cell's priors][height][width].
#ifndef PD_NET_LAYERS_DETECTION_PREDICTIONS_H
#define PD_NET_LAYERS_DETECTION_PREDICTIONS_H

#include "net/layers/detection/box.h"
#include "net/layers/image_input.h"

typedef struct {
  size_t first_input, maps, classes, background;
  pd_extent fallback;  // for a location map with no frame size
} pd_detector;

// Two kinds of message have these fields.
#define PD_DETECTOR_OF(conf, first_map) \
  ((pd_detector){first_map,             \
                 (conf)->input_num,     \
                 (conf)->num_classes,   \
                 (conf)->background_id, \
                 {(conf)->height, (conf)->width}})

typedef struct {
  pd_block offsets, scores;  // a row for each prior
} pd_predictions;

// For init. Checks the classes and the count of inputs, and says what the priors and the maps must
// be. The output has no start positions.
paddle_error pd_need_predictions(pd_node *node, const pd_detector *detector);

// For infer. The maps agree with each other and with the priors.
paddle_error pd_check_predictions(const pd_layer *layer, const pd_detector *detector);

paddle_error pd_scratch_predictions(pd_layer *layer, pd_predictions *predictions, size_t classes);

// Fills in `out`, whose blocks have no gaps, for one image.
paddle_error pd_gather_predictions(const pd_layer *layer, const pd_detector *detector,
                                   pd_predictions out, size_t image);

// The reverse, for backward: adds to that image's rows of the maps' gradients.
paddle_error pd_add_prediction_gradients(pd_layer *layer, const pd_detector *detector,
                                         pd_predictions gradients, size_t image);

static inline size_t pd_prior_count(const pd_layer *layer) {
  return layer->in[0]->value.cols / PD_PRIOR_VALUES;
}

#endif
