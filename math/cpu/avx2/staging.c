// The half of patches.h that moves values.
#include <string.h>

#include "math/cpu/avx2/patches.h"
#include "math/cpu/avx2/transpose.h"
#include "math/cpu/avx2/vector.h"

#define BLOCK PD_CHANNEL_BLOCK

static void fill(float *to, size_t count, float value) {
  size_t i = 0;
  for (; i + LANES <= count; i += LANES) v_store(to + i, v_set(value));
  for (; i < count; i++) to[i] = value;
}

static bool is_whole_block(const pd_images *images, size_t first, size_t count) {
  return images->layout == PD_BLOCKED && first % BLOCK == 0 && count == BLOCK;
}

// Whether the channels start a block and nothing but spare places follow them in it.
static bool fill_their_block(const pd_images *images, size_t first, size_t count) {
  return images->layout == PD_BLOCKED && first % BLOCK == 0 &&
         (count >= BLOCK || first + count == images->channels);
}

static void copy_first_lanes(pd_block to, const float *pixels) {
  for (size_t lane = 0; lane < to.cols; lane += LANES) {
    vec_part part = v_part(pd_min(LANES, to.cols - lane));
    for (size_t i = 0; i < to.rows; i++) {
      v_store_part(pd_row(to, i) + lane, v_load(pixels + i * BLOCK + lane), part);
    }
  }
}

// `to` has a row for each pixel from `p` on, and a column for each channel.
static void read_pixels(pd_block to, const pd_images *from, pd_pixel p, size_t repeats) {
  float *first =
      from->data + pd_pixel_offset(from, repeats == 1 ? p : (pd_pixel){p.image, 0, p.y, p.x});
  bool same_form =
      from->layout == PD_PLANAR ? to.stride == 1 : is_whole_block(from, p.channel, to.cols);
  if (repeats == 1 && same_form) {
    memcpy(to.data, first, to.rows * to.cols * sizeof *first);
  } else if (repeats == 1 && from->layout == PD_PLANAR && to.cols >= 4) {
    pd_avx2_transpose(to, (pd_block){first, to.cols, to.rows, pd_area(from->size)});
  } else if (repeats == 1 && from->layout == PD_BLOCKED && p.channel % BLOCK == 0) {
    copy_first_lanes(to, first);
  } else {
    for (size_t c = 0, step = pd_pixel_step(from); c < to.cols; c++) {
      pd_pixel start = {p.image, (p.channel + c) / repeats, p.y, p.x};
      const float *run = from->data + pd_pixel_offset(from, start);
      for (size_t i = 0; i < to.rows; i++) pd_row(to, i)[c] = run[i * step];
    }
  }
}

static void write_pixels(const pd_images *to, pd_pixel p, pd_block from) {
  float *first = to->data + pd_pixel_offset(to, p);
  if (fill_their_block(to, p.channel, from.cols)) {
    memcpy(first, from.data, from.rows * BLOCK * sizeof *first);
  } else if (to->layout == PD_PLANAR) {
    pd_avx2_transpose((pd_block){first, from.cols, from.rows, pd_area(to->size)}, from);
  } else {
    for (size_t c = 0; c < from.cols; c++, p.channel++) {
      float *run = to->data + pd_pixel_offset(to, p);
      for (size_t i = 0; i < from.rows; i++) run[i * BLOCK] = pd_row(from, i)[c];
    }
  }
}

// What some windows cover along one axis: `before` places of padding, `inside` of the image from
// `first` on, and padding again up to `length`.
typedef struct {
  size_t before, first, inside, length;
} cover;

static cover cover_of(pd_axis axis, size_t image_length, size_t window, size_t windows) {
  size_t length = pd_covered(axis, windows), start = window * axis.stride;
  pd_range inside =
      pd_clipped_window((pd_axis){length, axis.stride, axis.padding, 1}, image_length, window);
  size_t before = pd_min(axis.padding - pd_min(axis.padding, start), length);
  return (cover){before, inside.first, inside.end - inside.first, length};
}

