/* Shapes that may be known only in part. The ov rules are in ov_common.h. */
#ifndef PADDLE_CAPI_OV_PARTIAL_SHAPE_H
#define PADDLE_CAPI_OV_PARTIAL_SHAPE_H

#include "ov_common.h"
#include "ov_dimension.h"
#include "ov_layout.h"
#include "ov_rank.h"
#include "ov_shape.h"

/** With a dynamic rank, `dims` is not read. */
typedef struct ov_partial_shape {
  ov_rank_t rank;
  ov_dimension_t *dims;
} ov_partial_shape_t;

/**
 * A partial shape with a copy of `dims`.
 * Ownership: the caller calls ov_partial_shape_free.
 * Errors: INVALID_C_PARAM for a rank below 1, a bound below -1, or a min above its max;
 *   GENERAL_ERROR without memory.
 * Threads: any.
 */
OPENVINO_C_API(ov_status_e)
ov_partial_shape_create(const int64_t rank, const ov_dimension_t *dims,
                        ov_partial_shape_t *partial_shape);

/**
 * The same with a rank that may be dynamic, and `dims` may then be NULL.
 * Ownership, errors and threads: those of ov_partial_shape_create.
 */
OPENVINO_C_API(ov_status_e)
ov_partial_shape_create_dynamic(const ov_rank_t rank, const ov_dimension_t *dims,
                                ov_partial_shape_t *partial_shape);

/**
 * A partial shape of known dimensions.
 * Ownership: the caller calls ov_partial_shape_free.
 * Errors: INVALID_C_PARAM for a negative rank or a dimension below 1; GENERAL_ERROR without memory.
 * Threads: any.
 */
OPENVINO_C_API(ov_status_e)
ov_partial_shape_create_static(const int64_t rank, const int64_t *dims,
                               ov_partial_shape_t *partial_shape);

/**
 * Frees the dims and leaves an unknown rank, so it may be repeated. NULL is accepted.
 * Ownership: the struct stays the caller's. Errors: none. Threads: writes.
 */
OPENVINO_C_API(void) ov_partial_shape_free(ov_partial_shape_t *partial_shape);

/**
 * The static shape of a partial shape that is not dynamic.
 * Ownership: the caller calls ov_shape_free.
 * Errors: INVALID_C_PARAM; PARAMETER_MISMATCH if it is dynamic; GENERAL_ERROR without memory.
 * Threads: any.
 */
OPENVINO_C_API(ov_status_e)
ov_partial_shape_to_shape(const ov_partial_shape_t partial_shape, ov_shape_t *shape);

/**
 * The partial shape of a shape, in which -1 stands for an unknown dimension.
 * Ownership, errors and threads: those of ov_partial_shape_create.
 */
OPENVINO_C_API(ov_status_e)
ov_shape_to_partial_shape(const ov_shape_t shape, ov_partial_shape_t *partial_shape);

/**
 * Whether the rank or a dimension is dynamic. NULL dims count as unknown.
 * Ownership: unchanged. Errors: none. Threads: any.
 */
OPENVINO_C_API(bool) ov_partial_shape_is_dynamic(const ov_partial_shape_t partial_shape);

/**
 * Text such as "{1,?,2..5}", or "?" for a dynamic rank or NULL dims.
 * Ownership: a new string, for ov_free. Errors: NULL without memory. Threads: any.
 */
OPENVINO_C_API(const char *) ov_partial_shape_to_string(const ov_partial_shape_t partial_shape);

#endif
