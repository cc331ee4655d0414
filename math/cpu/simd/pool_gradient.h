// The gradient of pooling, on planar images as they lie. The vectors run along a row of pixels,
// which meet few enough windows that one permutation brings each pixel one of its own.
#ifndef PD_MATH_CPU_SIMD_POOL_GRADIENT_H
#define PD_MATH_CPU_SIMD_POOL_GRADIENT_H

#include <string.h>

#include "math/cpu/simd/channelwise.h"

enum { MOST_ROUTES = 256 };

// For a vector of pixels, the nth window over each along the row.
typedef struct {
  vec lanes;  // of those windows, as ints counted from `window`
  vec cells;  // their side of an average's divisor
  vec_condition missing;
  vec_part part;
  size_t window;
} route;
_Static_assert(MOST_ROUTES * sizeof(route) <= PD_SCRATCH_BYTES, "they are in scratch memory");

typedef struct {
  const pd_pool_gradient_args *args;
  size_t overlap;  // the most windows of one row over a pixel
  size_t runs;     // of planes
} unpool_job;

// One row of windows, and the rows of pixels under it from the first column of a strip on.
typedef struct {
  const float *shares, *maxima, *values;
  float *results;
  size_t rows, width;
  float cells;  // its side of an average's divisor
} window_row;

static route route_for(const pd_pool_args *pool, pd_range pixels, size_t nth) {
  int lanes[LANES] = {0};
  float cells[LANES], reached[LANES] = {0};
  pd_range used = {0, 0};
  for (size_t lane = 0; lane < LANES; lane++) {
    pd_range over = pd_windows_over(pool->slide.x, pool->out.size.width, pixels.first + lane);
    size_t window = over.first + nth;
    cells[lane] = 1;
    if (pixels.first + lane >= pixels.end || window >= over.end) continue;
    used = (pd_range){used.end == 0 ? window : used.first, window + 1};
    lanes[lane] = (int)(window - used.first);
    cells[lane] = (float)pd_averaged_cells(pool->kind, pool->slide.x, pool->in.size.width, window);
    reached[lane] = 1;
  }
  return (route){v_load_bits(lanes), v_load(cells), v_equal(v_load(reached), v_set(0)),
                 v_part(pd_max(used.end - used.first, 1)), used.first};
}

PD_INLINE vec routed(const float *row, const route *r) {
  return v_permute(v_load_part(row + r->window, r->part), r->lanes);
}

PD_INLINE void unpool_span(bool averages, window_row w, const route *routes, size_t overlap,
                           span s) {
  for (const route *r = routes; r < routes + overlap; r++) {
    vec share = v_zero_where(r->missing, routed(w.shares, r));
    vec maxima = averages ? share : routed(w.maxima, r);
    if (averages) share = v_div(share, v_mul(r->cells, v_set(w.cells)));
    for (size_t at = 0, end = w.rows * w.width; at < end; at += w.width) {
      vec own = averages ? share : v_keep_where(v_equal(get(w.values + at, s), maxima), share);
      put(w.results + at, s, v_add(get(w.results + at, s), own));
    }
  }
}

PD_INLINE void unpool_plane(bool averages, size_t overlap, const pd_pool_gradient_args *args,
                            pd_pixel first, size_t cols, const route *routes) {
  const pd_pool_args *pool = &args->forward;
  const pd_axis down = pool->slide.y;
  const pd_extent size = args->in.size, windows = args->out.size;
  float *results = pd_plane(&args->in, first.image, first.channel) + first.x;
  const float *shares = pd_plane(&args->out, first.image, first.channel);
  // An average reads neither.
  const float *values =
      averages ? results : pd_plane(&pool->in, first.image, first.channel) + first.x;
  const float *maxima = averages ? shares : pd_plane(&pool->out, first.image, first.channel);
  for (size_t i = 0; i < windows.height; i++) {
    pd_range rows = pd_clipped_window(down, size.height, i);
    if (rows.first == rows.end) continue;
    size_t at = rows.first * size.width;
    window_row w = {shares + i * windows.width,
                    maxima + i * windows.width,
                    values + at,
                    results + at,
                    rows.end - rows.first,
                    size.width,
                    averages ? (float)pd_averaged_cells(pool->kind, down, size.height, i) : 1};
    FOR_EACH_SPAN(s, cols, unpool_span(averages, w, routes + s.at / LANES * overlap, overlap, s));
  }
}

PD_NOINLINE static void unpool(const unpool_job *job, pd_pixel first, size_t cols,
                               const route *routes) {
  if (pd_pool_averages(job->args->forward.kind)) {
    unpool_plane(true, job->overlap, job->args, first, cols, routes);
  } else if (job->overlap == 1) {
    unpool_plane(false, 1, job->args, first, cols, routes);
  } else {
    unpool_plane(false, job->overlap, job->args, first, cols, routes);
  }
}

static void scale_plane(float *plane, size_t area, float kept) {
  if (kept == 0) {
    memset(plane, 0, area * sizeof *plane);
  } else if (kept != 1) {
    FOR_EACH_SPAN(s, area, put(plane, s, v_mul(v_set(kept), get(plane, s))));
  }
}

static void run_unpool_task(const void *context, size_t index, void *scratch) {
  const unpool_job *job = context;
  const pd_images *in = &job->args->in;
  route *routes = scratch;
  pd_range own = pd_share(in->count * in->channels, job->runs, index);
  size_t strip = MOST_ROUTES / job->overlap * LANES;
  for (size_t x = 0; x < in->size.width; x += strip) {
    size_t cols = pd_min(strip, in->size.width - x);
    for (size_t i = 0; i < pd_div_up(cols, LANES) * job->overlap; i++) {
      pd_range pixels = {x + i / job->overlap * LANES, x + cols};
      routes[i] = route_for(&job->args->forward, pixels, i % job->overlap);
    }
    for (size_t plane = own.first; plane < own.end; plane++) {
      pd_pixel first = {plane / in->channels, plane % in->channels, 0, x};
      if (x == 0)
        scale_plane(pd_plane(in, first.image, first.channel), pd_area(in->size), job->args->kept);
      unpool(job, first, cols, routes);
    }
  }
}

static paddle_error pool_gradient(const pd_pool_gradient_args *args) {
  const pd_pool_args *pool = &args->forward;
  size_t overlap =
      pd_min(pd_div_up(pool->slide.x.taps, pool->slide.x.stride), args->out.size.width);
  bool planar = args->in.layout == PD_PLANAR && args->out.layout == PD_PLANAR &&
                pool->in.layout == PD_PLANAR && pool->out.layout == PD_PLANAR;
  if (!planar || overlap > MOST_ROUTES) return pd_reference_pool_gradient(args);
  size_t threads = pd_parts_for(pd_pixel_count(&args->in) * overlap, CHANNELWISE_GRAIN / 2);
  unpool_job job = {args, overlap, threads};
  return pd_run_patch_tasks(job.runs, threads, run_unpool_task, &job);
}

#endif
