// The gradient of a convolution's filters. A task sums one part of them over one slice of the
// patches. The slices depend on the shapes alone, and are added up in order.
#ifndef PD_MATH_CPU_SIMD_FILTER_GRADIENT_H
#define PD_MATH_CPU_SIMD_FILTER_GRADIENT_H

#include "math/cpu/simd/conv_zeros.h"
#include "math/status.h"

enum {
  WANTED_TASKS = 32,
  SLICE_WINDOWS = 1024,                      // the fewest that repay a set of sums
  STRETCH_WINDOWS = LANES == 8 ? 192 : 128,  // a panel of this many rows stays in the first cache
  STRETCH_VALUES = 66 << 10,
  TAPS_AT_ONCE = 3
};

typedef struct {
  const pd_filter_gradient_args *args;
  conv_cut cut;
  pd_patching patching;
  size_t parts, slices;
  size_t part_values;  // of sums
  float *workspace;    // [part][slice][part_values], if there are several slices
} gradient_job;

typedef struct {
  float sums[PART_WEIGHTS], maps[PART_FILTERS * (STRETCH_WINDOWS + LINE_VALUES)];
  float rows[STRETCH_VALUES + LINE_VALUES], staged[PART_STAGED + LINE_VALUES];
  run_list list;
  term_table terms;
} gradient_memory;
_Static_assert(sizeof(gradient_memory) <= PD_SCRATCH_BYTES, "it is a thread's scratch memory");

static gradient_job plan_gradient(const pd_filter_gradient_args *args) {
  gradient_job job = {args, .cut = cut_filters(&args->shape)};
  job.patching = cut_for_parts(&job.cut, args->in, args->out);
  job.parts = job.cut.chunks * job.cut.bands;
  job.part_values = job.cut.part_filters * pd_round_up(part_at(&job.cut, 0, 0).depth, LINE_VALUES);
  size_t most =
      pd_min(args->out.count * pd_area(args->out.size) / SLICE_WINDOWS, job.patching.count);
  job.slices = pd_max(pd_min(pd_div_up(WANTED_TASKS, job.parts), most), 1);
  return job;
}

static size_t gradient_workspace(const pd_filter_gradient_args *args) {
  gradient_job job = plan_gradient(args);
  return job.slices == 1 ? 0 : job.parts * job.slices * job.part_values;
}

static pd_block sums_of(float *data, const conv_part *part) {
  return (pd_block){data, part->filters, part->depth, pd_round_up(part->depth, LINE_VALUES)};
}

// What a patch reads, in its first image, is fetched behind the arithmetic.
typedef struct {
  lookahead images, maps;
} patch_lookahead;

static patch_lookahead lookahead_to(const pd_patching *patching, const conv_part *part,
                                    size_t index, size_t calls) {
  if (index == patching->count) return (patch_lookahead){0};
  pd_patch patch = pd_patch_at(patching, index);
  pd_slide pixels = pd_pointwise();
  pd_range channels = {part->channel, part->channel + part->channels};
  pd_range filters = {part->filter, part->filter + part->filters};
  return (patch_lookahead){
      lookahead_over(pd_patch_memory(&patching->in, &patching->slide, patch, channels), calls),
      lookahead_over(pd_patch_memory(&patching->out, &pixels, patch, filters), calls)};
}

// A run's last vector spills over into what is written next, and may come from past the run.
static void copy_rows(pd_block rows, const float *staged, const run_list *list, size_t first) {
  const size_t run_count = list->run_count, length = list->run_length;
  for (size_t i = 0; i < rows.rows; i++) {
    const float *window = staged + list->windows[first + i];
    float *to = pd_row(rows, i);
    for (size_t run = 0; run < run_count; run++, to += length) {
      const float *from = window + list->runs[run];
      v_store(to, v_load(from));
      for (size_t at = LANES; at < length; at += LANES)
        v_store(to + at, v_in_register(v_load(from + at)));
    }
  }
}

