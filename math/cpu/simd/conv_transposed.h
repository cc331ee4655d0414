// Transposed convolution, which is also the gradient of a convolution's input. A task takes whole
// images and a chunk of their channels. A few windows at a time are multiplied into rows of taps,
// which are added to a staged patch while they are still in the first-level cache.
#ifndef PD_MATH_CPU_SIMD_CONV_TRANSPOSED_H
#define PD_MATH_CPU_SIMD_CONV_TRANSPOSED_H

#include "math/cpu/simd/conv_zeros.h"
#include "math/cpu/simd/gemm.h"
#include "math/status.h"

enum { SPREAD_WINDOWS = 96, SPREAD_STRIDE = SPREAD_WINDOWS + LINE_VALUES };

typedef struct {
  const pd_conv_args *args;
  conv_cut cut;
  size_t runs;  // of images
} spread_job;

typedef struct {
  float weights[PART_WEIGHTS], maps[PART_FILTERS * SPREAD_STRIDE];
  float rows[LONGEST_ROW], staged[PART_STAGED + LINE_VALUES], planes[PART_STAGED];
  run_list list;
  // For skipping zeros. The part's filters get whole rows once these are needed.
  enum { NO_ROWS_YET, FINITE_ROWS, OTHER_ROWS } filter_rows;
  _Alignas(64) float filters[PART_WEIGHTS + 2 * LINE_VALUES * PART_FILTERS];
  float factors[SPREAD_WINDOWS * (PART_FILTERS + LINE_VALUES)];
  term_table terms;
} spread_memory;
_Static_assert(sizeof(spread_memory) <= PD_SCRATCH_BYTES, "it is a thread's scratch memory");

// As [panel][filter][PANEL_WIDTH], which for a single filter is just its row.
static void pack_part(spread_memory *m, float *filters, const conv_part *part) {
  m->filter_rows = NO_ROWS_YET;
  memset(m->rows, 0, pd_round_up(part->depth, PANEL_WIDTH) * sizeof(float));
  for (size_t f = 0; f < part->filters; f++) {
    pd_block stored = stored_filter(filters, part, f);
    pd_avx2_transpose((pd_block){m->rows, stored.cols, stored.rows, part->step}, stored);
    for (size_t at = 0; at < part->depth; at += PANEL_WIDTH) {
      memcpy(m->weights + at * part->filters + f * PANEL_WIDTH, m->rows + at,
             PANEL_WIDTH * sizeof(float));
    }
  }
}

// A run's last vector adds zeros to what follows it.
static void add_rows(spread_memory *m, pd_block rows, size_t first) {
  const size_t run_count = m->list.run_count, length = m->list.run_length;
  for (size_t i = 0; i < rows.rows; i++) {
    const float *from = pd_row(rows, i);
    float *window = m->staged + m->list.windows[first + i];
    for (size_t run = 0; run < run_count; run++, from += length) {
      float *to = window + m->list.runs[run];
      FOR_EACH_SPAN(s, length, v_store(to + s.at, v_add(v_load(to + s.at), get(from, s))));
    }
  }
}

static void spread_windows(spread_memory *m, const conv_part *part, pd_block maps, size_t first) {
  size_t rest = part->depth % PANEL_WIDTH, whole = part->depth - rest;
  size_t stride = spread_stride(part->depth), most = most_tile_rows(part->depth);
  tile_args panels = {.a = pd_transposed(pd_strided_of(maps)),
                      .b = m->weights,
                      .b_row_step = PANEL_WIDTH,
                      .b_panel_step = part->filters * PANEL_WIDTH,
                      .out = m->rows,
                      .out_stride = stride,
                      .cols = whole,
                      .depth = part->filters,
                      .alpha = 1};
  tile_args edge = panels;
  edge.b += whole * part->filters;
  edge.out += whole;
  edge.cols = rest;
  for (size_t i = 0, count; i < maps.cols; i += count) {
    count = next_tile_rows(maps.cols - i, most);
    if (whole > 0) tiles_for(PANEL_WIDTH)[count](&panels, maps.data + i, 0);
    if (rest > 0) tiles_for(rest)[count](&edge, maps.data + i, 0);
    add_rows(m, (pd_block){m->rows, count, part->depth, stride}, first + i);
  }
}