// One block of one image. `p` names those.
static void stage_plane(float *to, const pd_patching *patching, pd_pixel p, cover down,
                        cover across, const pd_staging *s) {
  size_t step = s->pixel_step, row_step = across.length * step, count = pd_min(s->count, step);
  float *end = to + down.length * row_step, *filled = to;
  if (count < step || across.inside == 0) {
    fill(to, down.length * row_step, s->filler);
    filled = end;
  }
  bool one_run = across.inside == across.length && across.length == patching->in.size.width;
  size_t rows_at_once = one_run ? down.inside : 1;
  // Windows that are one tap high pass over the rows between them.
  size_t skip = patching->slide.y.taps == 1 && down.before == 0 && !one_run
                    ? patching->slide.y.stride
                    : rows_at_once;
  for (size_t i = 0; i < down.inside && across.inside > 0; i += skip) {
    float *row = to + (down.before + i) * row_step + across.before * step;
    if (filled < row) fill(filled, (size_t)(row - filled), s->filler);
    pd_block pixels = {row, rows_at_once * across.inside, count, step};
    read_pixels(pixels, &patching->in, (pd_pixel){p.image, p.channel, down.first + i, across.first},
                s->repeats);
    if (filled < end) filled = row + pixels.rows * step;
  }
  fill(filled, (size_t)(end - filled), s->filler);
}

pd_patch_source pd_stage_patch(float *buffer, const pd_patching *patching, pd_patch patch,
                               const pd_staging *channels) {
  const pd_images *in = &patching->in;
  cover down = cover_of(patching->slide.y, in->size.height, patch.y, patch.rows);
  cover across = cover_of(patching->slide.x, in->size.width, patch.x, patch.cols);
  if (down.inside == down.length && across.inside == across.length && channels->repeats == 1 &&
      channels->pixel_step == BLOCK && fill_their_block(in, channels->first, channels->count)) {
    pd_pixel corner = {patch.image, channels->first, down.first, across.first};
    return (pd_patch_source){in->data + pd_pixel_offset(in, corner), in->stride,
                             pd_area(in->size) * BLOCK, in->size.width * BLOCK, BLOCK};
  }
  size_t row_step = across.length * channels->pixel_step, image_step = down.length * row_step;
  float *plane = buffer;
  for (size_t c = 0; c < channels->count; c += channels->pixel_step) {
    for (size_t n = 0; n < patch.images; n++, plane += image_step) {
      pd_pixel p = {.image = patch.image + n, .channel = channels->first + c};
      stage_plane(plane, patching, p, down, across, channels);
    }
  }
  return (pd_patch_source){buffer, image_step, patch.images * image_step, row_step,
                           channels->pixel_step};
}

pd_patch_source pd_sample_patch(float *buffer, const pd_conv_args *conv, pd_patch patch,
                                pd_range channels) {
  const pd_images *in = &conv->in;
  const size_t width = conv->out.images.size.width, across = conv->shape.slide.x.stride * BLOCK;
  const size_t down = conv->shape.slide.y.stride * in->size.width * BLOCK;
  float *to = buffer;
  for (size_t c = channels.first; c < channels.end; c += BLOCK) {
    size_t next_block = c + BLOCK < channels.end ? pd_area(in->size) * BLOCK : 0;
    for (size_t n = patch.image; n < patch.image + patch.images; n++) {
      const float *plane = pd_plane(in, n, c);
      for (size_t i = 0, y = patch.x / width, x = patch.x % width; i < patch.cols;
           i++, to += BLOCK) {
        const float *pixel = plane + y * down + x * across;
        __builtin_prefetch(pixel + next_block);
        for (size_t lane = 0; lane < BLOCK; lane += LANES) v_store(to + lane, v_load(pixel + lane));
        if (++x < width) continue;
        x = 0;
        y++;
      }
    }
  }
  size_t image_step = patch.cols * BLOCK;
  return (pd_patch_source){buffer, image_step, patch.images * image_step, image_step, BLOCK};
}

pd_patch_source pd_clear_patch(float *buffer, const pd_slide *slide, pd_patch patch,
                               size_t pixel_step) {
  size_t row_step = pd_covered(slide->x, patch.cols) * pixel_step;
  size_t image_step = pd_covered(slide->y, patch.rows) * row_step;
  memset(buffer, 0, patch.images * image_step * sizeof *buffer);
  return (pd_patch_source){buffer, image_step, patch.images * image_step, row_step, pixel_step};
}

