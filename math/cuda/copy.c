// Copies to, from and within the device.
#include <limits.h>
#include <string.h>

#include "math/cuda/entries.h"

// Uploads start on a cache line. CUDA's two-dimensional copy refuses a pitch that is no int.
enum { STAGE_ALIGNMENT = 64, LONGEST_PITCH = INT_MAX };

static pd_copy_args part_of(const pd_copy_args *c, pd_window part) {
  return (pd_copy_args){(char *)c->to + part.row * c->to_pitch + part.col,
                        (const char *)c->from + part.row * c->from_pitch + part.col,
                        part.rows,
                        part.cols,
                        c->to_pitch,
                        c->from_pitch};
}

static paddle_error queue_copy(const pd_copy_args *c) {
  if (c->rows > 1 && c->to_pitch <= LONGEST_PITCH && c->from_pitch <= LONGEST_PITCH) {
    return PD_CUDA(cudaMemcpy2DAsync, c->to, c->to_pitch, c->from, c->from_pitch, c->row_bytes,
                   c->rows, cudaMemcpyDefault, PD_STREAM);
  }
  for (size_t i = 0; i < c->rows; i++) {
    pd_copy_args row = part_of(c, (pd_window){i, 1, 0, c->row_bytes});
    PD_TRY(PD_CUDA(cudaMemcpyAsync, row.to, row.from, row.row_bytes, cudaMemcpyDefault, PD_STREAM));
  }
  return kPD_NO_ERROR;
}

// Waits only if the device is a whole stage behind.
static paddle_error reserve_stage(char **place, size_t bytes) {
  pd_stage *stage = &pd_cuda.stages[pd_cuda.stage];
  if (pd_cuda.stage_used + bytes > PD_STAGE_BYTES) {
    pd_stage *other = &pd_cuda.stages[!pd_cuda.stage];
    PD_TRY(PD_CUDA(cudaEventRecord, stage->drained, PD_STREAM));
    if (other->in_flight) PD_TRY(PD_CUDA(cudaEventSynchronize, other->drained));
    stage->in_flight = true;
    stage = other;
    pd_cuda.stage = !pd_cuda.stage;
    pd_cuda.stage_used = 0;
  }
  *place = stage->bytes + pd_cuda.stage_used;
  pd_cuda.stage_used += pd_round_up(bytes, STAGE_ALIGNMENT);
  return kPD_NO_ERROR;
}

static paddle_error upload_part(pd_copy_args part) {
  char *staged = NULL;
  PD_TRY(reserve_stage(&staged, part.rows * part.row_bytes));
  for (size_t i = 0; i < part.rows; i++) {
    memcpy(staged + i * part.row_bytes, (const char *)part.from + i * part.from_pitch,
           part.row_bytes);
  }
  part.from = staged;
  part.from_pitch = part.row_bytes;
  return queue_copy(&part);
}

// Straight from the caller's array, CUDA would be free either to wait or, if the array is pinned,
// to read it after this call has returned.
static paddle_error upload(const pd_copy_args *c) {
  size_t width = pd_min(c->row_bytes, PD_STAGE_BYTES), height = PD_STAGE_BYTES / width;
  for (size_t row = 0; row < c->rows; row += height) {
    for (size_t col = 0; col < c->row_bytes; col += width) {
      pd_window part = {row, pd_min(height, c->rows - row), col, pd_min(width, c->row_bytes - col)};
      PD_TRY(upload_part(part_of(c, part)));
    }
  }
  return kPD_NO_ERROR;
}

// CUDA's copies may not overlap.
static paddle_error move_run(void *to, const void *from, size_t bytes) {
  void *between = NULL;
  PD_TRY(pd_cuda_take_memory(&between, bytes));
  paddle_error error = queue_copy(&(pd_copy_args){between, from, 1, bytes, bytes, bytes});
  if (!error) error = queue_copy(&(pd_copy_args){to, between, 1, bytes, bytes, bytes});
  pd_cuda_return_memory(between);
  return error;
}

static bool overlaps_itself(const pd_copy_args *c) {
  uintptr_t to = (uintptr_t)c->to, from = (uintptr_t)c->from;
  return (to > from ? to - from : from - to) < c->row_bytes;
}

static paddle_error copy_on_device(const pd_copy_args *c) {
  if (c->rows == 1)
    return overlaps_itself(c) ? move_run(c->to, c->from, c->row_bytes) : queue_copy(c);
  // Within a device, CUDA's two-dimensional copy may refuse any pitch that it did not choose.
  size_t words = c->rows * pd_div_up(c->row_bytes, sizeof(int));
  return PD_LAUNCH(pd_kernel_copy_rows, pd_blocks_for_threads(words), c);
}

static paddle_error copy(const pd_copy_args *c) {
  enum cudaMemoryType to, from;
  PD_TRY(pd_cuda_locate(&to, c->to));
  PD_TRY(pd_cuda_locate(&from, c->from));
  if (to == cudaMemoryTypeDevice && !pd_is_on_device(from)) return upload(c);
  paddle_error error =
      pd_is_on_device(to) && pd_is_on_device(from) ? copy_on_device(c) : queue_copy(c);
  if (to == cudaMemoryTypeDevice && from == cudaMemoryTypeDevice) return error;
  // The host may use or free any other memory, managed memory included, as soon as this returns,
  // even with an error.
  if (!error) error = pd_cuda_wait();
  if (error && cudaStreamSynchronize(PD_STREAM) != cudaSuccess) (void)cudaGetLastError();
  return error;
}

paddle_error pd_cuda_copy(const pd_copy_args *args) {
  if (args->rows == 0 || args->row_bytes == 0) return kPD_NO_ERROR;
  PD_RETURN_EXCLUSIVE(copy(args));
}

paddle_error pd_cuda_cast(const pd_cast_args *args) {
  return PD_LAUNCH(pd_kernel_cast, pd_blocks_for_threads(args->count), args);
}
