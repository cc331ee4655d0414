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

// Always constants.
typedef struct {
  channelwise_op op;
  size_t taps;  // along both axes
  size_t stride, windows;
} row_shape;

typedef struct row_job row_job;

// Some rows of one block of channels.
typedef struct {
  const row_job *job;
  const float *in, *weights, *scale, *bias;
  const float *outside;  // a tile's row of padding
  float *out;
  size_t vectors;
  pd_range rows;
} row_args;

struct row_job {
  pd_conv_result out;
  pd_images in;
  pd_slide slide;
  const float *packed;  // NULL for a maximum
  float start;
  void (*kernel)(const row_args *args);
  size_t strips, parts;  // of rows in an image, and of the whole
};

// Each of `rows` points at the tile's second column, which is never padding.
PD_INLINE void row_tile(row_shape shape, const row_args *a, const float *const *rows, bool left,
                        bool right, size_t lane, vec *sums) {
  const size_t columns = (shape.windows - 1) * shape.stride + shape.taps;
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

// At a ragged end the last tile steps back, and writes some results a second time.
PD_INLINE void slide_along_row(row_shape shape, const row_args *a, const row_job *job, size_t y) {
  const size_t width = job->in.size.width, windows = job->out.images.size.width;
  const size_t columns = (shape.windows - 1) * shape.stride + shape.taps;
  for (size_t next = 0; next < windows; next += shape.windows) {
    size_t x = pd_min(next, windows - shape.windows),
           second = x * shape.stride + 1 - job->slide.x.padding;
    const float *rows[MOST_ROW_TAPS] = {0};
    UNROLLED for (size_t u = 0; u < shape.taps; u++) {
      size_t row = pd_tap_place(job->slide.y, y, u), at = (row * width + second) * PD_CHANNEL_BLOCK;
      rows[u] = row < job->in.size.height ? a->in + at : a->outside + PD_CHANNEL_BLOCK;
    }
    float *out = a->out + (y * windows + x) * PD_CHANNEL_BLOCK;
    for (size_t lane = 0; lane < a->vectors * LANES; lane += LANES) {
      vec sums[MOST_ROW_WINDOWS] = {0};
      UNROLLED for (size_t i = 0; i < shape.windows; i++) sums[i] =
          v_set(shape.op == MAXIMUM ? job->start : 0);
      row_tile(shape, a, rows, second == 0, second + columns - 2 == width, lane, sums);
      bool convolves = shape.op == WEIGHTED_SUM;
      store_sums(&(pd_patch_target){.data = out + lane}, 0, shape.windows,
                 (tile_shape){.rows = shape.windows, .vectors = 1}, sums,
                 convolves && a->scale ? a->scale + lane : NULL,
                 convolves && a->bias ? a->bias + lane : NULL, convolves && job->out.relu);
    }
  }
}

#define EACH_ROW_KERNEL(X) \
  X(WEIGHTED_SUM, 3, 1, 7) \
  X(WEIGHTED_SUM, 3, 2, 7) X(MAXIMUM, 3, 1, 7) X(MAXIMUM, 3, 2, 7) X(MAXIMUM, 2, 2, 4)

// The copies cannot be changed by a store, so they may stay in registers.
#define DEFINE_ROW_KERNEL(op, taps, stride, windows)                        \
  static void rows_##op##_##taps##_by_##stride(const row_args *args) {      \
    const row_args a = *args;                                               \
    const row_job job = *a.job;                                             \
    for (size_t y = a.rows.first; y < a.rows.end; y++)                      \
      slide_along_row((row_shape){op, taps, stride, windows}, &a, &job, y); \
  }
EACH_ROW_KERNEL(DEFINE_ROW_KERNEL)

#define ROW_KERNEL_ENTRY(op, taps, stride, windows) \
  {{op, taps, stride, windows}, rows_##op##_##taps##_by_##stride},

// False if there is none for the job. An addend may be the result, which is written twice in
// places.
static bool choose_row_kernel(row_job *job, channelwise_op op) {
  static const struct {
    row_shape shape;
    void (*kernel)(const row_args *args);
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
    job->kernel(&(row_args){job, pd_plane(&job->in, cell.image, first),
                            job->packed ? job->packed + first * pd_taps(&job->slide) : NULL,
                            padded_bias(scale, job->out.scale, own),
                            padded_bias(bias, job->out.bias, own), outside,
                            pd_plane(out, cell.image, first), pd_div_up(own.end - first, LANES),
                            pd_share(out->size.height, job->strips, cell.y)});
  }
}

// Threads share a large image by rows and a small one by channels, as they do in the convolutions
// before and after, so that each finds its input in its own cache.
static void run_rows(row_job *job, size_t threads) {
  const pd_images *out = &job->out.images;
  bool by_rows = out->count < threads && pd_area(out->size) > PD_PATCH_WINDOWS / 2;
  job->strips = by_rows ? threads : 1;
  job->parts = threads;
  pd_parallel_for(threads, row_task, job);
}

#endif
