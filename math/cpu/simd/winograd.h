// Winograd's convolution, for 3 x 3 and 5 x 5 filters. A task transforms a patch of tiles once,
// over all channels, and then takes a run of strips of filters through it. No result depends on the
// patches or the runs, and the method is chosen by the shape of one image.
#ifndef PD_MATH_CPU_SIMD_WINOGRAD_H
#define PD_MATH_CPU_SIMD_WINOGRAD_H

#include "math/cpu/simd/conv.h"
#include "math/cpu/simd/winograd_tiles.h"

enum { MOST_TILES = 64, POINT_VALUES = 928 << 10 };

// Rows of points are a line longer than their tiles, which keeps them in different cache sets.
typedef struct {
  float filters[SLAB * TILE_SUMS];
  float pixels[MOST_TILES * POINTS * POINTS * PD_CHANNEL_BLOCK];
  size_t corners[MOST_TILES];
  float points[POINT_VALUES];  // sums as [row][tile], and then inputs as [slab][row][tile]
} winograd_memory;
_Static_assert(sizeof(winograd_memory) <= PD_SCRATCH_BYTES, "it is a thread's scratch memory");

typedef struct {
  const pd_conv_args *args;
  pd_patching tiling;        // its windows are tiles
  size_t channels, filters;  // in a group
  size_t taps, runs;
} winograd_job;

typedef struct {
  const winograd_job *job;
  winograd_memory *memory;
  pd_patch patch;
  size_t group, tiles;
  float *sums, *inputs;
  size_t sum_step, input_step;  // from a row of points to the next
} winograd_task;

static void transform_patch(const winograd_task *task) {
  const winograd_job *job = task->job;
  winograd_memory *m = task->memory;
  for (size_t c = 0; c < job->channels; c += PD_CHANNEL_BLOCK) {
    size_t count = pd_min(PD_CHANNEL_BLOCK, job->channels - c);
    pd_staging block = {task->group * job->channels + c, count, 1, PD_CHANNEL_BLOCK, 0};
    pd_patch_source source = pd_stage_patch(m->pixels, &job->tiling, task->patch, &block);
    pd_list_windows(m->corners, &source, &job->tiling.slide, task->patch);
    transform_inputs(task->inputs + c / SLAB * POINTS * task->input_step + c % SLAB,
                     task->input_step, &source, m->corners, task->tiles, count);
  }
}

// A strip's filters, from one channel on.
static filter_slab strip_filters(const winograd_task *task, size_t strip, size_t channel) {
  const winograd_job *job = task->job;
  size_t all = pd_round_up(job->filters, LANES), first = strip * STRIP;
  size_t panel = first / PANEL_WIDTH * PANEL_WIDTH, width = pd_min(PANEL_WIDTH, all - panel);
  size_t rows = (task->group * all + panel) * job->channels + channel * width;
  return (filter_slab){job->args->packed + rows * job->taps * job->taps + first - panel,
                       job->channels - channel, pd_min(STRIP, all - first) / LANES, width};
}

static void multiply_slab(const winograd_task *task, size_t strip, size_t channel,
                          filter_slab next) {
  const size_t taps = task->job->taps;
  filter_slab slab = strip_filters(task, strip, channel);
  slab.channels = pd_min(slab.channels, SLAB);
  size_t turns = POINTS * POINTS * group_count(task->tiles, slab.vectors);
  point_products products = {
      task->memory->filters,
      slab.channels,
      channel > 0,
      next.data,
      .fetch_step = next.width,
      .fetches = pd_div_up(pd_min(next.channels, SLAB) * taps * taps, turns)};
  const float *inputs = task->inputs + channel / SLAB * POINTS * task->input_step;
  for (size_t row = 0; row < POINTS; row++) {
    if (taps == 3) {
      transform_filters(task->memory->filters, &slab, row, 3);
    } else {
      transform_filters(task->memory->filters, &slab, row, 5);
    }
    multiply_row(&products, task->sums + row * task->sum_step, inputs + row * task->input_step,
                 task->tiles, slab.vectors);
  }
}

static void finish_band(result_band *band, float *buffer, pd_range filters) {
  const pd_conv_result *out = &band->args->out;
  pd_patch row = band->pixels;
  row.rows = 1;
  for (size_t y = 0; y < band->pixels.rows; y++, row.y++) {
    band->rows[y] = pd_open_target(buffer + y * row.cols * STRIP, &out->images, out->addend, row,
                                   filters, LANES);
  }
  if (band->args->shape.slide.x.taps == 3) {
    restore_band(band, tile_side(3));
  } else {
    restore_band(band, tile_side(5));
  }
  row.y = band->pixels.y;
  for (size_t y = 0; y < band->pixels.rows; y++, row.y++) {
    pd_close_target(&band->rows[y], &out->images, row, filters);
  }
}

static void finish_strip(const winograd_task *task, size_t strip) {
  const winograd_job *job = task->job;
  const pd_conv_result *out = &job->args->out;
  const pd_patch patch = task->patch;
  size_t base = task->group * job->filters, side = tile_side(job->taps), x = patch.x * side;
  pd_range filters = {base + strip * STRIP, base + pd_min((strip + 1) * STRIP, job->filters)};
  float scale[PANEL_WIDTH], bias[PANEL_WIDTH];
  result_band band = {job->args,
                      .channel = task->group * job->channels,
                      .filters = strip_filters(task, strip, 0),
                      .sums = task->sums,
                      .row_step = task->sum_step,
                      .scale = pad_for_filters(scale, out->scale, filters),
                      .bias = pad_for_filters(bias, out->bias, filters)};
  for (size_t n = patch.image; n < patch.image + patch.images; n++) {
    for (size_t y = patch.y * side; y < (patch.y + patch.rows) * side; y += side) {
      band.pixels = (pd_patch){n, 1,
                               y, pd_min(side, out->images.size.height - y),
                               x, pd_min(patch.cols * side, out->images.size.width - x)};
      finish_band(&band, task->memory->pixels, filters);
      band.sums += patch.cols * TILE_SUMS;
    }
  }
}