static void add_run(float *to, const float *from, size_t count) {
  size_t i = 0;
  for (; i + LANES <= count; i += LANES) v_store(to + i, v_add(v_load(to + i), v_load(from + i)));
  if (i == count) return;
  vec_part rest = v_part(count - i);
  v_store_part(to + i, v_add(v_load_part(to + i, rest), v_load_part(from + i, rest)), rest);
}

void pd_add_patch(const pd_patching *patching, pd_patch patch, pd_range channels,
                  const pd_patch_source *staged, float *spare) {
  const pd_images *in = &patching->in;
  cover down = cover_of(patching->slide.y, in->size.height, patch.y, patch.rows);
  cover across = cover_of(patching->slide.x, in->size.width, patch.x, patch.cols);
  if (down.inside == 0 || across.inside == 0) return;
  size_t count = channels.end - channels.first, pixels = down.inside * across.inside;
  // Rows that follow each other without a gap go together.
  size_t read = across.inside == across.length ? down.inside : 1;
  size_t written = across.inside == in->size.width ? down.inside : 1;
  for (size_t n = 0; n < patch.images; n++) {
    float *corner = staged->data + n * staged->image_step + down.before * staged->row_step +
                    across.before * staged->pixel_step;
    for (size_t i = 0; i < down.inside; i += read) {
      pd_block from = {corner + i * staged->row_step, read * across.inside, count,
                       staged->pixel_step};
      pd_avx2_transpose((pd_block){spare + i * across.inside, count, from.rows, pixels}, from);
    }
    for (size_t c = 0; c < count; c++) {
      pd_pixel p = {patch.image + n, channels.first + c, down.first, across.first};
      for (size_t i = 0; i < down.inside; i += written, p.y++) {
        add_run(in->data + pd_pixel_offset(in, p), spare + c * pixels + i * across.inside,
                written * across.inside);
      }
    }
  }
}

pd_block pd_patch_memory(const pd_images *images, const pd_slide *slide, pd_patch patch,
                         pd_range channels) {
  cover down = cover_of(slide->y, images->size.height, patch.y, patch.rows);
  cover across = cover_of(slide->x, images->size.width, patch.x, patch.cols);
  if (down.inside == 0 || across.inside == 0) return (pd_block){0};
  size_t step = pd_pixel_step(images), first = channels.first / step * step;
  size_t pixels = (down.inside - 1) * images->size.width + across.inside;
  pd_pixel corner = {patch.image, first, down.first, across.first};
  return (pd_block){images->data + pd_pixel_offset(images, corner),
                    pd_div_up(channels.end - first, step), pixels * step,
                    pd_area(images->size) * step};
}

// Reads or writes each block of each image.
static void move_target(float *data, const pd_images *images, pd_patch patch, pd_range channels,
                        bool reads) {
  size_t pixels = patch.rows * patch.cols;
  for (size_t c = channels.first; c < channels.end; c += BLOCK) {
    for (size_t n = 0; n < patch.images; n++, data += pixels * BLOCK) {
      pd_block block = {data, pixels, pd_min(BLOCK, channels.end - c), BLOCK};
      pd_pixel p = {patch.image + n, c, patch.y, patch.x};
      if (!reads) {
        write_pixels(images, p, block);
        continue;
      }
      if (block.cols < BLOCK) fill(data, pixels * BLOCK, 0);
      read_pixels(block, images, p, 1);
    }
  }
}

pd_patch_target pd_open_target(float *buffer, const pd_images *out, float *addend, pd_patch patch,
                               pd_range channels, size_t lanes) {
  if (out->layout == PD_BLOCKED && patch.images == 1 && channels.first % BLOCK == 0 &&
      (channels.end % lanes == 0 || channels.end == out->channels)) {
    size_t at = pd_pixel_offset(out, (pd_pixel){patch.image, channels.first, patch.y, patch.x});
    return (pd_patch_target){out->data + at, addend ? addend + at : NULL,
                             pd_area(out->size) * BLOCK, true};
  }
  pd_images addends = *out;
  addends.data = addend;
  if (addend) move_target(buffer, &addends, patch, channels, true);
  return (pd_patch_target){buffer, addend ? buffer : NULL, pd_patch_windows(patch) * BLOCK, false};
}

void pd_close_target(const pd_patch_target *target, const pd_images *out, pd_patch patch,
                     pd_range channels) {
  if (!target->in_place) move_target(target->data, out, patch, channels, false);
}
