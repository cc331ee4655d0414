/* What describes a tensor. The calls are in tensor.h. */
#ifndef PADDLE_CAPI_TENSOR_TYPES_H
#define PADDLE_CAPI_TENSOR_TYPES_H

#include <stdbool.h>
#include <stdint.h>

#include "config.h"

#ifdef __cplusplus
extern "C" {
#endif

/** Dims, strides, a type, a layout label and LoD, over storage on one place. */
typedef void *paddle_tensor;

#define PADDLE_TENSOR_MAX_RANK 64

typedef enum {
  kPD_DTYPE_BOOL = 1, /* one byte */
  kPD_DTYPE_INT8 = 2,
  kPD_DTYPE_UINT8 = 3,
  kPD_DTYPE_INT16 = 4,
  kPD_DTYPE_UINT16 = 5,
  kPD_DTYPE_INT32 = 6,
  kPD_DTYPE_UINT32 = 7,
  kPD_DTYPE_INT64 = 8,
  kPD_DTYPE_UINT64 = 9,
  kPD_DTYPE_FLOAT16 = 10,
  kPD_DTYPE_BFLOAT16 = 11,
  kPD_DTYPE_FLOAT32 = 12,
  kPD_DTYPE_FLOAT64 = 13,
  kPD_DTYPE_COMPLEX64 = 14, /* two float32: real, imaginary */
  kPD_DTYPE_COMPLEX128 = 15
} paddle_dtype;

/** The type of paddle_real. */
#define kPD_DTYPE_REAL (sizeof(paddle_real) == 8 ? kPD_DTYPE_FLOAT64 : kPD_DTYPE_FLOAT32)

/** Only a label: no call reorders dims by it. */
typedef enum {
  kPD_LAYOUT_NCHW = 0,
  kPD_LAYOUT_NHWC = 1,
  kPD_LAYOUT_NCDHW = 2,
  kPD_LAYOUT_NDHWC = 3,
  kPD_LAYOUT_ANY = 4
} paddle_layout;

typedef enum {
  kPD_PLACE_UNDEFINED = 0, /* not stated; each call says what that means */
  kPD_PLACE_CPU = 1,
  kPD_PLACE_GPU = 2 /* the one that paddle_init's gpu_id names */
} paddle_place;

/** Gets the pointer that was wrapped. It may call the library. */
typedef void (*paddle_deleter)(void *data, void *context);

/** For paddle_tensor_from_blob. Zero is the default of every member. */
typedef struct {
  const int64_t *strides; /* one per dim, in values, of any sign; NULL is row-major */
  paddle_layout layout;
  paddle_place place;     /* inferred if undefined: device memory is GPU, and all else CPU */
  paddle_deleter deleter; /* NULL: the caller frees the memory, after its last use */
  void *context;          /* for the deleter */
  bool read_only;
  bool trust_place; /* takes kPD_PLACE_CPU as it is, without asking about the pointer */
  uint64_t reserved[2];
} paddle_blob_options;

/**
 * The bytes in one value; 0 for a number that is no type.
 * Ownership: none. Errors: none. Threads: any.
 */
PD_API uint64_t paddle_dtype_size(paddle_dtype dtype);

/**
 * A name such as "float32"; "" for a number that is no type.
 * Ownership: a static string. Errors: none. Threads: any.
 */
PD_API const char *paddle_dtype_name(paddle_dtype dtype);

#ifdef __cplusplus
}
#endif

#endif
