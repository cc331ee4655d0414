// Pools each region of interest on the feature maps to a fixed grid of maxima.
#include "net/backward.h"
#include "net/layers/image_input.h"

enum { MAPS, REGIONS, INPUTS };
enum { IMAGE, LEFT, TOP, RIGHT, BOTTOM, REGION_VALUES };

typedef struct {
  pd_image_shape maps;
  pd_extent bins;
  paddle_real scale;
} settings;

typedef struct {
  size_t *winners;  // for each value of the output, its place in the maps or PD_NONE
} state;

static paddle_error init(pd_node *node) {
  const Pd__ROIPoolConfig *conf = node->inputs[MAPS].config->roi_pool_conf;
  PD_TRY(pd_expect_settings(conf, "roi_pool_conf"));
  pd_extent bins = {conf->pooled_height, conf->pooled_width};
  if (pd_area(bins) == 0 || node->size == 0 || node->size % pd_area(bins) != 0) {
    return PD_BAD_MODEL("its size, %zu, is not a number of %zu x %zu grids", node->size,
                        bins.height, bins.width);
  }
  if (!isfinite(conf->spatial_scale)) {
    return PD_BAD_MODEL("spatial_scale is %g", (double)conf->spatial_scale);
  }
  if (pd_input_size(node, REGIONS) < REGION_VALUES) {
    return PD_BAD_MODEL("input 1 has size %zu, but a region needs %d", pd_input_size(node, REGIONS),
                        REGION_VALUES);
  }
  PD_TRY(pd_node_new_settings(node, sizeof(settings)));
  // The config's writer never sets these, so their default of 1 must not hide the producer's.
  const Pd__LayerConfig *producer = node->inputs[MAPS].producer->config;
  pd_extent size = {conf->has_height || producer->height == 0 ? conf->height : 0,
                    conf->has_width || producer->width == 0 ? conf->width : 0};
  *(settings *)node->settings =
      (settings){{node->size / pd_area(bins), size}, bins, (paddle_real)conf->spatial_scale};
  node->inputs[MAPS].needs.width = 0;
  node->inputs[MAPS].needs.any_rows = node->inputs[REGIONS].needs.any_rows = true;
  node->sequence_source = PD_NONE;
  node->state_size = sizeof(state);
  return kPD_NO_ERROR;
}

static paddle_error infer(pd_layer *layer) {
  const settings *s = layer->node->settings;
  pd_images maps;
  PD_TRY(pd_input_images(&maps, layer, MAPS, s->maps));
  pd_signal_shape(layer->out, layer->in[REGIONS]->value.rows, layer->node->size);
  return kPD_NO_ERROR;
}

static paddle_error check_region(const paddle_real *region, size_t row, size_t images) {
  if (!(region[IMAGE] >= 0 && (double)region[IMAGE] < (double)images)) {
    return PD_BAD_BATCH("region %zu is on image %g, but there are %zu", row, (double)region[IMAGE],
                        images);
  }
  for (size_t i = LEFT; i < REGION_VALUES; i++) {
    if (!isfinite(region[i]))
      return PD_BAD_BATCH("region %zu has a corner at %g", row, (double)region[i]);
  }
  return kPD_NO_ERROR;
}

// NaN, which an overflow leads to, gives 0.
static size_t clipped(paddle_real place, size_t length) {
  return place > 0 ? (size_t)fmin((double)place, (double)length) : 0;
}

static void find_bins(pd_range *bins, size_t count, paddle_real from, paddle_real to,
                      size_t length) {
  paddle_real start = round(from), extent = fmax(round(to) - start + 1, (paddle_real)1);
  paddle_real step = extent / (paddle_real)count;
  for (size_t i = 0; i < count; i++) {
    bins[i] = (pd_range){clipped(start + floor((paddle_real)i * step), length),
                         clipped(start + ceil((paddle_real)(i + 1) * step), length)};
  }
}

// The first of the greatest, or NULL for an empty bin.
static const paddle_real *greatest(const paddle_real *plane, size_t width, pd_range rows,
                                   pd_range cols) {
  if (rows.first >= rows.end || cols.first >= cols.end) return NULL;
  size_t at = rows.first * width + cols.first;
  paddle_real best = plane[at];
  for (size_t y = rows.first; y < rows.end; y++) {
    for (size_t i = y * width + cols.first; i < y * width + cols.end; i++) {
      if (pd_ranks_above(plane[i], best)) {
        best = plane[i];
        at = i;
      }
    }
  }
  return plane + at;
}

// `rows` has room for the bins of both axes. `winners` may be NULL.
static void pool_region(paddle_real *out, size_t *winners, const paddle_real *region,
                        const pd_images *maps, const settings *s, pd_range *rows) {
  pd_range *cols = rows + s->bins.height;
  find_bins(rows, s->bins.height, region[TOP] * s->scale, region[BOTTOM] * s->scale,
            maps->size.height);
  find_bins(cols, s->bins.width, region[LEFT] * s->scale, region[RIGHT] * s->scale,
            maps->size.width);
  for (size_t c = 0; c < maps->channels; c++) {
    const paddle_real *plane = pd_plane(maps, (size_t)region[IMAGE], c);
    for (size_t i = 0; i < s->bins.height; i++) {
      for (size_t j = 0; j < s->bins.width; j++) {
        const paddle_real *best = greatest(plane, maps->size.width, rows[i], cols[j]);
        *out++ = best ? *best : 0;
        if (winners) *winners++ = best ? (size_t)(best - maps->data) : PD_NONE;
      }
    }
  }
}

static paddle_error forward(pd_layer *layer) {
  const settings *s = layer->node->settings;
  state *kept = layer->state;
  pd_block regions = layer->in[REGIONS]->value, out = layer->out->value;
  pd_images maps;
  pd_range *bins = NULL;
  PD_TRY(pd_input_images(&maps, layer, MAPS, s->maps));
  PD_TRY(pd_layer_host_scratch(layer, &bins, s->bins.height + s->bins.width, sizeof *bins));
  kept->winners = NULL;
  if (pd_layer_records(layer)) {
    PD_TRY(pd_layer_keep_on_host(layer, &kept->winners, out.rows * out.cols, sizeof(size_t)));
  }
  for (size_t i = 0; i < regions.rows; i++) {
    PD_TRY(check_region(pd_row(regions, i), i, maps.count));
    size_t *winners = kept->winners ? kept->winners + i * out.cols : NULL;
    pool_region(pd_row(out, i), winners, pd_row(regions, i), &maps, s, bins);
  }
  return kPD_NO_ERROR;
}

static paddle_error backward(pd_layer *layer) {
  const size_t *winners = ((const state *)layer->state)->winners;
  pd_block out = layer->gradient, maps;
  PD_TRY(pd_input_gradient(layer, MAPS, &maps));
  for (size_t i = 0; maps.data && i < out.rows * out.cols; i++) {
    if (winners[i] != PD_NONE) maps.data[winners[i]] += out.data[i];
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_roi_pool = {.type = "roi_pool",
                                        .flags = PD_LAYER_ON_HOST,
                                        .min_inputs = INPUTS,
                                        .max_inputs = INPUTS,
                                        .init = init,
                                        .infer = infer,
                                        .forward = forward,
                                        .backward = backward};