// A panel of `rows` stays in the first-level cache while all the maps pass.
static void add_product(pd_block sums, pd_block maps, pd_block rows, patch_lookahead *ahead) {
  tile_args t = {.a = pd_strided_of(maps),
                 .b_row_step = rows.stride,
                 .out_stride = sums.stride,
                 .depth = rows.rows,
                 .alpha = 1,
                 .beta = 1};
  for (size_t col = 0; col < sums.cols; col += PANEL_WIDTH) {
    t.b = rows.data + col;
    t.out = sums.data + col;
    t.cols = pd_min(PANEL_WIDTH, sums.cols - col);
    for (size_t f = 0, count; f < sums.rows; f += count) {
      count = next_tile_rows(sums.rows - f, most_tile_rows(t.cols));
      look_ahead(&ahead->images);
      look_ahead(&ahead->maps);
      tiles_for(t.cols)[count](&t, pd_row(maps, f), f);
    }
  }
}

static void add_non_zeros(pd_block sums, pd_block maps, gradient_memory *m, size_t first,
                          patch_lookahead *ahead, size_t fetches) {
  const run_list *list = &m->list;
  find_terms(&m->terms, maps, list_rows(&m->terms, sums), list->windows + first);
  for (size_t run = 0; run < list->run_count; run++) {
    for (size_t i = 0; i < fetches; i += list->run_count) {
      look_ahead(&ahead->images);
      look_ahead(&ahead->maps);
    }
    add_terms_to_run(&m->terms, sums.data + run * list->run_length, m->staged + list->runs[run],
                     list->run_length);
  }
}

static void sum_by_products(pd_block sums, gradient_memory *m, const gradient_job *job,
                            const conv_part *part, size_t index, size_t staged_values) {
  pd_patch patch = pd_patch_at(&job->patching, index);
  size_t windows = pd_patch_windows(patch), stride = spread_stride(part->depth);
  size_t most = pd_even_part(windows, pd_min(STRETCH_WINDOWS, STRETCH_VALUES / stride));
  size_t tiles_each = pd_div_up(sums.cols, PANEL_WIDTH) * pd_div_up(sums.rows, TILE_ROWS);
  patch_lookahead ahead =
      lookahead_to(&job->patching, part, index + 1, pd_div_up(windows, most) * tiles_each);
  for (size_t first = 0; first < windows; first += most) {
    size_t count = pd_min(most, windows - first);
    pd_block maps = {m->maps, part->filters, count, spread_stride(count)};
    pd_block rows = {m->rows, count, part->depth, stride};
    if (patch.images == 1) {
      const pd_images *out = &job->patching.out;
      pd_pixel corner = {patch.image, part->filter, patch.y, patch.x};
      maps.data = out->data + pd_pixel_offset(out, corner) + first;
      maps.stride = pd_area(out->size);
    } else {
      copy_maps(maps, &job->patching, patch, part->filter, first);
    }
    if (repays_skipping(&m->list, maps) && all_finite(m->staged, staged_values)) {
      add_non_zeros(sums, maps, m, first, &ahead, tiles_each);
    } else {
      copy_rows(rows, m->staged, &m->list, first);
      add_product(sums, maps, rows, &ahead);
    }
  }
}

