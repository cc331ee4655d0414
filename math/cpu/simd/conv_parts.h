// What a convolution's two gradients share. Both are products in which a window's taps form one
// row, as [tap][channel]. A staged patch has its channels side by side, so such a row is a few long
// runs of it, and neither stride, padding nor a count of channels wastes any lanes.
#ifndef PD_MATH_CPU_SIMD_CONV_PARTS_H
#define PD_MATH_CPU_SIMD_CONV_PARTS_H

#include <string.h>

#include "math/cpu/simd/channelwise.h"
#include "math/cpu/simd/gemm_threads.h"

enum {
  PART_DEPTH = 512,  // unless one channel has more taps
  PART_CHANNELS = 128,
  PART_FILTERS = 256,
  PART_WEIGHTS = 48 << 10,
  PART_STAGED = PD_PATCH_REACH * PD_CHANNEL_BLOCK,
  LONGEST_ROW = PD_PATCH_REACH * PD_CHANNEL_BLOCK
};

// The weights are cut into parts by the shape alone, so no result depends on the machine's threads
// or caches. A depthwise convolution counts as one group, whose "filters" are those of one channel.
typedef struct {
  const pd_conv_shape *shape;
  bool by_channel;
  size_t channels, filters;            // in a group
  size_t part_channels, part_filters;  // at most
  size_t chunks;                       // of channels, over all groups
  size_t bands;                        // of filters, for each chunk
} conv_cut;

typedef struct {
  size_t channel, channels, filter, filters;
  size_t step, depth;                        // of a staged pixel, and of a window's row
  size_t weight, filter_step, channel_step;  // in the stored filters
} conv_part;

static size_t channels_in_a_part(size_t channels, const pd_slide *slide) {
  size_t most = pd_min(PART_DEPTH / pd_taps(slide), PART_STAGED / pd_reach_area(slide));
  most = pd_min(most, PART_CHANNELS);
  if (channels <= most || most < PD_CHANNEL_BLOCK) return pd_even_part(channels, most);
  return pd_even_part(pd_div_up(channels, PD_CHANNEL_BLOCK), most / PD_CHANNEL_BLOCK) *
         PD_CHANNEL_BLOCK;
}

static conv_cut cut_filters(const pd_conv_shape *shape) {
  conv_cut cut = {shape,
                  goes_by_channel(shape),
                  shape->channels,
                  shape->filters / shape->groups,
                  .part_channels = PD_CHANNEL_BLOCK,
                  .part_filters = 1};
  if (!cut.by_channel) {
    cut.channels /= shape->groups;
    cut.part_channels = channels_in_a_part(cut.channels, &shape->slide);
    size_t row = pd_round_up(cut.part_channels * pd_taps(&shape->slide), PANEL_WIDTH);
    cut.part_filters = pd_even_part(cut.filters, pd_min(PART_WEIGHTS / row, PART_FILTERS));
  }
  cut.chunks = shape->channels / cut.channels * pd_div_up(cut.channels, cut.part_channels);
  cut.bands = pd_div_up(cut.filters, cut.part_filters);
  return cut;
}

static conv_part part_at(const conv_cut *cut, size_t chunk, size_t band) {
  size_t each = pd_div_up(cut->channels, cut->part_channels), group = chunk / each;
  size_t channel = chunk % each * cut->part_channels, filter = band * cut->part_filters;
  size_t taps = pd_taps(&cut->shape->slide), depth = pd_filter_depth(cut->shape);
  conv_part part = {.channel = group * cut->channels + channel,
                    .channels = pd_min(cut->part_channels, cut->channels - channel),
                    .filter = (cut->by_channel ? channel : group) * cut->filters + filter,
                    .filters = pd_min(cut->part_filters, cut->filters - filter),
                    .filter_step = depth,
                    .channel_step = cut->by_channel ? cut->filters * taps : taps};
  part.step = cut->by_channel ? PD_CHANNEL_BLOCK : part.channels;
  part.depth = part.step * taps;
  part.weight = part.filter * depth + (cut->by_channel ? 0 : channel * taps);
  return part;
}

// One of the part's filters as stored: [channel][tap].
static pd_block stored_filter(float *filters, const conv_part *part, size_t index) {
  return (pd_block){filters + part->weight + index * part->filter_step, part->channels,
                    part->depth / part->step, part->channel_step};
}

static pd_patching cut_for_parts(const conv_cut *cut, pd_images images, pd_images maps) {
  size_t pixels = cut->by_channel ? CHANNELWISE_PIXELS : PART_STAGED / cut->part_channels;
  return pd_cut_patches(images, maps, &cut->shape->slide, pixels);
}

// The threads that a pass over all windows repays.
static size_t threads_for(const conv_cut *cut, const pd_images *maps) {
  return pd_parts_for(pd_pixel_count(maps) * pd_filter_depth(cut->shape),
                      cut->by_channel ? CHANNELWISE_GRAIN : GEMM_GRAIN);
}

// Where a staged patch has each window, and from there each run of its row.
typedef struct {
  size_t windows[PD_PATCH_WINDOWS], runs[PD_PATCH_REACH];
  size_t run_count, run_length;
} run_list;

static void list_runs(run_list *list, const conv_cut *cut, const pd_patch_source *source,
                      pd_patch patch) {
  const pd_slide *slide = &cut->shape->slide;
  size_t across = slide->x.dilation == 1 && !cut->by_channel ? 1 : slide->x.taps;
  pd_list_windows(list->windows, source, slide, patch);
  pd_list_taps(list->runs, source, slide, across);
  list->run_count = slide->y.taps * across;
  list->run_length = slide->x.taps / across * source->pixel_step;
}

// An odd number of cache lines, so that the rows of a panel spread over all of the cache's sets.
static size_t spread_stride(size_t cols) {
  return (pd_div_up(cols, LINE_VALUES) | 1) * LINE_VALUES;
}

// `to` gets a row for each filter from `filter` on, and the patch's windows from `first` on.
static void copy_maps(pd_block to, const pd_patching *patching, pd_patch patch, size_t filter,
                      size_t first) {
  const pd_images *maps = &patching->out;
  size_t each = patch.rows * patch.cols, area = pd_area(maps->size);
  for (size_t done = 0, count; done < to.cols; done += count) {
    size_t window = first + done;
    count = pd_min(to.cols - done, each - window % each);
    pd_pixel corner = {patch.image + window / each, filter, patch.y, patch.x};
    const float *from = maps->data + pd_pixel_offset(maps, corner) + window % each;
    for (size_t f = 0; f < to.rows; f++, from += area) {
      float *row = pd_row(to, f) + done;
      FOR_EACH_SPAN(s, count, put(row, s, get(from, s)));
    }
  }
}

// The same for a depthwise part and the whole patch, as [window][16].
static void interleave_maps(float *to, const pd_patching *patching, pd_patch patch,
                            const conv_cut *cut, const conv_part *part) {
  const pd_images *maps = &patching->out;
  size_t each = patch.rows * patch.cols;
  if (part->channels < PD_CHANNEL_BLOCK) {
    memset(to, 0, pd_patch_windows(patch) * PD_CHANNEL_BLOCK * sizeof *to);
  }
  for (size_t n = 0; n < patch.images; n++, to += each * PD_CHANNEL_BLOCK) {
    pd_pixel corner = {patch.image + n, part->filter, patch.y, patch.x};
    pd_avx2_transpose((pd_block){to, each, part->channels, PD_CHANNEL_BLOCK},
                      (pd_block){maps->data + pd_pixel_offset(maps, corner), part->channels, each,
                                 cut->filters * pd_area(maps->size)});
  }
}

#endif
