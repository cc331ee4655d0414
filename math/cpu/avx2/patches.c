#include "math/cpu/avx2/patches.h"

#include "math/cpu/pool.h"
#include "math/cpu/scratch.h"
#include "math/status.h"

static size_t windows_within(pd_axis axis, size_t length) {
  return length < pd_reach(axis) ? 1 : (length - pd_reach(axis)) / axis.stride + 1;
}

static pd_patch largest_patch(const pd_images *out, const pd_slide *s, size_t pixels) {
  size_t height = out->size.height, width = out->size.width;
  pd_patch p = {.images = 1, .rows = 1};
  p.cols =
      pd_even_part(width, pd_min(PD_PATCH_WINDOWS, windows_within(s->x, pixels / pd_reach(s->y))));
  if (p.cols < width) return p;
  size_t across = pd_covered(s->x, width);
  p.rows =
      pd_even_part(height, pd_min(PD_PATCH_WINDOWS / width, windows_within(s->y, pixels / across)));
  // The result of one image is written where it lies. Only small ones gain more by sharing filters.
  enum { FEW_WINDOWS = 36 };
  if (p.rows < height || (out->layout == PD_BLOCKED && height * width >= FEW_WINDOWS)) return p;
  p.images = pd_even_part(out->count, pd_min(PD_PATCH_WINDOWS / (height * width),
                                             pixels / (across * pd_covered(s->y, height))));
  return p;
}

pd_patching pd_cut_patches(pd_images in, pd_images out, const pd_slide *slide, size_t pixels) {
  if (pd_is_pointwise(slide, in.size, out.size))
    in.size = out.size = (pd_extent){1, pd_area(in.size)};
  pd_patch p = largest_patch(&out, slide, pixels);
  size_t count = pd_div_up(out.count, p.images) * pd_div_up(out.size.height, p.rows) *
                 pd_div_up(out.size.width, p.cols);
  return (pd_patching){in, out, *slide, p, count};
}

pd_patch pd_patch_at(const pd_patching *patching, size_t index) {
  pd_patch p = patching->largest;
  pd_extent size = patching->out.size;
  pd_extent grid = {pd_div_up(size.height, p.rows), pd_div_up(size.width, p.cols)};
  pd_pixel cell = pd_numbered_pixel(grid, 0, index);
  size_t image = cell.image * p.images, y = cell.y * p.rows, x = cell.x * p.cols;
  return (pd_patch){image, pd_min(p.images, patching->out.count - image),
                    y,     pd_min(p.rows, size.height - y),
                    x,     pd_min(p.cols, size.width - x)};
}

void pd_list_windows(size_t *offsets, const pd_patch_source *source, const pd_slide *slide,
                     pd_patch patch) {
  size_t down = slide->y.stride * source->row_step, across = slide->x.stride * source->pixel_step;
  for (size_t n = 0; n < patch.images; n++) {
    for (size_t i = 0; i < patch.rows; i++) {
      size_t start = n * source->image_step + i * down;
      for (size_t j = 0; j < patch.cols; j++) *offsets++ = start + j * across;
    }
  }
}

void pd_list_taps(size_t *offsets, const pd_patch_source *source, const pd_slide *slide,
                  size_t across) {
  for (size_t u = 0; u < slide->y.taps; u++) {
    for (size_t v = 0; v < across; v++) {
      *offsets++ =
          u * slide->y.dilation * source->row_step + v * slide->x.dilation * source->pixel_step;
    }
  }
}

size_t pd_balanced_runs(size_t jobs, size_t least, size_t most, size_t threads) {
  enum { PLENTY_EACH = 8 };
  size_t runs = least;
  while (runs < most && jobs * runs % threads != 0 && jobs * runs < PLENTY_EACH * threads) runs++;
  return runs;
}

typedef struct {
  pd_patch_task *task;
  const void *job;
} patch_call;

static void run_with_scratch(void *context, size_t index) {
  const patch_call *call = context;
  call->task(call->job, index, pd_scratch());
}

paddle_error pd_run_patch_tasks(size_t count, size_t threads, pd_patch_task *task,
                                const void *job) {
  if (!pd_scratch()) return pd_out_of_memory(PD_SCRATCH_BYTES);
  pd_share_tasks(threads, count, run_with_scratch, &(patch_call){task, job});
  return kPD_NO_ERROR;
}
