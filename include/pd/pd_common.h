/*
 * Basic types of the face that follows Paddle Inference's C API.
 *
 * PD RULES (every PD_ function)
 * Ownership: __pd_give marks a result that the caller destroys, __pd_take an argument that the call
 *   ends, and __pd_keep one that stays the caller's and is not referred to afterwards.
 * Errors: a failed call changes nothing, gives NULL, FALSE, 0 or PD_DATA_UNK if it has a result,
 *   and sets paddle_last_error(). A NULL argument fails, but destroy functions accept it.
 * Threads: any number of threads may read an object at once; a call that changes one needs it to
 *   itself. A predictor and its tensors count as one object.
 */
#ifndef PADDLE_CAPI_PD_COMMON_H
#define PADDLE_CAPI_PD_COMMON_H

#include <stdint.h>
#include <stdio.h>

#define PADDLE_CAPI_EXPORT __attribute__((visibility("default")))

#define __pd_give
#define __pd_take
#define __pd_keep

typedef int8_t PD_Bool;
#ifndef TRUE
#define TRUE 1
#endif
#ifndef FALSE
#define FALSE 0
#endif

/* The type has 32 bits whatever the compiler makes of the enum. */
#define PD_ENUM(type)   \
  typedef int32_t type; \
  enum

/* clang-format off */
PD_ENUM(PD_PrecisionType) {
  PD_PRECISION_FLOAT32 = 0,
  PD_PRECISION_INT8 = 1,
  PD_PRECISION_HALF = 2
};

/* Tensors live on the CPU or the GPU; the other places are refused. */
PD_ENUM(PD_PlaceType) {
  PD_PLACE_UNK = -1,
  PD_PLACE_CPU = 0,
  PD_PLACE_GPU = 1,
  PD_PLACE_XPU = 2,
  PD_PLACE_CUSTOM = 3
};

PD_ENUM(PD_DataType) {
  PD_DATA_UNK = -1,
  PD_DATA_FLOAT32 = 0,
  PD_DATA_INT32 = 1,
  PD_DATA_INT64 = 2,
  PD_DATA_UINT8 = 3,
  PD_DATA_INT8 = 4
};
/* clang-format on */

#endif
