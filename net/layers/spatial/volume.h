// Volumes, whose rows are [channels][depth][height][width], and the windows that slide over them.
// Their sizes come from the config alone, so every failure here is the model's.
#ifndef PD_NET_LAYERS_SPATIAL_VOLUME_H
#define PD_NET_LAYERS_SPATIAL_VOLUME_H

#include "math/ops/image.h"
#include "net/layers/image_input.h"

typedef struct {
  size_t channels, depth;
  pd_extent size;
} pd_volume;

typedef struct {
  pd_axis z;
  pd_slide plane;
} pd_volume_slide;

static inline pd_frame pd_volume_frame(pd_volume v) {
  return (pd_frame){v.size.height, v.size.width, v.depth};
}

// The slide along z alone, over images that have a row for each slice.
static inline pd_slide pd_depth_slide(const pd_volume_slide *slide) {
  return (pd_slide){slide->z, pd_pointwise().x};
}

paddle_error pd_count_volume_values(size_t *values, pd_volume volume);

// Like pd_count_windows and pd_image_under. Both leave the result's channels alone.
paddle_error pd_count_volume_windows(pd_volume *windows, const pd_volume_slide *slide,
                                     pd_volume volume, pd_rounding rounding);
paddle_error pd_volume_under(pd_volume *volume, const pd_volume_slide *slide, pd_volume windows);

paddle_error pd_node_need_volumes(const pd_node *node, size_t input, pd_volume volume);

#endif