// Its data is NULL if a weight is not finite.
static pd_block unpacked_filters(spread_memory *m, const conv_part *part) {
  pd_block rows = {m->filters, part->filters, part->depth,
                   spread_stride(pd_round_up(part->depth, PANEL_WIDTH))};
  if (m->filter_rows == NO_ROWS_YET) {
    for (size_t at = 0; at < part->depth; at += PANEL_WIDTH) {
      for (size_t f = 0; f < part->filters; f++) {
        memcpy(pd_row(rows, f) + at, m->weights + at * part->filters + f * PANEL_WIDTH,
               PANEL_WIDTH * sizeof(float));
      }
    }
    size_t count = part->filters * pd_round_up(part->depth, PANEL_WIDTH);
    m->filter_rows = all_finite(m->weights, count) ? FINITE_ROWS : OTHER_ROWS;
  }
  return m->filter_rows == FINITE_ROWS ? rows : (pd_block){0};
}

// Last run first, so that a pixel under several windows gets their sums in their order.
static void spread_non_zeros(spread_memory *m, pd_block filters, pd_block maps, size_t first) {
  const run_list *list = &m->list;
  pd_block factors = {m->factors, maps.cols, maps.rows, spread_stride(maps.rows)};
  pd_avx2_transpose(factors, maps);
  find_terms(&m->terms, factors, list->windows + first, list_rows(&m->terms, filters));
  for (size_t run = list->run_count; run-- > 0;) {
    add_terms_to_run(&m->terms, m->staged + list->runs[run], filters.data + run * list->run_length,
                     list->run_length);
  }
}

// With the taps outside, no addition waits for the one before it.
static void spread_by_channel(spread_memory *m, size_t windows) {
  for (size_t tap = 0; tap < m->list.run_count; tap++) {
    vec weights[BLOCK_VECTORS];
    UNROLLED for (size_t v = 0; v < BLOCK_VECTORS; v++) {
      weights[v] = v_load(m->weights + tap * PD_CHANNEL_BLOCK + v * LANES);
    }
    float *start = m->staged + m->list.runs[tap];
    for (size_t i = 0; i < windows; i++) {
      float *to = start + m->list.windows[i];
      UNROLLED for (size_t v = 0; v < BLOCK_VECTORS; v++) {
        vec value = v_load(m->maps + i * PD_CHANNEL_BLOCK + v * LANES);
        v_store(to + v * LANES, v_fma(value, weights[v], v_load(to + v * LANES)));
      }
    }
  }
}

static void spread_patch(spread_memory *m, const conv_cut *cut, const conv_part *part,
                         const pd_patching *patching, pd_patch patch) {
  pd_patch_source staged = pd_clear_patch(m->staged, &patching->slide, patch, part->step);
  list_runs(&m->list, cut, &staged, patch);
  size_t windows = pd_patch_windows(patch);
  if (cut->by_channel) {
    interleave_maps(m->maps, patching, patch, cut, part);
    spread_by_channel(m, windows);
  }
  for (size_t first = 0; !cut->by_channel && first < windows; first += SPREAD_WINDOWS) {
    pd_block maps = {m->maps, part->filters, pd_min(SPREAD_WINDOWS, windows - first),
                     SPREAD_STRIDE};
    copy_maps(maps, patching, patch, part->filter, first);
    pd_block filters = repays_skipping(&m->list, maps) ? unpacked_filters(m, part) : (pd_block){0};
    if (filters.data) {
      spread_non_zeros(m, filters, maps, first);
    } else {
      spread_windows(m, part, maps, first);
    }
  }
  pd_add_patch(patching, patch, (pd_range){part->channel, part->channel + part->channels}, &staged,
               m->planes);
}

