#include "net/layers/detection/predictions.h"

paddle_error pd_need_predictions(pd_node *node, const pd_detector *detector) {
  PD_TRY(pd_expect_positive("input_num", detector->maps));
  PD_TRY(pd_expect_positive("num_classes", detector->classes));
  PD_TRY(pd_expect_equal("the number of inputs", node->input_count,
                         detector->first_input + 2 * detector->maps));
  const pd_needs any_matrix = {.parts = PD_DENSE, .any_rows = true, .any_starts = true};
  node->inputs[0].needs = any_matrix;
  for (size_t i = detector->first_input; i < node->input_count; i++) {
    node->inputs[i].needs = any_matrix;
  }
  return kPD_NO_ERROR;
}

static paddle_error location_map(pd_images *map, const pd_layer *layer, const pd_detector *detector,
                                 size_t index) {
  return pd_input_images(map, layer, detector->first_input + index,
                         (pd_image_shape){0, detector->fallback});
}

// Adds the map's priors to *priors.
static paddle_error check_map(const pd_layer *layer, const pd_detector *detector, size_t index,
                              size_t *priors) {
  size_t input = detector->first_input + index, partner = input + detector->maps;
  size_t images = layer->in[detector->first_input]->value.rows;
  pd_images map;
  PD_TRY(location_map(&map, layer, detector, index));
  if (map.channels % PD_BOX_VALUES != 0) {
    return PD_BAD_BATCH("input %zu has %zu channels, and needs %d for each prior", input,
                        map.channels, PD_BOX_VALUES);
  }
  pd_block scores = layer->in[partner]->value;
  if (map.count != images || scores.rows != images) {
    return PD_BAD_BATCH("inputs %zu and %zu have %zu and %zu rows, but the first map has %zu",
                        input, partner, map.count, scores.rows, images);
  }
  size_t own = map.channels / PD_BOX_VALUES * pd_area(map.size);
  if (scores.cols != own * detector->classes) {
    return PD_BAD_BATCH("input %zu has width %zu, but %zu priors of %zu classes make %zu", partner,
                        scores.cols, own, detector->classes, own * detector->classes);
  }
  *priors += own;
  return kPD_NO_ERROR;
}

paddle_error pd_check_predictions(const pd_layer *layer, const pd_detector *detector) {
  size_t priors = 0;
  for (size_t i = 0; i < detector->maps; i++) PD_TRY(check_map(layer, detector, i, &priors));
  pd_block given = layer->in[0]->value;
  bool needed = layer->in[detector->first_input]->value.rows > 0;
  if ((given.rows > 0 || !needed) && given.cols == priors * PD_PRIOR_VALUES) return kPD_NO_ERROR;
  return PD_BAD_BATCH("input 0 is %zu x %zu, but the maps' %zu priors need a row of %zu",
                      given.rows, given.cols, priors, priors * PD_PRIOR_VALUES);
}

// From [channels][cells] to [cells][channels], and moves *out past that.
static paddle_error append_by_cell(const pd_backend *be, paddle_real **out, pd_block maps,
                                   size_t image, size_t cells) {
  size_t channels = maps.cols / cells;
  pd_block by_cell = {*out, cells, channels, channels};
  *out += maps.cols;
  return pd_transpose(be, by_cell, (pd_block){pd_row(maps, image), channels, cells, cells});
}

paddle_error pd_gather_predictions(const pd_layer *layer, const pd_detector *detector,
                                   pd_predictions out, size_t image) {
  const pd_signal **locations = layer->in + detector->first_input;
  const pd_signal **confidences = locations + detector->maps;
  for (size_t i = 0; i < detector->maps; i++) {
    pd_images map;
    PD_TRY(location_map(&map, layer, detector, i));
    size_t cells = pd_area(map.size);
    PD_TRY(append_by_cell(layer->backend, &out.offsets.data, locations[i]->value, image, cells));
    PD_TRY(append_by_cell(layer->backend, &out.scores.data, confidences[i]->value, image, cells));
  }
  return kPD_NO_ERROR;
}
