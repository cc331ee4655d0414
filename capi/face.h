// What the small libraries over the main one share. They call only exported functions.
#ifndef PD_CAPI_FACE_H
#define PD_CAPI_FACE_H

#include <inttypes.h>
#include <paddle/capi.h>
#include <stddef.h>

// Sets the message and yields `code`.
#define FACE_FAIL(code, ...) (paddle_set_last_error(__VA_ARGS__), (code))
#define FACE_OUT_OF_MEMORY(code) FACE_FAIL(code, "out of memory")

// Passes a failure on. It serves every kind of status in which success is 0.
#define FACE_TRY(call)              \
  do {                              \
    int tried_ = (call);            \
    if (tried_ != 0) return tried_; \
  } while (0)

// Puts "context: " before the message.
static inline void face_add_context(const char *context) {
  paddle_set_last_error("%s: %s", context, paddle_last_error());
}

static inline paddle_error face_report(const char *function, paddle_error error) {
  if (error) face_add_context(function);
  return error;
}

// For public functions: puts the function's name before a failure's message.
#define FACE_REPORT(call) face_report(__func__, (call))

#define FACE_REQUIRE(pointer) \
  if (!(pointer)) return FACE_FAIL(kPD_NULLPTR, #pointer " is NULL")

static inline paddle_error face_check_rank(uint64_t rank) {
  if (rank <= PADDLE_TENSOR_MAX_RANK) return kPD_NO_ERROR;
  return FACE_FAIL(kPD_OUT_OF_RANGE, "rank %" PRIu64 " is past the limit of %d", rank,
                   PADDLE_TENSOR_MAX_RANK);
}

// The product of the dims. It is small enough to be multiplied by any element's size.
static inline paddle_error face_count_values(size_t *count, const int64_t *dims, size_t rank) {
  enum { LARGEST_ELEMENT = 32 };
  size_t product = 1;
  bool overflowed = false, empty = false;
  for (size_t i = 0; i < rank; i++) {
    if (dims[i] < 0) {
      return FACE_FAIL(kPD_OUT_OF_RANGE, "dimension %zu is negative: %" PRId64, i, dims[i]);
    }
    // As in paddle_tensor, a dim of 0 does not hide others that overflow.
    empty |= dims[i] == 0;
    overflowed |= __builtin_mul_overflow(product, dims[i] + (dims[i] == 0), &product);
  }
  if (overflowed || product > PTRDIFF_MAX / LARGEST_ELEMENT) {
    return FACE_FAIL(kPD_OUT_OF_RANGE, "the dimensions make too many values to address");
  }
  *count = empty ? 0 : product;
  return kPD_NO_ERROR;
}

// Accepts NULL, and then leaves the message alone.
static inline void face_drop_tensor(paddle_tensor tensor) {
  if (tensor) paddle_tensor_destroy(tensor);
}

// The same for a vector or matrix.
static inline void face_drop_array(void *array) {
  if (array) paddle_matrix_destroy(array);
}

// Ends a call that makes a tensor: gives it, or destroys it if `error` is set.
static inline paddle_tensor face_tensor_unless(paddle_error error, paddle_tensor tensor) {
  if (!error) return tensor;
  face_drop_tensor(tensor);
  return NULL;
}

// A new handle to the storage of `source`. NULL on failure.
static inline paddle_tensor face_share(paddle_tensor source) {
  paddle_tensor view = paddle_tensor_create_none();
  return view ? face_tensor_unless(paddle_tensor_share(view, source), view) : NULL;
}

// The same with other dims, which fit in that storage.
static inline paddle_tensor face_view_as(paddle_tensor source, const int64_t *dims, size_t rank) {
  paddle_tensor view = face_share(source);
  return view ? face_tensor_unless(paddle_tensor_resize(view, dims, rank), view) : NULL;
}

// Neither face has strides, so each needs values with no gaps. `place` may be NULL.
static inline paddle_error face_require_plain_values(paddle_tensor tensor, paddle_place *place) {
  paddle_place found = kPD_PLACE_UNDEFINED;
  bool contiguous = false;
  FACE_TRY(paddle_tensor_get_place(tensor, &found, NULL));
  FACE_TRY(paddle_tensor_is_contiguous(tensor, &contiguous));
  if (found == kPD_PLACE_UNDEFINED) return FACE_FAIL(kPD_NULLPTR, "the tensor has no storage");
  if (place) *place = found;
  if (contiguous) return kPD_NO_ERROR;
  return FACE_FAIL(kPD_NOT_SUPPORTED,
                   "the tensor is not contiguous; paddle_tensor_make_contiguous gives one that is");
}

#endif