// Sets the part's channels of some images to the bias and the addend.
static void start_planes(const pd_conv_result *out, const conv_part *part, pd_range images) {
  if (out->addend == out->images.data && !out->bias) return;
  for (size_t n = images.first; n < images.end; n++) {
    for (size_t c = part->channel; c < part->channel + part->channels; c++) {
      float *plane = pd_plane(&out->images, n, c);
      const float *addend = out->addend ? out->addend + (plane - out->images.data) : NULL;
      vec bias = v_set(out->bias ? out->bias[c] : 0);
      FOR_EACH_SPAN(s, pd_area(out->images.size),
                    put(plane, s, addend ? v_add(bias, get(addend, s)) : bias));
    }
  }
}

static void rectify_planes(const pd_images *images, const conv_part *part) {
  for (size_t n = 0; n < images->count; n++) {
    float *planes = pd_plane(images, n, part->channel);
    FOR_EACH_SPAN(s, part->channels * pd_area(images->size),
                  put(planes, s, v_relu(get(planes, s))));
  }
}

static void run_spread_task(const void *context, size_t index, void *scratch) {
  const spread_job *job = context;
  const pd_conv_args *args = job->args;
  spread_memory *m = scratch;
  pd_range own = pd_share(args->in.count, job->runs, index % job->runs);
  pd_patching patching =
      cut_for_parts(&job->cut, pd_some_images(args->out.images, own.first, own.end - own.first),
                    pd_some_images(args->in, own.first, own.end - own.first));
  for (size_t band = 0; band < job->cut.bands; band++) {
    conv_part part = part_at(&job->cut, index / job->runs, band);
    pack_part(m, args->filters, &part);
    for (size_t i = 0; i < patching.count; i++) {
      pd_patch patch = pd_patch_at(&patching, i);
      size_t image = own.first + patch.image;
      if (band == 0 && patch.y == 0 && patch.x == 0) {
        start_planes(&args->out, &part, (pd_range){image, image + patch.images});
      }
      spread_patch(m, &job->cut, &part, &patching, patch);
    }
    if (args->out.relu && band + 1 == job->cut.bands) rectify_planes(&patching.in, &part);
  }
}

// Planar images are then the operands of a product as they lie.
static bool is_plain_product(const pd_conv_args *args) {
  const pd_conv_result *out = &args->out;
  return args->shape.groups == 1 &&
         pd_is_pointwise(&args->shape.slide, out->images.size, args->in.size) &&
         pd_area(args->in.size) >= 8 * PANEL_WIDTH && !out->bias &&
         (!out->addend || out->addend == out->images.data);
}

static paddle_error multiply_images(const pd_conv_args *args) {
  size_t area = pd_area(args->in.size), channels = args->shape.channels;
  for (size_t n = 0; n < args->in.count; n++) {
    PD_TRY(gemm(&(pd_gemm_args){{pd_plane(&args->out.images, n, 0), channels, area, area},
                                {args->filters, 1, channels},
                                {pd_plane(&args->in, n, 0), area, 1},
                                args->shape.filters,
                                .alpha = 1,
                                .beta = args->out.addend ? 1 : 0,
                                .activation = args->out.relu ? kPD_ACT_RELU : kPD_ACT_LINEAR}));
  }
  return kPD_NO_ERROR;
}

static paddle_error convolve_transposed(const pd_conv_args *args) {
  if (is_plain_product(args)) return multiply_images(args);
  spread_job job = {args, .cut = cut_filters(&args->shape)};
  size_t threads = threads_for(&job.cut, &args->in);
  job.runs = pd_balanced_runs(job.cut.chunks, 1, args->in.count, threads);
  return pd_run_patch_tasks(job.cut.chunks * job.runs, threads, run_spread_task, &job);
}

#endif
