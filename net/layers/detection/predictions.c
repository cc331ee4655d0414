#include "net/layers/detection/predictions.h"

#include "net/backward.h"

paddle_error pd_need_predictions(pd_node *node, const pd_detector *detector) {
  PD_TRY(pd_expect_positive("input_num", detector->maps));
  PD_TRY(pd_expect_positive("num_classes", detector->classes));
  PD_TRY(pd_expect_equal("the number of inputs", node->input_count,
                         detector->first_input + 2 * detector->maps));
  if (detector->background >= detector->classes) {
    return PD_BAD_MODEL("background_id is %zu, but there are %zu classes", detector->background,
                        detector->classes);
  }
  node->sequence_source = PD_NONE;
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

paddle_error pd_scratch_predictions(pd_layer *layer, pd_predictions *predictions, size_t classes) {
  PD_TRY(pd_layer_scratch(layer, &predictions->offsets, pd_prior_count(layer), PD_BOX_VALUES));
  return pd_layer_scratch(layer, &predictions->scores, pd_prior_count(layer), classes);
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

// From [cells][channels] to [channels][cells], and moves *shares past that.
static paddle_error add_by_channel(pd_layer *layer, size_t input, paddle_real **shares,
                                   size_t image, size_t cells) {
  size_t values = layer->in[input]->value.cols, channels = values / cells;
  pd_lattice by_cell = {*shares, {0, 0, 1, (ptrdiff_t)channels}};
  *shares += values;
  pd_block gradient;
  PD_TRY(pd_input_gradient(layer, input, &gradient));
  if (!gradient.data) return kPD_NO_ERROR;
  pd_lattice by_channel = {pd_row(gradient, image), {0, 0, (ptrdiff_t)cells, 1}};
  return pd_rearrange(layer->backend,
                      &(pd_rearrange_args){{1, 1, channels, cells}, by_channel, by_cell, true});
}

paddle_error pd_add_prediction_gradients(pd_layer *layer, const pd_detector *detector,
                                         pd_predictions gradients, size_t image) {
  for (size_t i = 0; i < detector->maps; i++) {
    pd_images map;
    PD_TRY(location_map(&map, layer, detector, i));
    size_t input = detector->first_input + i, cells = pd_area(map.size);
    PD_TRY(add_by_channel(layer, input, &gradients.offsets.data, image, cells));
    PD_TRY(add_by_channel(layer, input + detector->maps, &gradients.scores.data, image, cells));
  }
  return kPD_NO_ERROR;
}
