// Cuts work on images into patches that fit the cache, and moves them between any layout and the
// blocked one that vector kernels use. It is bound by memory, so the AVX-512 kernels use it too.
#ifndef PD_MATH_CPU_AVX2_PATCHES_H
#define PD_MATH_CPU_AVX2_PATCHES_H

#include "math/backend.h"

enum {
  PD_PATCH_WINDOWS = 512,      // the most in a patch
  PD_PATCH_VALUES = 64 << 10,  // the most that are staged at once
  PD_PATCH_REACH = 1024        // the most pixels that a window may span
};

// Consecutive windows: whole images, whole rows of one image, or part of one row.
typedef struct {
  size_t image, images, y, rows, x, cols;
} pd_patch;

typedef struct {
  pd_images in, out;  // if each pixel is its own window, as a single row
  pd_slide slide;
  pd_patch largest;
  size_t count;
} pd_patching;

// A patch's input, padding included, from its first window's first tap on.
typedef struct {
  float *data;
  size_t image_step, block_step, row_step, pixel_step;
} pd_patch_source;

static inline size_t pd_patch_windows(pd_patch p) { return p.images * p.rows * p.cols; }

static inline size_t pd_reach_area(const pd_slide *s) { return pd_reach(s->y) * pd_reach(s->x); }

// Patches whose input has at most `pixels`, unless one window spans more.
pd_patching pd_cut_patches(pd_images in, pd_images out, const pd_slide *slide, size_t pixels);
pd_patch pd_patch_at(const pd_patching *patching, size_t index);

typedef struct {
  size_t first, count;  // whole blocks, or no more than pixel_step
  size_t repeats;       // channel c stands for the input's channel c / repeats
  size_t pixel_step;    // a block's, or `count` to have them all side by side
  float filler;         // of the padding; lanes without a channel may hold anything
} pd_staging;

// The input itself if it has that form, and otherwise a copy in `buffer`.
pd_patch_source pd_stage_patch(float *buffer, const pd_patching *patching, pd_patch patch,
                               const pd_staging *channels);

// For windows of one tap that all lie in a blocked input: a copy of just their pixels, as whole
// blocks. The patch is one of the result, taken as a single row.
pd_patch_source pd_sample_patch(float *buffer, const pd_conv_args *conv, pd_patch patch,
                                pd_range channels);

// The way back, to planar images. The first gives a staged patch of zeros, and the second adds its
// channels to the pixels that it stands for. `spare` has room for one of its images.
pd_patch_source pd_clear_patch(float *buffer, const pd_slide *slide, pd_patch patch,
                               size_t pixel_step);
void pd_add_patch(const pd_patching *patching, pd_patch patch, pd_range channels,
                  const pd_patch_source *staged, float *spare);

// The memory that a patch reads of some channels, in its first image, for fetching ahead.
pd_block pd_patch_memory(const pd_images *images, const pd_slide *slide, pd_patch patch,
                         pd_range channels);

// Where each window starts in the source.
void pd_list_windows(size_t *offsets, const pd_patch_source *source, const pd_slide *slide,
                     pd_patch patch);
// Where a window's taps are from there, for the first `across` taps of each row.
void pd_list_taps(size_t *offsets, const pd_patch_source *source, const pd_slide *slide,
                  size_t across);

// Where kernels leave some channels of a patch: blocks of [window][16].
typedef struct {
  float *data;
  const float *addend;  // in the same form, or NULL
  size_t block_step;
  bool in_place;
} pd_patch_target;

// The result itself if whole vectors of `lanes` fit there, and otherwise `buffer`.
pd_patch_target pd_open_target(float *buffer, const pd_images *out, float *addend, pd_patch patch,
                               pd_range channels, size_t lanes);
void pd_close_target(const pd_patch_target *target, const pd_images *out, pd_patch patch,
                     pd_range channels);

// Of `count` things in `parts` nearly equal runs, the one with this index.
static inline pd_range pd_share(size_t count, size_t parts, size_t index) {
  return (pd_range){index * count / parts, (index + 1) * count / parts};
}

// Whether threads should share an image by rows, and not by channels. Layer after layer, each then
// finds its input in its own cache, but it has to read all the filters.
static inline bool pd_shares_rows(const pd_images *out, size_t threads) {
  enum { LEAST_PIXELS = 96 };
  return out->count < threads && pd_area(out->size) >= LEAST_PIXELS * threads;
}

// Into how many runs, from `least` to `most`, to cut each of `jobs` so that `threads` end together.
size_t pd_balanced_runs(size_t jobs, size_t least, size_t most, size_t threads);

// Gives each task the scratch memory of the thread that runs it.
typedef void pd_patch_task(const void *job, size_t index, void *scratch);
paddle_error pd_run_patch_tasks(size_t count, size_t threads, pd_patch_task *task, const void *job);

#endif
