// Direct convolution. A task takes one patch and a run of panels of filters, and goes through the
// channels in chunks. Each sum is continued, never split, so no result depends on these sizes.
#ifndef PD_MATH_CPU_SIMD_CONV_H
#define PD_MATH_CPU_SIMD_CONV_H

#include "math/cpu/simd/channelwise.h"
#include "math/cpu/simd/conv_plan.h"
#include "math/cpu/simd/conv_strip.h"
#include "math/cpu/simd/gemm_threads.h"

typedef struct {
  float staged[PD_PATCH_VALUES], unfinished[UNFINISHED_VALUES],
      sums[PD_PATCH_WINDOWS * PANEL_WIDTH];
  size_t windows[PD_PATCH_WINDOWS], runs[PD_PATCH_REACH];
} conv_memory;
_Static_assert(sizeof(conv_memory) <= PD_SCRATCH_BYTES, "it is a thread's scratch memory");

typedef struct {
  const conv_job *job;
  conv_memory *memory;
  pd_patch patch;
  size_t patch_index, group;
  pd_range panels;
} conv_task;

static size_t panel_vectors(const conv_job *job, size_t panel) {
  return pd_min(PANEL_VECTORS, pd_div_up(job->filters - panel * PANEL_WIDTH, LANES));
}

// A panel's weights from one channel on.
static const float *panel_weights(const conv_task *task, size_t panel, size_t channel) {
  const pd_conv_shape *shape = &task->job->args->shape;
  size_t filter = task->group * pd_round_up(task->job->filters, LANES) + panel * PANEL_WIDTH;
  size_t rows = filter * task->job->channels + channel * panel_vectors(task->job, panel) * LANES;
  return task->job->args->packed + rows * pd_taps(&shape->slide);
}

static run_kind kind_of(const conv_task *task, pd_range chunk) {
  const pd_patching *patching = &task->job->patching;
  size_t count = chunk.end - chunk.first;
  if (count < PD_CHANNEL_BLOCK) {
    bool listed = count * pd_taps(&patching->slide) <= PD_PATCH_REACH &&
                  pd_patch_windows(task->patch) >= STRIP_WINDOWS;
    return listed && patching->in.layout == PD_PLANAR ? SINGLE_TAPS : ANY_RUNS;
  }
  bool in_a_row = pd_is_pointwise(&patching->slide, patching->in.size, patching->out.size);
  return in_a_row && task->patch.images == 1 ? WHOLE_PIXELS : ANY_RUNS;
}

// Planes stay planes, so staging only pads them.
static conv_tile_args open_planes(const conv_task *task, size_t first, size_t count) {
  const pd_slide *slide = &task->job->patching.slide;
  conv_memory *m = task->memory;
  pd_patch_source source = pd_stage_patch(m->staged, &task->job->patching, task->patch,
                                          &(pd_staging){first, count, 1, 1, 0});
  pd_list_windows(m->windows, &source, slide, task->patch);
  pd_list_taps(m->runs, &source, slide, slide->x.taps);
  size_t runs = count * pd_taps(slide);
  for (size_t tap = pd_taps(slide); tap-- > 0;) {
    for (size_t c = count; c-- > 0;)
      m->runs[tap * count + c] = m->runs[tap] + c * source.block_step;
  }
  return (conv_tile_args){source.data, m->windows, m->runs, runs, .run_length = 1};
}

// Where pixels have no gaps between them and there is no dilation, a whole row of taps is one run.
static conv_tile_args open_blocks(const conv_task *task, size_t first, size_t count) {
  const conv_job *job = task->job;
  const pd_slide *slide = &job->patching.slide;
  conv_memory *m = task->memory;
  size_t lanes = pd_min(count, PD_CHANNEL_BLOCK);
  pd_patch_source source =
      job->input == SAMPLED_PIXELS
          ? pd_sample_patch(m->staged, job->args, task->patch, (pd_range){first, first + count})
          : pd_stage_patch(m->staged, &job->patching, task->patch,
                           &(pd_staging){first, count, 1, lanes, 0});
  pd_list_windows(m->windows, &source, slide, task->patch);
  size_t across = slide->x.dilation == 1 ? 1 : slide->x.taps, each = slide->y.taps * across;
  pd_list_taps(m->runs, &source, slide, across);
  size_t runs = count / lanes * each;
  for (size_t i = each; i < runs; i++) m->runs[i] = m->runs[i - each] + source.block_step;
  return (conv_tile_args){source.data,
                          m->windows,
                          m->runs,
                          runs,
                          .run_length = slide->x.taps / across * lanes,
                          .tail = {count / lanes * source.block_step,
                                   count / lanes * source.block_step + count % lanes}};
}

static size_t tiles_of(const conv_task *task) {
  return pd_div_up(pd_patch_windows(task->patch), TILE_ROWS);
}