static void run_winograd_task(const void *context, size_t index, void *scratch) {
  const winograd_job *job = context;
  winograd_task task = {job, scratch,
                        pd_patch_at(&job->tiling, index / job->runs % job->tiling.count),
                        .group = index / job->runs / job->tiling.count};
  task.tiles = pd_patch_windows(task.patch);
  task.sum_step = task.tiles * TILE_SUMS + LINE_VALUES;
  task.input_step = task.tiles * TILE_INPUTS + LINE_VALUES;
  task.sums = task.memory->points;
  task.inputs = task.sums + POINTS * task.sum_step;
  transform_patch(&task);
  pd_range strips = pd_share(pd_div_up(job->filters, STRIP), job->runs, index % job->runs);
  for (size_t strip = strips.first; strip < strips.end; strip++) {
    size_t after = strip + 1 < strips.end ? strip + 1 : strips.first;
    for (size_t c = 0; c < job->channels; c += SLAB) {
      bool last = c + SLAB >= job->channels;
      multiply_slab(&task, strip, c,
                    strip_filters(&task, last ? after : strip, last ? 0 : c + SLAB));
    }
    finish_strip(&task, strip);
  }
}

// How many tiles the scratch memory holds at all points.
static size_t tiles_that_fit(size_t channels) {
  size_t slabs = pd_div_up(channels, SLAB), room = POINT_VALUES / POINTS;
  return (room - pd_min(room, (slabs + 1) * LINE_VALUES)) / (slabs * TILE_INPUTS + TILE_SUMS);
}

static pd_patching cut_tiles(const pd_conv_args *args, size_t most) {
  pd_patching t = {args->in, args->out.images, args->shape.slide, .largest = {.images = 1}};
  size_t side = tile_side(t.slide.x.taps);
  t.slide.y.taps = t.slide.x.taps = POINTS;
  t.slide.y.stride = t.slide.x.stride = side;
  pd_extent grid = {pd_div_up(t.out.size.height, side), pd_div_up(t.out.size.width, side)};
  t.out.size = grid;
  t.largest.cols = pd_even_part(grid.width, most);
  t.largest.rows = pd_even_part(grid.height, most / grid.width);
  t.largest.images = pd_even_part(t.out.count, most / pd_area(grid));
  t.count = pd_div_up(t.out.count, t.largest.images) * pd_div_up(grid.height, t.largest.rows) *
            pd_div_up(grid.width, t.largest.cols);
  return t;
}

static paddle_error convolve_transformed(const pd_conv_args *args) {
  const pd_conv_shape *shape = &args->shape;
  winograd_job job = {args, .channels = shape->channels / shape->groups,
                      .filters = shape->filters / shape->groups, .taps = shape->slide.x.taps};
  job.tiling = cut_tiles(args, pd_min(MOST_TILES, tiles_that_fit(job.channels)));
  size_t threads =
      pd_parts_for(pd_pixel_count(&job.tiling.out) * job.channels * POINTS * POINTS, GEMM_GRAIN);
  size_t jobs = job.tiling.count * shape->groups;
  job.runs = pd_balanced_runs(jobs, 1, pd_div_up(job.filters, STRIP), threads);
  return pd_run_patch_tasks(jobs * job.runs, threads, run_winograd_task, &job);
}

static bool can_transform(const pd_conv_shape *shape) {
  pd_axis y = shape->slide.y, x = shape->slide.x;
  return (x.taps == 3 || x.taps == 5) && y.taps == x.taps && y.stride == 1 && x.stride == 1 &&
         y.dilation == 1 && x.dilation == 1 && !goes_by_channel(shape) &&
         tiles_that_fit(shape->channels / shape->groups) >= TILE_ROWS;
}

// Compares the costs for one image, in multiplications of vectors.
static bool transforming_pays(const pd_conv_shape *shape, pd_extent size) {
  enum { TILE_PRODUCTS = 42, FILTER_TAP = 16, INPUT_TILE = 400, RESULT_TILE = 400 };
  size_t side = tile_side(shape->slide.x.taps), taps = pd_taps(&shape->slide);
  size_t tile_count = pd_div_up(size.height, side) * pd_div_up(size.width, side);
  size_t channels = shape->channels / shape->groups, vectors = packed_group_width(shape) / LANES;
  size_t products =
      channels * vectors * (pd_max(tile_count, 4) * TILE_PRODUCTS + taps * FILTER_TAP);
  size_t transforms =
      tile_count * (pd_div_up(channels, LANES) * INPUT_TILE + vectors * RESULT_TILE);
  return products + transforms < channels * vectors * taps * pd_area(size);
}

static paddle_error convolve_either_way(const pd_conv_args *args) {
  bool transforms = args->may_transform && can_transform(&args->shape) &&
                    transforming_pays(&args->shape, args->out.images.size);
  return transforms ? convolve_transformed(args) : convolve(args);
}

#endif
