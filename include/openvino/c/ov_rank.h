/* A rank that may be known only in part. */
#ifndef PADDLE_CAPI_OV_RANK_H
#define PADDLE_CAPI_OV_RANK_H

#include "ov_dimension.h"

typedef ov_dimension_t ov_rank_t;

/**
 * The same as ov_dimension_is_dynamic.
 * Ownership: unchanged. Errors: none. Threads: any.
 */
OPENVINO_C_API(bool) ov_rank_is_dynamic(const ov_rank_t rank);

#endif
