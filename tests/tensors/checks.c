#include "tests/tensors/checks.h"

#include <stdlib.h>
#include <string.h>

paddle_place place_under_test(void) { return test_use_gpu() ? kPD_PLACE_GPU : kPD_PLACE_CPU; }

static void *allocated(size_t count, size_t size) {
  void *block = calloc(count + 1, size);
  if (!block) abort();
  return block;
}

paddle_tensor counting_tensor(const int64_t *dims, size_t rank, paddle_dtype dtype) {
  paddle_tensor made = paddle_tensor_create(dims, rank, dtype, place_under_test());
  uint64_t count = 0;
  CHECK_OK(paddle_tensor_get_size(made, &count));
  double *values = allocated(count, sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = (double)(i + 1);
  paddle_tensor source = paddle_tensor_from_blob(values, dims, rank, kPD_DTYPE_FLOAT64, NULL);
  CHECK_OK(paddle_tensor_copy(made, source));
  DESTROY_TENSORS(source);
  free(values);
  return made;
}

paddle_tensor blob_over(paddle_tensor owner, size_t offset, const int64_t *dims, size_t rank,
                        paddle_blob_options options) {
  return paddle_tensor_from_blob((char *)address_of(owner) + offset, dims, rank, dtype_of(owner),
                                 &options);
}

void count_deletion(void *data, void *count) {
  (void)data;
  ++*(int *)count;
}

paddle_error set_levels(paddle_tensor tensor, const uint64_t *outer, size_t outer_size,
                        const uint64_t *inner, size_t inner_size) {
  return paddle_tensor_set_lod(tensor, (const uint64_t *[]){outer, inner},
                               (uint64_t[]){outer_size, inner_size}, inner ? 2 : 1);
}

bool has_dims(paddle_tensor tensor, const int64_t *dims, size_t rank) {
  const int64_t *got = NULL;
  uint64_t got_rank = 0;
  return !paddle_tensor_get_shape(tensor, &got, &got_rank) && got_rank == rank &&
         (rank == 0 || memcmp(got, dims, rank * sizeof *dims) == 0);
}

bool holds(paddle_tensor tensor, const double *values, size_t count) {
  paddle_tensor wide = paddle_tensor_create_none();
  double *got = allocated(count, sizeof *got);
  uint64_t size = 0;
  bool same = !paddle_tensor_cast(wide, tensor, kPD_DTYPE_FLOAT64) &&
              !paddle_tensor_get_size(wide, &size) && size == count &&
              !paddle_tensor_get_value(wide, got);
  for (size_t i = 0; same && i < count; i++) same = got[i] == values[i];
  free(got);
  DESTROY_TENSORS(wide);
  return same;
}

bool has_lod(paddle_tensor tensor, uint64_t level, const uint64_t *offsets, size_t size) {
  const uint64_t *got = NULL;
  uint64_t got_size = 0;
  return !paddle_tensor_get_lod(tensor, level, &got, &got_size) && got_size == size &&
         memcmp(got, offsets, size * sizeof *got) == 0;
}

#define RETURN_ANSWER(type, query)  \
  type answer = 0;                  \
  CHECK_OK(query(tensor, &answer)); \
  return answer

const char *address_of(paddle_tensor tensor) {
  RETURN_ANSWER(const void *, paddle_tensor_get_const_buffer);
}
paddle_dtype dtype_of(paddle_tensor tensor) {
  RETURN_ANSWER(paddle_dtype, paddle_tensor_get_dtype);
}
paddle_layout layout_of(paddle_tensor tensor) {
  RETURN_ANSWER(paddle_layout, paddle_tensor_get_layout);
}
uint64_t levels_of(paddle_tensor tensor) { RETURN_ANSWER(uint64_t, paddle_tensor_get_lod_levels); }
bool is_contiguous(paddle_tensor tensor) { RETURN_ANSWER(bool, paddle_tensor_is_contiguous); }
bool is_read_only(paddle_tensor tensor) { RETURN_ANSWER(bool, paddle_tensor_is_read_only); }

paddle_place place_of(paddle_tensor tensor) {
  paddle_place place = kPD_PLACE_UNDEFINED;
  CHECK_OK(paddle_tensor_get_place(tensor, &place, NULL));
  return place;
}

void destroy_tensors(const paddle_tensor *tensors, size_t count) {
  for (size_t i = 0; i < count; i++) CHECK_OK(paddle_tensor_destroy(tensors[i]));
}
