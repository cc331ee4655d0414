// Tiles for the two kinds of chunk that are too shallow for conv_tile.h to hide its bookkeeping. A
// call goes through a strip of tiles of one height, and adds in the same order.
#ifndef PD_MATH_CPU_SIMD_CONV_STRIP_H
#define PD_MATH_CPU_SIMD_CONV_STRIP_H

#include "math/cpu/simd/conv_tile.h"

typedef enum {
  ANY_RUNS,
  WHOLE_PIXELS,  // each window is the pixel after the last, and each run is a block of channels
  SINGLE_TAPS    // each run is one value
} run_kind;

enum {
  INPUT_LEAD = 4,  // blocks by which the input is fetched ahead, enough for main memory
  // Of the next panel, for each block. Eight tiles then miss none of its lines.
  FETCHES = 2 * PANEL_WIDTH / LINE_VALUES
};

typedef struct {
  size_t first, end;  // windows
  uintptr_t fetch;    // in the next panel
} conv_strip;

// One block of filters of a tile's result.
PD_INLINE void fetch_result(const conv_tile_args *t, size_t first, tile_shape shape, size_t block) {
  size_t at = in_register(block * t->target.block_step + first * PD_CHANNEL_BLOCK);
  UNROLLED for (size_t i = 0; i < shape.rows; i++) {
    fetch_to_write(t->target.data, at + i * PD_CHANNEL_BLOCK);
  }
}

PD_INLINE size_t result_blocks(tile_shape shape) {
  return pd_div_up(shape.vectors * LANES, PD_CHANNEL_BLOCK);
}

// All offsets are constants. The blocks of a tile lie too far apart for the processor to foresee,
// and are asked for a few lines at a time, because a burst would hold up the loads.
PD_INLINE void add_whole_pixels(const conv_tile_args *t, conv_strip *strip, tile_shape shape,
                                vec *sums) {
  const size_t width = shape.vectors * LANES, blocks = t->run_count;
  const size_t step = blocks > 1 ? t->runs[1] : 0, lead = pd_min(blocks, INPUT_LEAD);
  const float *pixels = t->source + strip->first * PD_CHANNEL_BLOCK, *panel = t->panel;
  size_t ahead = lead * step, asked = 0;
  for (size_t left = blocks, at = 0; left > 0; left--, at += step, ahead += step) {
    ahead = in_register(left == lead ? shape.rows * PD_CHANNEL_BLOCK : ahead);
    const float *windows[TILE_ROWS] = {0}, *block = pixels + at;
    UNROLLED for (size_t i = 0; i < shape.rows; i++) {
      windows[i] = block + i * PD_CHANNEL_BLOCK;
      prefetch(pixels, ahead + i * PD_CHANNEL_BLOCK);
    }
    UNROLLED for (size_t k = 0; k < PD_CHANNEL_BLOCK; k++) {
      if (k % (PD_CHANNEL_BLOCK / FETCHES) == 0) {
        fetch_into_l2(strip->fetch);
        strip->fetch = in_register(strip->fetch + t->fetch_step);
      }
      if (k % 8 == 2 && k / 8 < result_blocks(shape) && asked < result_blocks(shape)) {
        fetch_result(t, strip->first, shape, asked++);
      }
      conv_step(shape, sums, windows, k, panel + k * width);
    }
    panel += PD_CHANNEL_BLOCK * width;
  }
  if (t->tail.first == t->tail.end) return;
  const float *windows[TILE_ROWS] = {0};
  UNROLLED for (size_t i = 0; i < shape.rows; i++) {
    windows[i] = pixels + i * PD_CHANNEL_BLOCK;
    prefetch(windows[i], t->tail.first + shape.rows * PD_CHANNEL_BLOCK);
  }
  add_run(shape, sums, windows, t->tail, panel);
}

