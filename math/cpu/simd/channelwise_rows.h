// The commonest depthwise filters and maxima, between blocked images as they lie. A tile is a few
// neighbouring windows, which share what they load, and only its outer columns can be padding.
#ifndef PD_MATH_CPU_SIMD_CHANNELWISE_ROWS_H
#define PD_MATH_CPU_SIMD_CHANNELWISE_ROWS_H

#include "math/cpu/pool.h"
#include "math/cpu/simd/conv_pack.h"
#include "math/cpu/simd/conv_tile.h"

typedef enum { WEIGHTED_SUM, AVERAGE, MAXIMUM } channelwise_op;

PD_INLINE vec take_tap(channelwise_op op, vec result, vec x, vec weight) {
  if (op == WEIGHTED_SUM) return v_fma(x, weight, result);
  if (op == AVERAGE) return v_add(result, x);
  return v_select(v_is_nan(x), x, v_max(x, result));
}

enum { MOST_ROW_TAPS = 3, MOST_ROW_WINDOWS = 7, MOST_ROW_COLUMNS = 15 };

// The pixels by which the result is fetched ahead.
enum { RESULT_LEAD = 28 };

// Always constants.
typedef struct {
  channelwise_op op;
  size_t taps;  // along both axes
  size_t stride, windows;
} row_shape;

typedef struct row_job row_job;

// One block of channels of one image.
typedef struct {
  const row_job *job;
  const float *in, *weights, *scale, *bias;
  const float *outside;  // a tile's row of padding
  float *out;
  size_t channels;
} row_args;

struct row_job {
  pd_conv_result out;
  pd_images in;
  pd_slide slide;
  const float *packed;  // NULL for a maximum
  float start;
  void (*kernel)(const row_args *args, size_t y);
  size_t strips, parts;  // of rows in an image, and of the whole
};

PD_INLINE size_t row_columns(row_shape shape) {
  return (shape.windows - 1) * shape.stride + shape.taps;
}

// Each of `rows` points at the tile's second column, which is never padding.
PD_INLINE void row_tile(row_shape shape, const row_args *a, const float *const *rows, bool left,
                        bool right, size_t lane, vec *sums) {
  const size_t columns = row_columns(shape);
  UNROLLED for (size_t u = 0; u < shape.taps; u++) {
    vec weights[MOST_ROW_TAPS] = {0};
    UNROLLED for (size_t v = 0; v < shape.taps; v++) {
      if (shape.op == WEIGHTED_SUM)
        weights[v] = v_load(a->weights + (u * shape.taps + v) * PD_CHANNEL_BLOCK + lane);
    }
    UNROLLED for (size_t j = 0; j < columns; j++) {
      bool outside = (j == 0 && left) || (j == columns - 1 && right);
      const float *pixel = outside ? a->outside : rows[u] + j * PD_CHANNEL_BLOCK - PD_CHANNEL_BLOCK;
      vec x = v_in_register(v_load(pixel + lane));
      UNROLLED for (size_t v = 0; v < shape.taps; v++) {
        if (j < v || (j - v) % shape.stride != 0 || j - v + shape.taps > columns) continue;
        vec *sum = &sums[(j - v) / shape.stride];
        *sum = shape.op == WEIGHTED_SUM ? v_accumulate(*sum, x, weights[v])
                                        : take_tap(shape.op, *sum, x, weights[v]);
      }
    }
  }
}

PD_INLINE void finish_row_tile(row_shape shape, const row_args *a, float *out, size_t lane,
                               vec *sums) {
  bool convolves = shape.op == WEIGHTED_SUM;
  store_sums(&(pd_patch_target){.data = out + lane}, 0, shape.windows,
             (tile_shape){.rows = shape.windows, .vectors = 1}, sums,
             convolves && a->scale ? a->scale + lane : NULL,
             convolves && a->bias ? a->bias + lane : NULL, convolves && a->job->out.relu);
}

