// The gradient of pooling, on planar images as they lie. The vectors run along a row of pixels,
// which meet few enough windows that one permutation brings each pixel one of its own.
#ifndef PD_MATH_CPU_SIMD_POOL_GRADIENT_H
#define PD_MATH_CPU_SIMD_POOL_GRADIENT_H

#include "math/cpu/simd/channelwise.h"

enum { PLANES_AT_ONCE = 4, MOST_ROUTES = 2048 };

#define EACH_PLANE(p) UNROLLED for (size_t p = 0; (p) < PLANES_AT_ONCE; (p)++)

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

// A short last set repeats its last plane.
typedef struct {
  const float *values[PLANES_AT_ONCE], *maxima[PLANES_AT_ONCE], *shares[PLANES_AT_ONCE];
  float *results[PLANES_AT_ONCE];
} plane_set;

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

// `at` is where the row of pixels starts in its plane, and `rows` are those of its windows.
PD_INLINE void unpool_span(bool averages, size_t overlap, const pd_pool_gradient_args *args,
                           const plane_set *planes, const route *routes, pd_range rows, size_t at,
                           span s) {
  const pd_pool_args *pool = &args->forward;
  vec sums[PLANES_AT_ONCE] = {0};
  for (size_t i = rows.first; i < rows.end; i++) {
    size_t row = i * args->out.size.width;
    float cells =
        averages ? (float)pd_averaged_cells(pool->kind, pool->slide.y, args->in.size.height, i) : 1;
    for (const route *r = routes; r < routes + overlap; r++) {
      EACH_PLANE(p) {
        vec share = v_zero_where(r->missing, routed(planes->shares[p] + row, r));
        if (averages) {
          share = v_div(share, v_mul(r->cells, v_set(cells)));
        } else {
          share = v_keep_where(
              v_equal(get(planes->values[p] + at, s), routed(planes->maxima[p] + row, r)), share);
        }
        sums[p] = v_add(sums[p], share);
      }
    }
  }
  if (args->kept != 0) {
    EACH_PLANE(p) sums[p] = v_fma(v_set(args->kept), get(planes->results[p] + at, s), sums[p]);
  }
  EACH_PLANE(p) put(planes->results[p] + at, s, sums[p]);
}

PD_INLINE void unpool_planes(bool averages, size_t overlap, const pd_pool_gradient_args args,
                             const plane_set planes, const route *routes, pd_range cols) {
  const pd_axis down = args.forward.slide.y;
  pd_range rows = pd_windows_over(down, args.out.size.height, 0);
  for (size_t y = 0; y < args.in.size.height; y++) {
    // This follows pd_windows_over without its divisions.
    rows.first += rows.first * down.stride + down.taps <= y + down.padding;
    rows.end += rows.end < args.out.size.height && rows.end * down.stride <= y + down.padding;
    size_t at = y * args.in.size.width + cols.first;
    FOR_EACH_SPAN(s, cols.end - cols.first,
                  unpool_span(averages, overlap, &args, &planes, routes + s.at / LANES * overlap,
                              rows, at, s));
  }
}

static plane_set planes_from(const pd_pool_gradient_args *args, size_t first, size_t end) {
  plane_set set = {0};
  for (size_t p = 0; p < PLANES_AT_ONCE; p++) {
    size_t plane = pd_min(first + p, end - 1);
    size_t image = plane / args->in.channels, channel = plane % args->in.channels;
    set.results[p] = pd_plane(&args->in, image, channel);
    set.shares[p] = pd_plane(&args->out, image, channel);
    if (pd_pool_averages(args->forward.kind)) continue;
    set.values[p] = pd_plane(&args->forward.in, image, channel);
    set.maxima[p] = pd_plane(&args->forward.out, image, channel);
  }
  return set;
}

static void run_unpool_task(const void *context, size_t index, void *scratch) {
  const unpool_job *job = context;
  const pd_pool_gradient_args *args = job->args;
  route *routes = scratch;
  pd_range own = pd_share(args->in.count * args->in.channels, job->runs, index);
  size_t width = args->in.size.width, strip = MOST_ROUTES / job->overlap * LANES;
  for (size_t x = 0; x < width; x += strip) {
    pd_range cols = {x, pd_min(x + strip, width)};
    for (size_t i = 0; i < pd_div_up(cols.end - x, LANES) * job->overlap; i++) {
      pd_range pixels = {x + i / job->overlap * LANES, cols.end};
      routes[i] = route_for(&args->forward, pixels, i % job->overlap);
    }
    for (size_t plane = own.first; plane < own.end; plane += PLANES_AT_ONCE) {
      plane_set planes = planes_from(args, plane, own.end);
      if (pd_pool_averages(args->forward.kind)) {
        unpool_planes(true, job->overlap, *args, planes, routes, cols);
      } else {
        unpool_planes(false, job->overlap, *args, planes, routes, cols);
      }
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
