#include <inttypes.h>
#include <openvino/c/ov_partial_shape.h>
#include <stdlib.h>
#include <string.h>

#include "capi/ov/shape.h"

enum { UNKNOWN = -1 };

bool ov_dimension_is_dynamic(const ov_dimension_t dim) {
  return dim.min != dim.max || dim.max <= 0;
}

bool ov_rank_is_dynamic(const ov_rank_t rank) { return ov_dimension_is_dynamic(rank); }

static ov_status_e check_bounds(ov_dimension_t bounds) {
  if (bounds.min >= UNKNOWN && bounds.min <= bounds.max) return OK;
  return FACE_FAIL(INVALID_C_PARAM, "{%" PRId64 ", %" PRId64 "} are no bounds: -1 <= min <= max",
                   bounds.min, bounds.max);
}

// The caller fills the dims.
static ov_status_e allocate(ov_partial_shape_t *made, int64_t rank) {
  ov_dimension_t *dims = rank > 0 ? calloc((size_t)rank, sizeof *dims) : NULL;
  if (rank > 0 && !dims) return FACE_OUT_OF_MEMORY(GENERAL_ERROR);
  *made = (ov_partial_shape_t){{rank, rank}, dims};
  return OK;
}

static ov_status_e make_from_bounds(ov_partial_shape_t *made, int64_t rank,
                                    const ov_dimension_t *dims) {
  FACE_TRY(pd_ov_check_rank(rank, 1));
  for (int64_t i = 0; i < rank; i++) FACE_TRY(check_bounds(dims[i]));
  FACE_TRY(allocate(made, rank));
  for (int64_t i = 0; i < rank; i++) made->dims[i] = dims[i];
  return OK;
}

static ov_status_e make_from_sizes(ov_partial_shape_t *made, int64_t rank, const int64_t *dims,
                                   int64_t least_size) {
  FACE_TRY(pd_ov_check_dims(dims, rank, least_size));
  FACE_TRY(allocate(made, rank));
  for (int64_t i = 0; i < rank; i++) made->dims[i] = (ov_dimension_t){dims[i], dims[i]};
  return OK;
}

ov_status_e ov_partial_shape_create(const int64_t rank, const ov_dimension_t *dims,
                                    ov_partial_shape_t *partial_shape) {
  OV_REQUIRE(dims);
  OV_REQUIRE(partial_shape);
  return OV_REPORT(make_from_bounds(partial_shape, rank, dims));
}

ov_status_e ov_partial_shape_create_dynamic(const ov_rank_t rank, const ov_dimension_t *dims,
                                            ov_partial_shape_t *partial_shape) {
  OV_REQUIRE(partial_shape);
  OV_ENSURE(check_bounds(rank));
  if (ov_rank_is_dynamic(rank)) {
    *partial_shape = (ov_partial_shape_t){rank, NULL};
    return OK;
  }
  OV_REQUIRE(dims);
  return OV_REPORT(make_from_bounds(partial_shape, rank.max, dims));
}

ov_status_e ov_partial_shape_create_static(const int64_t rank, const int64_t *dims,
                                           ov_partial_shape_t *partial_shape) {
  OV_REQUIRE(dims);
  OV_REQUIRE(partial_shape);
  OV_ENSURE(pd_ov_check_rank(rank, 0));
  return OV_REPORT(make_from_sizes(partial_shape, rank, dims, 1));
}

ov_status_e ov_shape_to_partial_shape(const ov_shape_t shape, ov_partial_shape_t *partial_shape) {
  OV_REQUIRE(partial_shape);
  OV_ENSURE(pd_ov_check_rank(shape.rank, 1));
  OV_REQUIRE(shape.dims);
  return OV_REPORT(make_from_sizes(partial_shape, shape.rank, shape.dims, UNKNOWN));
}

void ov_partial_shape_free(ov_partial_shape_t *partial_shape) {
  if (!partial_shape) return;
  free(partial_shape->dims);
  *partial_shape = (ov_partial_shape_t){{UNKNOWN, UNKNOWN}, NULL};
}

static bool has_dims(ov_partial_shape_t shape) {
  return !ov_rank_is_dynamic(shape.rank) && shape.dims;
}

bool ov_partial_shape_is_dynamic(const ov_partial_shape_t partial_shape) {
  if (!has_dims(partial_shape)) return true;
  for (int64_t i = 0; i < partial_shape.rank.max; i++) {
    if (ov_dimension_is_dynamic(partial_shape.dims[i])) return true;
  }
  return false;
}

ov_status_e ov_partial_shape_to_shape(const ov_partial_shape_t partial_shape, ov_shape_t *shape) {
  OV_REQUIRE(shape);
  if (ov_partial_shape_is_dynamic(partial_shape)) {
    return OV_REPORT(FACE_FAIL(PARAMETER_MISMATCH, "the shape is dynamic"));
  }
  OV_ENSURE(pd_ov_shape_make(shape, partial_shape.rank.max, NULL));
  for (int64_t i = 0; i < shape->rank; i++) shape->dims[i] = partial_shape.dims[i].max;
  return OK;
}

// Two bounds of 19 digits, ".." and a separator.
enum { DIMENSION_TEXT_SIZE = 41 };

// Writes "?", "3", "2..5", "2.." or "..5", and gives the end of the text.
static char *write_dimension(char *text, ov_dimension_t dim) {
  bool unbounded = dim.max == UNKNOWN || dim.max == INT64_MAX;
  int64_t min = dim.min > 0 ? dim.min : 0, max = dim.max > 0 ? dim.max : 0;
  if (unbounded ? min == 0 || min == INT64_MAX : min > max) return stpcpy(text, "?");
  if (unbounded || min < max) {
    if (min > 0) text += sprintf(text, "%" PRId64, min);
    text = stpcpy(text, "..");
  }
  return unbounded ? text : text + sprintf(text, "%" PRId64, max);
}

const char *ov_partial_shape_to_string(const ov_partial_shape_t partial_shape) {
  int64_t rank = has_dims(partial_shape) ? partial_shape.rank.max : 0;
  char *text = calloc((size_t)rank + 1, DIMENSION_TEXT_SIZE), *end = text;
  if (!text) {
    OV_REPORT(FACE_OUT_OF_MEMORY(GENERAL_ERROR));
    return NULL;
  }
  for (int64_t i = 0; i < rank; i++) {
    *end++ = i == 0 ? '{' : ',';
    end = write_dimension(end, partial_shape.dims[i]);
  }
  *end = rank > 0 ? '}' : '?';
  return text;
}
