// The order in which convolutions read their filters.
//
// Depthwise: [block of filters][tap][filter in the block].
// Otherwise: [group][panel of filters][block of channels][tap][channel in the block][filter in the
// panel]. A group's last panel is as many whole vectors as it needs, and its last block is short.
#ifndef PD_MATH_CPU_SIMD_CONV_PACK_H
#define PD_MATH_CPU_SIMD_CONV_PACK_H

#include "math/cpu/avx2/patches.h"
#include "math/cpu/avx2/transpose.h"
#include "math/cpu/simd/gemm_tile.h"

// A window that spans more would be staged again for nearly every result.
static bool fits_a_patch(const pd_slide *slide) { return pd_reach_area(slide) <= PD_PATCH_REACH; }

static bool convolves_directly(const pd_conv_shape *shape) { return fits_a_patch(&shape->slide); }

// With several vectors of filters for each channel, tiles do better.
static bool goes_by_channel(const pd_conv_shape *shape) {
  return pd_is_depthwise(shape) && shape->filters / shape->groups < LANES;
}

static size_t packed_group_width(const pd_conv_shape *shape) {
  return pd_round_up(shape->filters / shape->groups, LANES);
}

static size_t packed_filters(const pd_conv_shape *shape) {
  return goes_by_channel(shape) ? pd_round_up(shape->filters, PD_CHANNEL_BLOCK)
                                : shape->groups * packed_group_width(shape);
}

// `count` filters go side by side in rows of `width`.
static void pack_filter_panel(float *to, size_t width, const float *filters, size_t count,
                              const pd_conv_shape *shape) {
  size_t channels = shape->channels / shape->groups, taps = pd_taps(&shape->slide);
  // With one tap, the blocks of channels follow each other and all go at once.
  for (size_t c = 0; c < channels; c += taps == 1 ? channels : 1) {
    size_t lane = c % PD_CHANNEL_BLOCK, block = c - lane, rows = taps == 1 ? channels : taps;
    size_t step = taps == 1 ? 1 : pd_min(PD_CHANNEL_BLOCK, channels - block);
    pd_avx2_transpose((pd_block){to + (block * taps + lane) * width, rows, count, step * width},
                      (pd_block){(float *)filters + c * taps, count, rows, channels * taps});
  }
}

static void pack_filters(float *packed, const pd_conv_shape *shape, const float *filters) {
  bool by_channel = goes_by_channel(shape);
  size_t groups = by_channel ? 1 : shape->groups, each = shape->filters / groups;
  size_t most = by_channel ? PD_CHANNEL_BLOCK : PANEL_WIDTH, depth = pd_filter_depth(shape);
  for (size_t group = 0; group < groups; group++) {
    for (size_t f = 0; f < each; f += most) {
      size_t count = pd_min(most, each - f), width = by_channel ? most : pd_round_up(count, LANES);
      pack_filter_panel(packed, width, filters + (group * each + f) * depth, count, shape);
      packed += width * depth;
    }
  }
}

// The bias or the scale of some filters, as whole vectors. NULL if there is none.
static const float *pad_for_filters(float padded_values[PANEL_WIDTH], const float *values,
                                    pd_range filters) {
  if (!values) return NULL;
  FOR_EACH_SPAN(s, filters.end - filters.first,
                v_store(padded_values + s.at, get(values + filters.first, s)));
  return padded_values;
}

#endif
