#include "capi/ov/shape.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

ov_status_e pd_ov_shape_make(ov_shape_t *shape, int64_t rank, const int64_t *dims) {
  int64_t *copy = NULL;
  if (rank > 0) {
    copy = calloc((size_t)rank, sizeof *copy);
    if (!copy) return FACE_OUT_OF_MEMORY(GENERAL_ERROR);
    if (dims) memcpy(copy, dims, (size_t)rank * sizeof *copy);
  }
  *shape = (ov_shape_t){rank, copy};
  return OK;
}

void pd_ov_explain_dimension(int64_t index, int64_t value, int64_t least) {
  paddle_set_last_error("dimension %" PRId64 " is %" PRId64 ", and the least is %" PRId64, index,
                        value, least);
}

ov_status_e pd_ov_check_rank(int64_t rank, int64_t least) {
  if (rank >= least) return OK;
  return FACE_FAIL(INVALID_C_PARAM, "the rank is %" PRId64 ", and the least is %" PRId64, rank,
                   least);
}

ov_status_e ov_shape_create(const int64_t rank, const int64_t *dims, ov_shape_t *shape) {
  OV_REQUIRE(shape);
  OV_ENSURE(pd_ov_check_rank(rank, 1));
  if (dims) OV_ENSURE(pd_ov_check_dims(dims, rank, 0));
  return OV_REPORT(pd_ov_shape_make(shape, rank, dims));
}

ov_status_e ov_shape_free(ov_shape_t *shape) {
  OV_REQUIRE(shape);
  free(shape->dims);
  *shape = (ov_shape_t){0, NULL};
  return OK;
}