// A short last set of taps repeats the last one.
static void sum_by_channel(float *sums, const gradient_memory *m, size_t windows) {
  const tile_shape shape = {.rows = TAPS_AT_ONCE, .vectors = BLOCK_VECTORS};
  for (size_t tap = 0, taps = m->list.run_count; tap < taps; tap += TAPS_AT_ONCE) {
    const float *starts[TAPS_AT_ONCE];
    vec totals[TAPS_AT_ONCE * BLOCK_VECTORS] = {0};
    UNROLLED for (size_t t = 0; t < TAPS_AT_ONCE; t++) {
      starts[t] = m->staged + m->list.runs[pd_min(tap + t, taps - 1)];
    }
    for (size_t i = 0; i < windows; i++) {
      FOR_EACH_SUM(shape, t, v) {
        vec *total = &totals[t * shape.vectors + v];
        *total = v_fma(v_load(starts[t] + m->list.windows[i] + v * LANES),
                       v_load(m->maps + i * PD_CHANNEL_BLOCK + v * LANES), *total);
      }
    }
    FOR_EACH_SUM(shape, t, v) {
      if (tap + t >= taps) continue;
      float *to = sums + (tap + t) * PD_CHANNEL_BLOCK + v * LANES;
      v_store(to, v_add(v_load(to), totals[t * shape.vectors + v]));
    }
  }
}

static void add_values(float *to, const float *from, size_t count) {
  FOR_EACH_SPAN(s, count, put(to, s, v_add(get(to, s), get(from, s))));
}

// Adds sums in the order [tap][channel] to the stored gradient.
static void add_part(const gradient_job *job, const conv_part *part, pd_block sums, float *spare) {
  for (size_t f = 0; f < part->filters; f++) {
    pd_block to = stored_filter(job->args->filters, part, f);
    pd_block turned = {spare, to.rows, to.cols, to.cols};
    pd_avx2_transpose(turned, (pd_block){pd_row(sums, f), to.cols, to.rows, part->step});
    size_t together = to.stride == to.cols ? to.rows : 1;
    for (size_t c = 0; c < to.rows; c += together) {
      add_values(pd_row(to, c), pd_row(turned, c), together * to.cols);
    }
  }
}

static conv_part numbered_part(const gradient_job *job, size_t number) {
  return part_at(&job->cut, number / job->cut.bands, number % job->cut.bands);
}

static void sum_slice(const void *context, size_t index, void *scratch) {
  const gradient_job *job = context;
  gradient_memory *m = scratch;
  conv_part part = numbered_part(job, index / job->slices);
  pd_block sums =
      sums_of(job->slices == 1 ? m->sums : job->workspace + index * job->part_values, &part);
  memset(sums.data, 0, sums.rows * sums.stride * sizeof(float));
  pd_staging channels = {part.channel, part.channels, 1, part.step, 0};
  pd_range patches = pd_share(job->patching.count, job->slices, index % job->slices);
  for (size_t i = patches.first; i < patches.end; i++) {
    pd_patch patch = pd_patch_at(&job->patching, i);
    pd_patch_source staged = pd_stage_patch(m->staged, &job->patching, patch, &channels);
    list_runs(&m->list, &job->cut, &staged, patch);
    if (job->cut.by_channel) {
      interleave_maps(m->maps, &job->patching, patch, &job->cut, &part);
      sum_by_channel(sums.data, m, pd_patch_windows(patch));
    } else {
      sum_by_products(sums, m, job, &part, i, staged.block_step);
    }
  }
  if (job->slices == 1) add_part(job, &part, sums, m->rows);
}

static void join_slices(const void *context, size_t index, void *scratch) {
  const gradient_job *job = context;
  conv_part part = numbered_part(job, index);
  pd_block sums = sums_of(job->workspace + index * job->slices * job->part_values, &part);
  for (size_t slice = 1; slice < job->slices; slice++) {
    add_values(sums.data, sums.data + slice * job->part_values, sums.rows * sums.stride);
  }
  add_part(job, &part, sums, scratch);
}

static paddle_error filter_gradient(const pd_filter_gradient_args *args, float *workspace) {
  gradient_job job = plan_gradient(args);
  job.workspace = workspace;
  size_t threads = threads_for(&job.cut, &args->out);
  PD_TRY(pd_run_patch_tasks(job.parts * job.slices, threads, sum_slice, &job));
  return job.slices == 1 ? kPD_NO_ERROR : pd_run_patch_tasks(job.parts, threads, join_slices, &job);
}

#endif
