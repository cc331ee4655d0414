// The innermost loops of a convolution: a few windows times a panel of filters, in registers. The
// vectors run across filters, so that stride, dilation and width cost nothing.
#ifndef PD_MATH_CPU_SIMD_CONV_TILE_H
#define PD_MATH_CPU_SIMD_CONV_TILE_H

#include "math/cpu/avx2/patches.h"
#include "math/cpu/simd/gemm_tile.h"

// A window's values, in the order of the packed filters, are runs of equal length.
typedef struct {
  const float *source;
  const size_t *windows, *runs;  // offsets, which add up
  size_t run_count, run_length;
  const float *panel;
  const float *earlier;  // sums of earlier channels in the form of a target, or NULL
  size_t earlier_step;
  pd_patch_target target;
  const float *scale, *bias;  // whole vectors, or NULL
  bool relu;
  // The next panel is fetched while this one is in use: each tile takes its share.
  const float *next_panel;
  size_t fetch_step;
  lookahead *next_input, result;  // advanced once for each tile
  pd_range tail;                  // the offsets of a last, shorter run; mostly none
} conv_tile_args;

enum { CONV_UNROLL = 4 };

// Keeps the compiler from trading one index for a pointer to advance in each window.
PD_INLINE size_t in_register(size_t index) {
  __asm__("" : "+r"(index));
  return index;
}

// sum + a * b in the sum's own register. Left to itself, GCC shuffles the sums of an unrolled loop
// between registers, and spills some.
PD_INLINE vec v_accumulate(vec sum, vec a, vec b) {
#ifdef PD_EMULATED_VECTORS
  return v_fma(a, b, sum);
#else
  __asm__ volatile("vfmadd231ps %2, %1, %0" : "+v"(sum) : "v"(a), "v"(b));
  return sum;
#endif
}

// Where a tile has vector v of window i.
PD_INLINE size_t blocked_place(size_t block_step, size_t i, size_t v) {
  return v * LANES / PD_CHANNEL_BLOCK * block_step + i * PD_CHANNEL_BLOCK +
         v * LANES % PD_CHANNEL_BLOCK;
}

// Rows from `count` on are dropped.
PD_INLINE void store_sums(const pd_patch_target *target, size_t first, size_t count,
                          tile_shape shape, vec *sums, const float *scale, const float *bias,
                          bool relu) {
  size_t step = target->block_step;
  if (scale) {
    FOR_EACH_SUM(shape, i, v) {
      vec *sum = &sums[i * shape.vectors + v];
      *sum = v_fma(*sum, v_load(scale + v * LANES), v_load(bias + v * LANES));
    }
  } else if (bias) {
    FOR_EACH_SUM(shape, i, v)
    sums[i * shape.vectors + v] = v_add(sums[i * shape.vectors + v], v_load(bias + v * LANES));
  }
  if (target->addend) {
    const float *addend = target->addend + first * PD_CHANNEL_BLOCK;
    FOR_EACH_SUM(shape, i, v) {
      vec *sum = &sums[i * shape.vectors + v];
      if (i < count) *sum = v_add(*sum, v_load(addend + blocked_place(step, i, v)));
    }
  }
  if (relu) {
    FOR_EACH_SUM(shape, i, v) sums[i * shape.vectors + v] = v_relu(sums[i * shape.vectors + v]);
  }
  float *out = target->data + first * PD_CHANNEL_BLOCK;
  FOR_EACH_SUM(shape, i, v) {
    if (i < count) v_store(out + blocked_place(step, i, v), sums[i * shape.vectors + v]);
  }
}

// Adds one value of each window times one value of each filter.
PD_INLINE void conv_step(tile_shape shape, vec *sums, const float *const *windows, size_t at,
                         const float *panel) {
  vec weights[PANEL_VECTORS] = {0};
  UNROLLED for (size_t v = 0; v < shape.vectors; v++) weights[v] = v_load(panel + v * LANES);
  UNROLLED for (size_t i = 0; i < shape.rows; i++) {
    vec value = v_set(windows[i][at]);
    UNROLLED for (size_t v = 0; v < shape.vectors; v++) {
      vec *sum = &sums[i * shape.vectors + v];
      *sum = v_accumulate(*sum, value, weights[v]);
    }
  }
}

PD_INLINE void add_run(tile_shape shape, vec *sums, const float *const *windows, pd_range run,
                       const float *panel) {
  for (size_t at = run.first; at != run.end; at++, panel += shape.vectors * LANES) {
    conv_step(shape, sums, windows, at, panel);
  }
}