// The next chunk of this patch, or else the first of the next.
static pd_block input_after(const conv_task *task, pd_range chunk) {
  const conv_job *job = task->job;
  bool last = chunk.end == job->channels;
  size_t patch = task->patch_index + last, base = task->group * job->channels;
  if (job->input != STAGED_WINDOWS || patch == job->patching.count) return (pd_block){0};
  pd_range next = chunk_from(job, last ? 0 : chunk.end);
  return pd_patch_memory(&job->patching.in, &job->patching.slide,
                         pd_patch_at(&job->patching, patch),
                         (pd_range){base + next.first, base + next.end});
}

// At its end, a task fetches for the one that follows.
static const float *weights_after(const conv_task *task, size_t panel, pd_range chunk) {
  const conv_job *job = task->job;
  if (panel + 1 < task->panels.end) return panel_weights(task, panel + 1, chunk.first);
  if (chunk.end < job->channels) return panel_weights(task, task->panels.first, chunk.end);
  return panel_weights(task, (panel + 1) * PANEL_WIDTH < job->filters ? panel + 1 : 0, 0);
}

static void finish_panel(const conv_task *task, conv_tile_args *t, run_kind kind, size_t panel) {
  const conv_job *job = task->job;
  const pd_conv_result *out = &job->args->out;
  size_t base = task->group * job->filters, first = panel * PANEL_WIDTH;
  pd_range filters = {base + first, base + pd_min(first + PANEL_WIDTH, job->filters)};
  float scale[PANEL_WIDTH], bias[PANEL_WIDTH];
  conv_tile_args last = *t;
  last.scale = pad_for_filters(scale, out->scale, filters);
  last.bias = pad_for_filters(bias, out->bias, filters);
  last.relu = out->relu;
  last.target = pd_open_target(task->memory->sums, &job->patching.out, out->addend, task->patch,
                               filters, LANES);
  pd_slide pixels = pd_pointwise();
  last.result = lookahead_over(pd_patch_memory(&job->patching.out, &pixels, task->patch, filters),
                               tiles_of(task));
  convolve_runs(&last, kind, pd_patch_windows(task->patch), panel_vectors(job, panel));
  pd_close_target(&last.target, &job->patching.out, task->patch, filters);
}

static void convolve_chunk(const conv_task *task, pd_range chunk) {
  run_kind kind = kind_of(task, chunk);
  conv_tile_args t = (kind == SINGLE_TAPS ? open_planes : open_blocks)(
      task, task->group * task->job->channels + chunk.first, chunk.end - chunk.first);
  size_t windows = pd_patch_windows(task->patch);
  t.earlier_step = windows * PD_CHANNEL_BLOCK;
  bool last = chunk.end == task->job->channels;
  lookahead next_input = lookahead_over(input_after(task, chunk),
                                        tiles_of(task) * (task->panels.end - task->panels.first));
  t.next_input = &next_input;
  for (size_t panel = task->panels.first; panel < task->panels.end; panel++) {
    size_t kept = last && chunk.first == 0 ? 0 : panel - task->panels.first;
    float *unfinished = task->memory->unfinished + kept * windows * PANEL_WIDTH;
    t.panel = panel_weights(task, panel, chunk.first);
    t.next_panel = weights_after(task, panel, chunk);
    t.earlier = chunk.first > 0 ? unfinished : NULL;
    if (last) {
      finish_panel(task, &t, kind, panel);
    } else {
      t.target = (pd_patch_target){.data = unfinished, .block_step = t.earlier_step};
      convolve_runs(&t, kind, windows, panel_vectors(task->job, panel));
    }
  }
}

static void run_conv_task(const void *context, size_t index, void *scratch) {
  const conv_job *job = context;
  size_t patch = index / job->runs % job->patching.count;
  conv_task task = {job,
                    scratch,
                    pd_patch_at(&job->patching, patch),
                    patch,
                    index / job->runs / job->patching.count,
                    pd_share(pd_div_up(job->filters, PANEL_WIDTH), job->runs, index % job->runs)};
  for (pd_range chunk = {0, 0}; chunk.end < job->channels;) {
    chunk = chunk_from(job, chunk.end);
    convolve_chunk(&task, chunk);
  }
}

static paddle_error convolve(const pd_conv_args *args) {
  if (goes_by_channel(&args->shape)) return convolve_by_channel(args);
  size_t threads =
      pd_parts_for(pd_pixel_count(&args->out.images) * pd_filter_depth(&args->shape), GEMM_GRAIN);
  conv_job job = plan_convolution(args, threads);
  size_t tasks = job.patching.count * args->shape.groups * job.runs;
  return pd_run_patch_tasks(tasks, threads, run_conv_task, &job);
}

#endif
