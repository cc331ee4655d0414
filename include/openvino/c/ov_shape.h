/* Static shapes. The ov rules are in ov_common.h. */
#ifndef PADDLE_CAPI_OV_SHAPE_H
#define PADDLE_CAPI_OV_SHAPE_H

#include "ov_common.h"

/** It may also be filled by hand: no call keeps the dims of a shape that it takes by value. */
typedef struct {
  int64_t rank;
  int64_t *dims;
} ov_shape_t;

/**
 * A shape with a copy of `dims`, or with zeros if that is NULL.
 * Ownership: the caller calls ov_shape_free. What `shape` held before is not freed.
 * Errors: INVALID_C_PARAM for a rank below 1 or a negative dimension; GENERAL_ERROR without memory.
 * Threads: any.
 */
OPENVINO_C_API(ov_status_e)
ov_shape_create(const int64_t rank, const int64_t *dims, ov_shape_t *shape);

/**
 * Frees the dims of a shape that an ov_ function made, and leaves rank 0, so it may be repeated.
 * Ownership: the struct stays the caller's. Errors: INVALID_C_PARAM. Threads: writes.
 */
OPENVINO_C_API(ov_status_e) ov_shape_free(ov_shape_t *shape);

#endif
