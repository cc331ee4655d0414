// Depthwise convolution and pooling, where each result reads one channel: a block of channels at a
// time, with the vectors running across it.
#ifndef PD_MATH_CPU_SIMD_CHANNELWISE_H
#define PD_MATH_CPU_SIMD_CHANNELWISE_H

#include "math/cpu/pool.h"
#include "math/cpu/reference/reference.h"
#include "math/cpu/scratch.h"
#include "math/cpu/simd/channelwise_rows.h"

#define BLOCK_VECTORS (PD_CHANNEL_BLOCK / LANES)
#define CHANNELWISE_ROWS (8 / BLOCK_VECTORS)  // enough sums to hide the latency of each

// The pixels of a patch's input, which with its result about fills the first-level cache.
enum { CHANNELWISE_PIXELS = 640 };
// The least taps, over all results, that repay waking a thread.
enum { CHANNELWISE_GRAIN = 1 << 20 };

typedef struct {
  channelwise_op op;
  pd_patching patching;
  const pd_conv_args *conv;  // one of these two is NULL
  const pd_pool_args *pool;
  size_t runs;  // of blocks, in each patch
} channelwise_job;

typedef struct {
  float staged[PD_PATCH_REACH * PD_CHANNEL_BLOCK], sums[PD_PATCH_WINDOWS * PD_CHANNEL_BLOCK];
  size_t windows[PD_PATCH_WINDOWS + CHANNELWISE_ROWS], taps[PD_PATCH_REACH];
  float divisors[PD_PATCH_WINDOWS + CHANNELWISE_ROWS];
} channelwise_memory;
_Static_assert(sizeof(channelwise_memory) <= PD_SCRATCH_BYTES, "it is a thread's scratch memory");

typedef struct {
  const channelwise_memory *memory;
  const float *source, *weights, *scale, *bias;
  size_t windows, taps, channels;
  pd_patch_target target;
  float start;
  bool relu;
} channelwise_args;

// Vector v of a pixel's block. Spare places could make an average overflow, which some programs
// trap.
PD_INLINE vec load_tap(channelwise_op op, const float *pixel, size_t v, size_t channels) {
  static const float places[PD_CHANNEL_BLOCK] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
  vec x = v_load(pixel + v * LANES);
  if (op != AVERAGE) return x;
  return v_keep_where(v_less(v_load(places + v * LANES), v_set((float)channels)), x);
}

PD_INLINE void channelwise_tile(channelwise_op op, const channelwise_args *a, size_t first,
                                size_t count) {
  const tile_shape shape = {.rows = CHANNELWISE_ROWS, .vectors = BLOCK_VECTORS};
  const float *windows[CHANNELWISE_ROWS];
  vec sums[CHANNELWISE_ROWS * BLOCK_VECTORS];
  FOR_EACH_SUM(shape, i, v) {
    windows[i] = a->source + a->memory->windows[first + i];
    sums[i * shape.vectors + v] = v_set(a->start);
  }
  for (size_t tap = 0; tap < a->taps; tap++) {
    size_t at = a->memory->taps[tap];
    FOR_EACH_SUM(shape, i, v) {
      vec *sum = &sums[i * shape.vectors + v], x = load_tap(op, windows[i] + at, v, a->channels);
      vec weight = op == WEIGHTED_SUM ? v_load(a->weights + tap * PD_CHANNEL_BLOCK + v * LANES) : x;
      *sum = take_tap(op, *sum, x, weight);
    }
  }
  if (op == AVERAGE) {
    FOR_EACH_SUM(shape, i, v) {
      vec *sum = &sums[i * shape.vectors + v];
      *sum = v_div(*sum, v_set(a->memory->divisors[first + i]));
    }
  }
  store_sums(&a->target, first, count, shape, sums, a->scale, a->bias, a->relu);
}

PD_INLINE void channelwise_tiles(channelwise_op op, const channelwise_args args) {
  size_t first = 0;
  for (; first + CHANNELWISE_ROWS <= args.windows; first += CHANNELWISE_ROWS) {
    channelwise_tile(op, &args, first, CHANNELWISE_ROWS);
  }
  if (first < args.windows) channelwise_tile(op, &args, first, args.windows - first);
}

PD_NOINLINE static void channelwise_block(channelwise_op op, const channelwise_args *args) {
  switch (op) {
    case WEIGHTED_SUM: channelwise_tiles(WEIGHTED_SUM, *args); break;
    case AVERAGE: channelwise_tiles(AVERAGE, *args); break;
    case MAXIMUM: channelwise_tiles(MAXIMUM, *args); break;
  }
}

// A last tile that is short repeats the first window.
static void list_taps(channelwise_memory *m, const pd_patch_source *source, const pd_slide *slide,
                      pd_patch patch) {
  pd_list_windows(m->windows, source, slide, patch);
  for (size_t i = 0; i < CHANNELWISE_ROWS; i++) m->windows[pd_patch_windows(patch) + i] = 0;
  pd_list_taps(m->taps, source, slide, slide->x.taps);
}

static void list_divisors(float *divisors, const pd_pool_args *pool, pd_patch patch) {
  for (size_t i = 0; i < patch.images * patch.rows; i++) {
    for (size_t x = patch.x; x < patch.x + patch.cols; x++) {
      // Pointwise patches count their pixels along one row.
      bool one_cell = pd_taps(&pool->slide) == 1;
      *divisors++ = one_cell ? 1 : pd_pool_divisor(pool, patch.y + i % patch.rows, x);
    }
  }
  for (size_t i = 0; i < CHANNELWISE_ROWS; i++) divisors[i] = 1;
}

