#include "capi/ov/types.h"

#include "capi/ov/strings.h"

const pd_ov_type pd_ov_types[PD_OV_TYPE_COUNT] = {
    [BOOLEAN] = {"BOOLEAN", 1, 1, kPD_DTYPE_BOOL},
    [BF16] = {"BF16", 1, 2, kPD_DTYPE_BFLOAT16},
    [F16] = {"F16", 1, 2, kPD_DTYPE_FLOAT16},
    [F32] = {"F32", 1, 4, kPD_DTYPE_FLOAT32},
    [F64] = {"F64", 1, 8, kPD_DTYPE_FLOAT64},
    [I4] = {"I4", 2, 1, 0},
    [I8] = {"I8", 1, 1, kPD_DTYPE_INT8},
    [I16] = {"I16", 1, 2, kPD_DTYPE_INT16},
    [I32] = {"I32", 1, 4, kPD_DTYPE_INT32},
    [I64] = {"I64", 1, 8, kPD_DTYPE_INT64},
    [U1] = {"U1", 8, 1, 0},
    [U2] = {"U2", 4, 1, 0},
    [U3] = {"U3", 8, 3, 0},
    [U4] = {"U4", 2, 1, 0},
    [U6] = {"U6", 4, 3, 0},
    [U8] = {"U8", 1, 1, kPD_DTYPE_UINT8},
    [U16] = {"U16", 1, 2, kPD_DTYPE_UINT16},
    [U32] = {"U32", 1, 4, kPD_DTYPE_UINT32},
    [U64] = {"U64", 1, 8, kPD_DTYPE_UINT64},
    [NF4] = {"NF4", 2, 1, 0},
    [F8E4M3] = {"F8E4M3", 1, 1, 0},
    [F8E5M3] = {"F8E5M3", 1, 1, 0},
    [STRING] = {"STRING", 1, sizeof(pd_ov_string), 0},
    [F4E2M1] = {"F4E2M1", 2, 1, 0},
    [F8E8M0] = {"F8E8M0", 1, 1, 0},
};

size_t pd_ov_byte_size(ov_element_type_e type, size_t count) {
  const pd_ov_type *t = &pd_ov_types[type];
  return (count + t->group_elements - 1) / t->group_elements * t->group_bytes;
}

ov_element_type_e pd_ov_type_of(paddle_dtype dtype) {
  for (int type = BOOLEAN; type < PD_OV_TYPE_COUNT; type++) {
    if (pd_ov_types[type].dtype == dtype) return (ov_element_type_e)type;
  }
  return DYNAMIC;
}
