// The 36 products of Winograd's method, a row of six points at a time, for a slab of channels and a
// strip of filters. The filters are transformed just before, into the first-level cache: kept in
// that form they would be four times as large, and take longer to read than to make.
#ifndef PD_MATH_CPU_SIMD_WINOGRAD_PRODUCTS_H
#define PD_MATH_CPU_SIMD_WINOGRAD_PRODUCTS_H

#include "math/cpu/simd/conv_tile.h"
#include "math/cpu/simd/winograd_points.h"

#define SLAB ((size_t)32)
#define STRIP_VECTORS ((size_t)2)
#define STRIP (STRIP_VECTORS * LANES)

// What a tile has in a row of points.
#define TILE_INPUTS (POINTS * SLAB)
#define TILE_SUMS (POINTS * STRIP)

enum { MOST_TAPS = 5 };

// The packed filters of a slab and a strip: [block][tap][channel in the block][width].
typedef struct {
  const float *data;
  size_t channels, vectors, width;
} filter_slab;

// Each vector of a block, at one point down and all six across. `from` is the first tap that
// counts.
PD_INLINE void transform_filter_block(float *to, const float *from, filter_slab block, vec down,
                                      size_t rows, size_t taps) {
  const size_t tap_step = block.channels * block.width;
  for (size_t c = 0; c < block.channels; c++, to += TILE_SUMS, from += block.width) {
    UNROLLED for (size_t v = 0; v < STRIP_VECTORS; v++) {
      if (v == block.vectors) break;
      vec row[MOST_TAPS] = {0}, column[MOST_TAPS] = {0}, at[POINTS];
      UNROLLED for (size_t x = 0; x < taps; x++) {
        UNROLLED for (size_t y = 0; y < rows; y++) {
          column[y] = v_load(from + (y * taps + x) * tap_step + v * LANES);
        }
        row[x] = polynomial_at(down, column, rows, 1);
      }
      taps_to_points(at, row, taps);
      UNROLLED for (size_t x = 0; x < POINTS; x++) v_store(to + x * STRIP + v * LANES, at[x]);
    }
  }
}

// As [channel][point][filter].
PD_INLINE void transform_filters(float *to, const filter_slab *slab, size_t row, size_t taps) {
  static const float points[POINTS] = {0, (float)NEAR, (float)-NEAR, (float)FAR, (float)-FAR};
  for (size_t c = 0; c < slab->channels; c += PD_CHANNEL_BLOCK) {
    filter_slab block = *slab;
    block.channels = pd_min(PD_CHANNEL_BLOCK, slab->channels - c);
    const float *from = slab->data + c * taps * taps * slab->width;
    if (row == POINTS - 1) from += (taps - 1) * taps * block.channels * block.width;
    if (row == 0 || row == POINTS - 1) {
      transform_filter_block(to + c * TILE_SUMS, from, block, v_set(0), 1, taps);
    } else {
      transform_filter_block(to + c * TILE_SUMS, from, block, v_set(points[row]), taps, taps);
    }
  }
}

typedef struct {
  const float *filters;
  size_t channels;
  bool adds;  // to the sums of earlier slabs
  // The next slab of filters is fetched meanwhile: so many of its rows with each point.
  const float *next;
  size_t fetched, fetch_step, fetches;
} point_products;

PD_INLINE void point_step(tile_shape shape, vec *sums, const float *inputs, const float *filters) {
  const float *rows[NARROW_TILE_ROWS] = {0};
  UNROLLED for (size_t i = 0; i < shape.rows; i++) rows[i] = inputs + i * TILE_INPUTS;
  conv_step(shape, sums, rows, 0, filters);
}

PD_INLINE void fetch_filters(point_products *p) {
  size_t at = p->fetched;
  for (size_t i = 0; i < p->fetches; i++, at += p->fetch_step) {
    UNROLLED for (size_t line = 0; line < STRIP; line += LINE_VALUES) {
      prefetch(p->next, at + line);
    }
  }
  p->fetched = at;
}

// `inputs` is [tile][point][channel], and `out` is [tile][point][filter]. Each slab's sums start
// from 0, which rounds less than one long sum.
PD_INLINE void multiply_points(point_products *p, float *out, const float *inputs,
                               tile_shape shape) {
  enum { UNROLL = 4 };
  const size_t channels = p->channels;
  for (size_t point = 0; point < POINTS; point++, inputs += SLAB, out += STRIP) {
    const float *filters = p->filters + point * STRIP, *in = inputs;
    vec sums[MOST_SUMS] = {0};
    fetch_filters(p);
    for (const float *end = in + channels / UNROLL * UNROLL; in != end;
         in += UNROLL, filters += UNROLL * TILE_SUMS) {
      UNROLLED for (size_t k = 0; k < UNROLL; k++) {
        point_step(shape, sums, in + k, filters + k * TILE_SUMS);
      }
    }
    for (; in != inputs + channels; in++, filters += TILE_SUMS)
      point_step(shape, sums, in, filters);
    if (p->adds) {
      FOR_EACH_SUM(shape, i, v) {
        vec *sum = &sums[i * shape.vectors + v];
        *sum = v_add(*sum, v_load(out + i * TILE_SUMS + v * LANES));
      }
    }
    FOR_EACH_SUM(shape, i, v) v_store(out + i * TILE_SUMS + v * LANES, sums[i * shape.vectors + v]);
  }
}

#if PANEL_VECTORS == 2
#define EACH_GROUP(X) EACH_NARROW_HEIGHT(X, 1) EACH_PANEL_HEIGHT(X, 2)
#else
#define EACH_GROUP(X) EACH_NARROW_HEIGHT(X, 1) EACH_NARROW_HEIGHT(X, 2)
#endif

#define DEFINE_GROUP(rows, vectors)                                                           \
  static void points_##rows##x##vectors(point_products *p, float *out, const float *inputs) { \
    multiply_points(p, out, inputs, (tile_shape){rows, vectors, false, false});               \
  }
EACH_GROUP(DEFINE_GROUP)

typedef void group_function(point_products *p, float *out, const float *inputs);
#define GROUP_ENTRY(rows, vectors) [(vectors)-1][(rows)-1] = points_##rows##x##vectors,
static group_function *const tile_groups[STRIP_VECTORS][NARROW_TILE_ROWS] = {
    EACH_GROUP(GROUP_ENTRY)};

// The tiles go through the registers in groups that differ by one at most.
static size_t group_count(size_t tile_count, size_t vectors) {
  return pd_div_up(tile_count, vectors < PANEL_VECTORS ? NARROW_TILE_ROWS : TILE_ROWS);
}

static void multiply_row(point_products *p, float *out, const float *inputs, size_t tile_count,
                         size_t vectors) {
  size_t count = group_count(tile_count, vectors), low = tile_count / count,
         tall = tile_count % count;
  for (size_t group = 0, first = 0; group < count; group++) {
    size_t rows = low + (group < tall);
    tile_groups[vectors - 1][rows - 1](p, out + first * TILE_SUMS, inputs + first * TILE_INPUTS);
    first += rows;
  }
}

#endif