static void channelwise_task(const void *context, size_t index, void *scratch) {
  const channelwise_job *job = context;
  const pd_patching *patching = &job->patching;
  const pd_conv_args *conv = job->conv;
  channelwise_memory *m = scratch;
  size_t channels = patching->out.channels;
  pd_patch patch = pd_patch_at(patching, index % patching->count);
  pd_range blocks =
      pd_share(pd_div_up(channels, PD_CHANNEL_BLOCK), job->runs, index / patching->count);
  channelwise_args args = {m, .windows = pd_patch_windows(patch), .taps = pd_taps(&patching->slide),
                           .start = conv ? 0 : pd_pool_start(job->pool->kind),
                           .relu = conv && conv->out.relu};
  if (job->op == AVERAGE) list_divisors(m->divisors, job->pool, patch);
  for (size_t block = blocks.first; block < blocks.end; block++) {
    pd_range own = {block * PD_CHANNEL_BLOCK, pd_min((block + 1) * PD_CHANNEL_BLOCK, channels)};
    pd_staging staging = {own.first, own.end - own.first, channels / patching->in.channels,
                          PD_CHANNEL_BLOCK, args.start};
    pd_patch_source source = pd_stage_patch(m->staged, patching, patch, &staging);
    if (block == blocks.first) list_taps(m, &source, &patching->slide, patch);
    float scale[PANEL_WIDTH] = {0}, bias[PANEL_WIDTH] = {0};
    args.source = source.data;
    args.channels = staging.count;
    args.weights = conv ? conv->packed + own.first * args.taps : NULL;
    args.scale = pad_for_filters(scale, conv ? conv->out.scale : NULL, own);
    args.bias = pad_for_filters(bias, conv ? conv->out.bias : NULL, own);
    args.target = pd_open_target(m->sums, &patching->out, conv ? conv->out.addend : NULL, patch,
                                 own, PD_CHANNEL_BLOCK);
    channelwise_block(job->op, &args);
    pd_close_target(&args.target, &patching->out, patch, own);
  }
}

static paddle_error run_channelwise(channelwise_job job, row_job *rows) {
  const pd_images *out = &rows->out.images;
  size_t threads = pd_parts_for(pd_pixel_count(out) * pd_taps(&rows->slide), CHANNELWISE_GRAIN);
  if (choose_row_kernel(rows, job.op)) {
    run_rows(rows, threads);
    return kPD_NO_ERROR;
  }
  job.patching = pd_cut_patches(rows->in, *out, &rows->slide, CHANNELWISE_PIXELS);
  size_t blocks = pd_div_up(out->channels, PD_CHANNEL_BLOCK);
  job.runs = pd_balanced_runs(job.patching.count, 1, blocks, threads);
  return pd_run_patch_tasks(job.patching.count * job.runs, threads, channelwise_task, &job);
}

static paddle_error convolve_by_channel(const pd_conv_args *args) {
  channelwise_job job = {.op = WEIGHTED_SUM, .conv = args};
  return run_channelwise(
      job, &(row_job){args->out, args->in, args->shape.slide, .packed = args->packed});
}

// With one pixel, a result is the same in both layouts.
static void pool_whole_image(const void *context, size_t image, void *scratch) {
  (void)scratch;
  const pd_pool_args *args = context;
  const pd_images *in = &args->in;
  channelwise_op op = pd_pool_averages(args->kind) ? AVERAGE : MAXIMUM;
  vec divisor = v_set(pd_pool_divisor(args, 0, 0));
  for (size_t c = 0; c < in->channels; c += PD_CHANNEL_BLOCK) {
    const float *pixel = pd_plane(in, image, c),
                *end = pixel + pd_area(in->size) * PD_CHANNEL_BLOCK;
    vec results[BLOCK_VECTORS];
    UNROLLED for (size_t v = 0; v < BLOCK_VECTORS; v++) results[v] =
        v_set(pd_pool_start(args->kind));
    for (; pixel < end; pixel += PD_CHANNEL_BLOCK) {
      UNROLLED for (size_t v = 0; v < BLOCK_VECTORS; v++) {
        results[v] = take_tap(op, results[v], load_tap(op, pixel, v, in->channels - c), divisor);
      }
    }
    UNROLLED for (size_t v = 0; v < BLOCK_VECTORS; v++) {
      size_t at = c + v * LANES;
      if (at >= in->channels) break;
      v_store_part(pd_plane(&args->out, image, at),
                   op == AVERAGE ? v_div(results[v], divisor) : results[v],
                   v_part(pd_min(LANES, in->channels - at)));
    }
  }
}

static bool covers_whole_image(const pd_pool_args *args) {
  pd_axis y = args->slide.y, x = args->slide.x;
  return pd_area(args->out.size) == 1 && y.taps >= y.padding + args->in.size.height &&
         x.taps >= x.padding + args->in.size.width;
}

static paddle_error pool(const pd_pool_args *args) {
  if (!args->winners && args->in.layout == PD_BLOCKED && covers_whole_image(args)) {
    size_t threads = pd_parts_for(pd_pixel_count(&args->in), CHANNELWISE_GRAIN);
    return pd_run_patch_tasks(args->in.count, threads, pool_whole_image, args);
  }
  if (args->winners || !fits_a_patch(&args->slide)) return pd_reference_pool(args);
  channelwise_job job = {.op = pd_pool_averages(args->kind) ? AVERAGE : MAXIMUM, .pool = args};
  return run_channelwise(
      job,
      &(row_job){{.images = args->out}, args->in, args->slide, .start = pd_pool_start(args->kind)});
}

#endif