PD_INLINE void add_single_taps(const conv_tile_args *t, size_t first, tile_shape shape, vec *sums) {
  const float *windows[TILE_ROWS] = {0}, *panel = t->panel;
  UNROLLED for (size_t i = 0; i < shape.rows; i++) windows[i] = t->source + t->windows[first + i];
  UNROLLED for (size_t b = 0; b < result_blocks(shape); b++) fetch_result(t, first, shape, b);
  const size_t *tap = t->runs, *end = tap + t->run_count;
  for (; tap != end; tap++, panel += shape.vectors * LANES) {
    conv_step(shape, sums, windows, *tap, panel);
  }
}

// Gives the place up to which the next panel has been fetched.
PD_INLINE uintptr_t convolve_strip(conv_tile_args *t, conv_strip strip, run_kind kind,
                                   tile_shape shape) {
  for (; strip.first < strip.end; strip.first += shape.rows) {
    strip.first = in_register(strip.first);
    if (t->next_input->rest.rows > 0) look_ahead(t->next_input);
    if (!t->target.in_place && t->result.rest.rows > 0) look_ahead(&t->result);
    vec sums[MOST_SUMS] = {0};
    resume_sums(t, strip.first, shape, sums);
    if (kind == WHOLE_PIXELS) {
      add_whole_pixels(t, &strip, shape, sums);
    } else {
      add_single_taps(t, strip.first, shape, sums);
    }
    store_sums(&t->target, strip.first, shape.rows, shape, sums, t->scale, t->bias, t->relu);
  }
  return strip.fetch;
}

typedef uintptr_t conv_strip_function(conv_tile_args *t, conv_strip strip);

#define BOTH_HEIGHTS(X, kind, vectors) X(kind, 5, vectors) X(kind, 6, vectors)
#if PANEL_VECTORS == 2
#define EACH_STRIP(X) \
  BOTH_HEIGHTS(X, WHOLE_PIXELS, 2) BOTH_HEIGHTS(X, SINGLE_TAPS, 1) BOTH_HEIGHTS(X, SINGLE_TAPS, 2)
#else
#define EACH_STRIP(X)              \
  BOTH_HEIGHTS(X, WHOLE_PIXELS, 4) \
  BOTH_HEIGHTS(X, SINGLE_TAPS, 1)  \
  BOTH_HEIGHTS(X, SINGLE_TAPS, 2) BOTH_HEIGHTS(X, SINGLE_TAPS, 3) BOTH_HEIGHTS(X, SINGLE_TAPS, 4)
#endif

#define DEFINE_STRIP(kind, rows, vectors)                                                   \
  static uintptr_t strip_##kind##_##rows##x##vectors(conv_tile_args *t, conv_strip strip) { \
    return convolve_strip(t, strip, kind, (tile_shape){rows, vectors, false, false});       \
  }
EACH_STRIP(DEFINE_STRIP)

#define STRIP_ENTRY(kind, rows, vectors) \
  [kind][(vectors)-1][TILE_ROWS - (rows)] = strip_##kind##_##rows##x##vectors,
static conv_strip_function *const conv_strips[SINGLE_TAPS + 1][PANEL_VECTORS][2] = {
    EACH_STRIP(STRIP_ENTRY)};

// From so many windows on, tiles of the two heights add up to any number.
enum { STRIP_WINDOWS = (TILE_ROWS - 1) * (TILE_ROWS - 2) };

// Like convolve_panel, which takes what the strips do not.
static void convolve_runs(conv_tile_args *t, run_kind kind, size_t windows, size_t vectors) {
  conv_strip_function *const *heights = conv_strips[kind][vectors - 1];
  if (!heights[0] || windows < STRIP_WINDOWS) {
    convolve_panel(t, windows, vectors);
    return;
  }
  size_t count = pd_div_up(windows, TILE_ROWS);
  size_t in_tall = (windows - count * (TILE_ROWS - 1)) * TILE_ROWS;
  t->fetch_step = pd_div_up(PD_CHANNEL_BLOCK * vectors * sizeof(vec), FETCHES * count);
  uintptr_t fetch = heights[0](t, (conv_strip){0, in_tall, (uintptr_t)t->next_panel});
  heights[1](t, (conv_strip){in_tall, windows, fetch});
}

#endif
