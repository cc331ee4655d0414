// Takes tiles of images to Winograd's 36 points, and sums at those points back to results.
#ifndef PD_MATH_CPU_SIMD_WINOGRAD_TILES_H
#define PD_MATH_CPU_SIMD_WINOGRAD_TILES_H

#include "math/cpu/simd/conv_pack.h"
#include "math/cpu/simd/winograd_products.h"

enum { MOST_SIDE = 4 };

// One vector of channels. `row_step` is from a row of points to the next.
PD_INLINE void transform_tile(float *to, size_t row_step, const float *from, size_t from_step) {
  vec half[POINTS][POINTS], line[POINTS], at[POINTS];
  UNROLLED for (size_t y = 0; y < POINTS; y++, from += from_step) {
    UNROLLED for (size_t x = 0; x < POINTS; x++) {
      line[x] = v_in_register(v_load(from + x * PD_CHANNEL_BLOCK));
    }
    inputs_to_points(half[y], line);
  }
  UNROLLED for (size_t x = 0; x < POINTS; x++) {
    UNROLLED for (size_t y = 0; y < POINTS; y++) line[y] = half[y][x];
    inputs_to_points(at, line);
    UNROLLED for (size_t y = 0; y < POINTS; y++) v_store(to + y * row_step + x * SLAB, at[y]);
  }
}

// A block of `channels`, in the tiles that start at `corners`.
static void transform_inputs(float *to, size_t row_step, const pd_patch_source *source,
                             const size_t *corners, size_t tile_count, size_t channels) {
  for (size_t i = 0; i < tile_count; i++, to += TILE_INPUTS) {
    for (size_t c = 0; c < channels; c += LANES) {
      transform_tile(to + c, row_step, source->data + corners[i] + c, source->row_step);
    }
  }
}

// A row of tiles of the result, for a strip of filters.
typedef struct {
  const pd_conv_args *args;
  pd_patch pixels;
  size_t channel;       // the group's first
  filter_slab filters;  // over all of the group's channels
  const float *sums;
  size_t row_step;            // from a row of points to the next
  const float *scale, *bias;  // whole vectors, or NULL
  pd_patch_target rows[MOST_SIDE];
} result_band;

// The plain sums for a vector of filters in one row of a tile. A transform spreads NaN and infinity
// over its tile, and turns one into the other.
PD_COLD static void sum_plainly(vec sums[MOST_SIDE], const result_band *band, size_t y, size_t x,
                                size_t v) {
  const pd_slide *slide = &band->args->shape.slide;
  const pd_patching whole = {.in = band->args->in, .slide = *slide};
  const pd_patch row = {band->pixels.image, 1,        band->pixels.y + y, 1,
                        band->pixels.x + x, MOST_SIDE};
  const float *weights = band->filters.data + v * LANES;
  float staged[(size_t)MOST_TAPS * (MOST_SIDE + MOST_TAPS - 1) * PD_CHANNEL_BLOCK];
  vec own[MOST_SIDE] = {0};
  for (size_t first = 0; first < band->filters.channels; first += PD_CHANNEL_BLOCK) {
    size_t count = pd_min(PD_CHANNEL_BLOCK, band->filters.channels - first);
    pd_staging block = {band->channel + first, count, 1, PD_CHANNEL_BLOCK, 0};
    pd_patch_source in = pd_stage_patch(staged, &whole, row, &block);
    for (size_t tap = 0; tap < pd_taps(slide); tap++) {
      const float *pixel =
          in.data + tap / slide->x.taps * in.row_step + tap % slide->x.taps * PD_CHANNEL_BLOCK;
      for (size_t c = 0; c < count; c++, weights += band->filters.width) {
        UNROLLED for (size_t i = 0; i < MOST_SIDE; i++) {
          own[i] = v_fma(v_set(pixel[i * PD_CHANNEL_BLOCK + c]), v_load(weights), own[i]);
        }
      }
    }
  }
  for (size_t i = 0; i < MOST_SIDE; i++) sums[i] = own[i];
}

PD_INLINE bool v_all_finite(vec x) { return v_all(v_equal(v_sub(x, x), v_set(0))); }

PD_INLINE void finish_tile_row(const result_band *band, vec *sums, size_t y, size_t x, size_t v,
                               size_t side) {
  const pd_patch_target *target = &band->rows[y];
  size_t at = blocked_place(target->block_step, x, v), count = band->pixels.cols - x;
  if (band->scale) {
    vec scale = v_load(band->scale + v * LANES), bias = v_load(band->bias + v * LANES);
    UNROLLED for (size_t i = 0; i < side; i++) sums[i] = v_fma(sums[i], scale, bias);
  } else if (band->bias) {
    vec bias = v_load(band->bias + v * LANES);
    UNROLLED for (size_t i = 0; i < side; i++) sums[i] = v_add(sums[i], bias);
  }
  float *out = target->data + at;
  const float *addend = target->addend;
  const bool relu = band->args->out.relu;
  UNROLLED for (size_t i = 0; i < side; i++) {
    if (i == count) break;
    if (addend) sums[i] = v_add(sums[i], v_load(addend + at + i * PD_CHANNEL_BLOCK));
    v_store(out + i * PD_CHANNEL_BLOCK, relu ? v_relu(sums[i]) : sums[i]);
  }
}

// Every point has a part in a row's first or last result, so those two show whatever is not finite.
PD_INLINE void restore_tile(const result_band *band, const float *from, size_t x, size_t v,
                            size_t side) {
  vec half[MOST_SIDE][POINTS], line[POINTS], results[MOST_SIDE];
  UNROLLED for (size_t j = 0; j < POINTS; j++) {
    UNROLLED for (size_t i = 0; i < POINTS; i++) {
      line[i] = v_load(from + i * band->row_step + j * STRIP);
    }
    points_to_results(results, line, side);
    UNROLLED for (size_t y = 0; y < side; y++) half[y][j] = results[y];
  }
  for (size_t y = 0; y < band->pixels.rows; y++) {
    points_to_results(results, half[y], side);
    if (!v_all_finite(v_add(results[0], results[side - 1]))) {
      vec plain[MOST_SIDE];
      sum_plainly(plain, band, y, x, v);
      UNROLLED for (size_t i = 0; i < side; i++) results[i] = plain[i];
    }
    finish_tile_row(band, results, y, x, v, side);
  }
}

PD_INLINE void restore_band(const result_band *band, size_t side) {
  const float *sums = band->sums;
  for (size_t x = 0; x < band->pixels.cols; x += side, sums += TILE_SUMS) {
    for (size_t v = 0; v < band->filters.vectors; v++) {
      restore_tile(band, sums + v * LANES, x, v, side);
    }
  }
}

#endif