// At a ragged end the last tile steps back, and writes some results a second time.
PD_INLINE void slide_along_row(row_shape shape, const row_args *a, size_t y) {
  const row_job *job = a->job;
  const size_t width = job->in.size.width, windows = job->out.images.size.width;
  const float *starts[MOST_ROW_TAPS] = {0};
  size_t moves[MOST_ROW_TAPS] = {0};  // as a mask: a row of padding is the same for every tile
  UNROLLED for (size_t u = 0; u < shape.taps; u++) {
    size_t row = pd_tap_place(job->slide.y, y, u);
    moves[u] = row < job->in.size.height ? SIZE_MAX : 0;
    starts[u] = moves[u] ? a->in + row * width * PD_CHANNEL_BLOCK : a->outside + PD_CHANNEL_BLOCK;
  }
  for (size_t next = 0; next < windows; next += shape.windows) {
    size_t x = pd_min(next, windows - shape.windows);
    size_t second = x * shape.stride + 1 - job->slide.x.padding;
    const float *rows[MOST_ROW_TAPS] = {0};
    UNROLLED for (size_t u = 0; u < shape.taps; u++) {
      rows[u] = starts[u] + (second * PD_CHANNEL_BLOCK & moves[u]);
    }
    float *out = a->out + (y * windows + x) * PD_CHANNEL_BLOCK;
    UNROLLED for (size_t i = 0; i < shape.windows; i++) {
      fetch_to_write(out, (RESULT_LEAD + i) * PD_CHANNEL_BLOCK);
    }
    UNROLLED for (size_t lane = 0; lane < PD_CHANNEL_BLOCK; lane += LANES) {
      if (lane > 0 && lane >= a->channels) break;
      vec sums[MOST_ROW_WINDOWS] = {0}, start = v_set(shape.op == MAXIMUM ? job->start : 0);
      UNROLLED for (size_t i = 0; i < shape.windows; i++) sums[i] = start;
      row_tile(shape, a, rows, second == 0, second + row_columns(shape) - 2 == width, lane, sums);
      finish_row_tile(shape, a, out, lane, sums);
    }
  }
}

#define EACH_ROW_KERNEL(X) \
  X(WEIGHTED_SUM, 3, 1, 7) \
  X(WEIGHTED_SUM, 3, 2, 7) X(MAXIMUM, 3, 1, 7) X(MAXIMUM, 3, 2, 7) X(MAXIMUM, 2, 2, 4)

#define DEFINE_ROW_KERNEL(op, taps, stride, windows)                         \
  static void row_##op##_##taps##_by_##stride(const row_args *a, size_t y) { \
    slide_along_row((row_shape){op, taps, stride, windows}, a, y);           \
  }
EACH_ROW_KERNEL(DEFINE_ROW_KERNEL)

#define ROW_KERNEL_ENTRY(op, taps, stride, windows) \
  {{op, taps, stride, windows}, row_##op##_##taps##_by_##stride},

// False if there is none for the job. An addend may be the result, which is written twice in
// places.
static bool choose_row_kernel(row_job *job, channelwise_op op) {
  static const struct {
    row_shape shape;
    void (*kernel)(const row_args *args, size_t y);
  } kernels[] = {EACH_ROW_KERNEL(ROW_KERNEL_ENTRY)};
  const pd_images *in = &job->in, *out = &job->out.images;
  pd_axis x = job->slide.x;
  if (in->layout != PD_BLOCKED || out->layout != PD_BLOCKED || in->channels != out->channels ||
      job->out.addend || x.dilation != 1 || x.padding > 1 ||
      pd_covered(x, out->size.width) > x.padding + in->size.width + 1) {
    return false;
  }
  for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
    row_shape s = kernels[i].shape;
    if (s.op == op && s.taps == x.taps && s.taps == job->slide.y.taps && s.stride == x.stride &&
        s.windows <= out->size.width) {
      job->kernel = kernels[i].kernel;
    }
  }
  return job->kernel != NULL;
}

static void row_task(void *context, size_t part) {
  const row_job *job = context;
  const pd_images *out = &job->out.images;
  float outside[MOST_ROW_COLUMNS * PD_CHANNEL_BLOCK], scale[PANEL_WIDTH], bias[PANEL_WIDTH];
  for (size_t i = 0; i < sizeof outside / sizeof *outside; i += LANES) {
    v_store(outside + i, v_set(job->start));
  }
  pd_extent grid = {job->strips, pd_div_up(out->channels, PD_CHANNEL_BLOCK)};
  pd_range share = pd_share(out->count * pd_area(grid), job->parts, part);
  for (size_t i = share.first; i < share.end; i++) {
    pd_pixel cell = pd_numbered_pixel(grid, 0, i);
    size_t first = cell.x * PD_CHANNEL_BLOCK;
    pd_range own = {first, pd_min(first + PD_CHANNEL_BLOCK, out->channels)};
    row_args args = {job,
                     pd_plane(&job->in, cell.image, first),
                     job->packed ? job->packed + first * pd_taps(&job->slide) : NULL,
                     pad_for_filters(scale, job->out.scale, own),
                     pad_for_filters(bias, job->out.bias, own),
                     outside,
                     pd_plane(out, cell.image, first),
                     own.end - first};
    pd_range rows = pd_share(out->size.height, job->strips, cell.y);
    for (size_t y = rows.first; y < rows.end; y++) job->kernel(&args, y);
  }
}

static void run_rows(row_job *job, size_t threads) {
  job->strips = pd_shares_rows(&job->out.images, threads) ? threads : 1;
  job->parts = threads;
  pd_parallel_for(threads, row_task, job);
}

#endif