PD_INLINE void resume_sums(const conv_tile_args *t, size_t first, tile_shape shape, vec *sums) {
  if (!t->earlier) return;
  const float *earlier = t->earlier + first * PD_CHANNEL_BLOCK;
  FOR_EACH_SUM(shape, i, v)
  sums[i * shape.vectors + v] = v_load(earlier + blocked_place(t->earlier_step, i, v));
}

// Also takes the line from other cores. Compilers emit this only with a flag of its own, but the
// few processors with AVX2 that lack it pass over it.
PD_INLINE void fetch_to_write(const float *base, size_t offset) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside any object
  const char *line = (const char *)((uintptr_t)base + offset * sizeof(float));
  __asm__ volatile("prefetchw %0" : : "m"(*line));
}

PD_INLINE void convolve_tile(const conv_tile_args *t, size_t first, size_t fetched,
                             tile_shape shape) {
  const size_t width = shape.vectors * LANES;
  const float *windows[TILE_ROWS] = {0}, *panel = t->panel;
  UNROLLED for (size_t i = 0; i < shape.rows; i++) windows[i] = t->source + t->windows[first + i];
  vec sums[MOST_SUMS] = {0};
  resume_sums(t, first, shape, sums);
  uintptr_t fetch = (uintptr_t)t->next_panel + fetched;
  for (const size_t *run = t->runs, *end = run + t->run_count; run < end; run++) {
    size_t at = *run, stop = at + t->run_length / CONV_UNROLL * CONV_UNROLL;
    for (; at != stop; at += CONV_UNROLL, panel += CONV_UNROLL * width) {
      at = in_register(at);
      fetch_into_l2(fetch);
      // With few tiles and a wide panel, a step is more than one line.
      if (width > 2 * LINE_VALUES) fetch_into_l2(fetch + LINE_VALUES * sizeof(float));
      fetch += t->fetch_step;
      UNROLLED for (size_t k = 0; k < CONV_UNROLL; k++) {
        conv_step(shape, sums, windows, at + k, panel + k * width);
      }
    }
    for (stop += t->run_length % CONV_UNROLL; at != stop; at++, panel += width) {
      conv_step(shape, sums, windows, at, panel);
    }
  }
  add_run(shape, sums, windows, t->tail, panel);
  store_sums(&t->target, first, shape.rows, shape, sums, t->scale, t->bias, t->relu);
}

typedef void conv_tile_function(const conv_tile_args *t, size_t first, size_t fetched);

#if PANEL_VECTORS == 2
#define EACH_CONV_TILE(X) EACH_PANEL_HEIGHT(X, 1) EACH_PANEL_HEIGHT(X, 2)
#else
#define EACH_CONV_TILE(X) \
  EACH_PANEL_HEIGHT(X, 1) EACH_PANEL_HEIGHT(X, 2) EACH_PANEL_HEIGHT(X, 3) EACH_PANEL_HEIGHT(X, 4)
#endif

#define DEFINE_CONV_TILE(rows, vectors)                                           \
  static void conv_tile_##rows##x##vectors(const conv_tile_args *t, size_t first, \
                                           size_t fetched) {                      \
    convolve_tile(t, first, fetched, (tile_shape){rows, vectors, false, false});  \
  }
EACH_CONV_TILE(DEFINE_CONV_TILE)

#define CONV_TILE_ENTRY(rows, vectors) [(vectors)-1][(rows)-1] = conv_tile_##rows##x##vectors,
static conv_tile_function *const conv_tiles[PANEL_VECTORS][TILE_ROWS] = {
    EACH_CONV_TILE(CONV_TILE_ENTRY)};

// The tiles differ by a row at most, because a low one cannot keep the multipliers busy.
static void convolve_panel(conv_tile_args *t, size_t windows, size_t vectors) {
  size_t count = pd_div_up(windows, TILE_ROWS), low = windows / count, tall = windows % count;
  t->fetch_step = pd_div_up(CONV_UNROLL * vectors * sizeof(vec), count);
  size_t share = t->run_count * (t->run_length / CONV_UNROLL) * t->fetch_step;
  for (size_t tile = 0, first = 0; tile < count; tile++) {
    size_t rows = low + (tile < tall);
    look_ahead(t->next_input);
    look_ahead(&t->result);
    conv_tiles[vectors - 1][rows - 1](t, first, tile * share);
    first += rows;
  }
}

#endif
