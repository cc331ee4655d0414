// The element types: their sizes, and their counterparts in paddle_tensor.
#ifndef PD_CAPI_OV_TYPES_H
#define PD_CAPI_OV_TYPES_H

#include "capi/ov/status.h"

typedef struct {
  const char *name;
  uint8_t group_elements, group_bytes;  // the fewest elements that fill whole bytes
  paddle_dtype dtype;                   // 0 if there is none
} pd_ov_type;

enum { PD_OV_TYPE_COUNT = F8E8M0 + 1 };
extern const pd_ov_type pd_ov_types[PD_OV_TYPE_COUNT];

static inline ov_status_e pd_ov_check_type(ov_element_type_e type) {
  if ((unsigned)type >= PD_OV_TYPE_COUNT) {
    return FACE_FAIL(INVALID_C_PARAM, "%d is no element type", (int)type);
  }
  return type == DYNAMIC ? FACE_FAIL(GENERAL_ERROR, "a tensor's type cannot be DYNAMIC") : OK;
}

size_t pd_ov_byte_size(ov_element_type_e type, size_t count);

// DYNAMIC if there is none.
ov_element_type_e pd_ov_type_of(paddle_dtype dtype);

#endif
