// Small tensors to try things on, and assertions about them.
#ifndef PD_TESTS_TENSORS_CHECKS_H
#define PD_TESTS_TENSORS_CHECKS_H

#include "tests/handles/checks.h"

// Each is two arguments: an array and its length.
#define LIST_OF(type, ...) \
  (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type)
#define DIMS(...) LIST_OF(int64_t, __VA_ARGS__)
#define OFFSETS(...) LIST_OF(uint64_t, __VA_ARGS__)

#define CHECK_DIMS(tensor, ...) CHECK(has_dims(tensor, DIMS(__VA_ARGS__)))
#define CHECK_HOLDS(tensor, ...) CHECK(holds(tensor, LIST_OF(double, __VA_ARGS__)))
#define CHECK_LOD(tensor, level, ...) CHECK(has_lod(tensor, level, OFFSETS(__VA_ARGS__)))

#define DESTROY_TENSORS(...) destroy_tensors(LIST_OF(paddle_tensor, __VA_ARGS__))

paddle_place place_under_test(void);

// Holds 1, 2, 3... on the place under test.
paddle_tensor counting_tensor(const int64_t *dims, size_t rank, paddle_dtype dtype);

// A blob over the values of `owner`, from `offset` bytes on, so that it is on the same place.
paddle_tensor blob_over(paddle_tensor owner, size_t offset, const int64_t *dims, size_t rank,
                        paddle_blob_options options);

// A deleter whose context is an int.
void count_deletion(void *data, void *count);

// One level, or two if `inner` is not NULL.
paddle_error set_levels(paddle_tensor tensor, const uint64_t *outer, size_t outer_size,
                        const uint64_t *inner, size_t inner_size);

bool has_dims(paddle_tensor tensor, const int64_t *dims, size_t rank);
// In row-major order. Not for a complex tensor.
bool holds(paddle_tensor tensor, const double *values, size_t count);
bool has_lod(paddle_tensor tensor, uint64_t level, const uint64_t *offsets, size_t size);

const char *address_of(paddle_tensor tensor);
paddle_dtype dtype_of(paddle_tensor tensor);
paddle_layout layout_of(paddle_tensor tensor);
paddle_place place_of(paddle_tensor tensor);
uint64_t levels_of(paddle_tensor tensor);
bool is_contiguous(paddle_tensor tensor);
bool is_read_only(paddle_tensor tensor);

void destroy_tensors(const paddle_tensor *tensors, size_t count);

#endif
