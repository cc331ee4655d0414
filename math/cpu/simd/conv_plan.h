// How a direct convolution is cut into patches, chunks of channels and runs of panels.
#ifndef PD_MATH_CPU_SIMD_CONV_PLAN_H
#define PD_MATH_CPU_SIMD_CONV_PLAN_H

#include "math/cpu/cpu.h"
#include "math/cpu/simd/conv_pack.h"

enum {
  CHUNK_DEPTH = 288,  // the values of a filter that are taken at once, unless one block has more
  UNFINISHED_VALUES = 96 << 10
};

typedef enum {
  STAGED_WINDOWS,  // unless a patch happens to need no staging
  PIXELS_IN_PLACE,
  SAMPLED_PIXELS  // the patches describe the pixels as if they lay side by side
} conv_input;

typedef struct {
  const pd_conv_args *args;
  pd_patching patching;
  size_t channels, filters;  // in a group
  size_t chunk;              // channels
  size_t runs;               // of panels, in each group of each patch
  conv_input input;
} conv_job;

// A short last block is a chunk of its own, except among pixels that are read in place.
static pd_range chunk_from(const conv_job *job, size_t first) {
  size_t left = job->channels - first;
  if (job->input == PIXELS_IN_PLACE && left < job->chunk + PD_CHANNEL_BLOCK) {
    return (pd_range){first, job->channels};
  }
  size_t whole = left < PD_CHANNEL_BLOCK ? left : left / PD_CHANNEL_BLOCK * PD_CHANNEL_BLOCK;
  return (pd_range){first, first + pd_min(job->chunk, whole)};
}

static size_t chunk_channels(size_t channels, size_t most) {
  if (channels < PD_CHANNEL_BLOCK) return channels;
  return pd_even_part(channels / PD_CHANNEL_BLOCK, most / PD_CHANNEL_BLOCK) * PD_CHANNEL_BLOCK;
}

// Whether each window is one pixel of the input, and each group's channels are blocks of it.
static bool picks_pixels(const pd_conv_args *args) {
  const pd_slide *s = &args->shape.slide;
  pd_extent image = args->in.size, windows = args->out.images.size;
  size_t groups = args->shape.groups;
  return pd_taps(s) == 1 && s->y.padding == 0 && s->x.padding == 0 &&
         pd_covered(s->y, windows.height) <= image.height &&
         pd_covered(s->x, windows.width) <= image.width && args->in.layout == PD_BLOCKED &&
         args->shape.channels >= PD_CHANNEL_BLOCK &&
         (groups == 1 || args->shape.channels % (groups * PD_CHANNEL_BLOCK) == 0);
}

// A quarter of L2 is for a chunk of the input.
static void cut_windows(conv_job *job, size_t l2_values) {
  const pd_conv_args *args = job->args;
  const pd_slide *slide = &args->shape.slide;
  job->chunk = chunk_channels(
      job->channels, pd_min(CHUNK_DEPTH / pd_taps(slide), PD_PATCH_VALUES / pd_reach_area(slide)));
  size_t pixels = pd_min(l2_values / 4, PD_PATCH_VALUES) / job->chunk;
  job->patching = pd_cut_patches(args->in, args->out.images, slide, pixels);
}

// A chunk of a panel takes an eighth of L2, and serves enough pixels for the next one to arrive
// from main memory meanwhile. Their input need not fit, because the tiles fetch it in time.
static void cut_pixels(conv_job *job, size_t l2_values, size_t threads) {
  enum { ENOUGH_PIXELS = 256 };
  pd_images in = job->args->in, out = job->args->out.images;
  pd_slide pointwise = pd_pointwise();
  bool samples = !pd_is_pointwise(&job->args->shape.slide, in.size, out.size);
  job->input = samples ? SAMPLED_PIXELS : PIXELS_IN_PLACE;
  in.size = out.size;
  size_t most = pd_min(l2_values / 8 / PANEL_WIDTH, PD_PATCH_REACH);
  job->chunk = chunk_channels(job->channels, most);
  size_t pixels = pd_max(l2_values / 4 / job->chunk, ENOUGH_PIXELS);
  if (samples) pixels = pd_min(pixels, PD_PATCH_VALUES / job->chunk);
  if (pd_shares_rows(&out, threads)) {
    size_t each = pd_div_up(pd_area(out.size), threads);
    pixels = pd_even_part(each, pd_min(pixels, PD_PATCH_WINDOWS));
  }
  job->patching = pd_cut_patches(in, out, &pointwise, pixels);
}

// A third of L2 is for sums that wait for the next chunk.
static conv_job plan_convolution(const pd_conv_args *args, size_t threads) {
  const pd_conv_shape *shape = &args->shape;
  size_t l2_values = pd_cpu_l2_bytes() / sizeof(float);
  conv_job job = {args, .channels = shape->channels / shape->groups,
                  .filters = shape->filters / shape->groups};
  if (picks_pixels(args)) {
    cut_pixels(&job, l2_values, threads);
  } else {
    cut_windows(&job, l2_values);
  }

  size_t panels = pd_div_up(job.filters, PANEL_WIDTH), most = panels;
  if (job.chunk < job.channels) {
    size_t panel_values = pd_patch_windows(job.patching.largest) * PANEL_WIDTH;
    most = pd_max(pd_min(l2_values / 3, UNFINISHED_VALUES) / panel_values, 1);
  }
  size_t jobs = job.patching.count * shape->groups;
  job.runs = pd_balanced_runs(jobs, pd_div_up(panels, most), panels, threads);
  return job;
}

#endif
