// Makes the arrays that callers destroy. Each gives NULL, with a message, without memory.
#ifndef PD_CAPI_PD_ARRAYS_H
#define PD_CAPI_PD_ARRAYS_H

#include <pd/pd_utils.h>

// The entries are zero or NULL, so an array may be destroyed half filled.
PD_OneDimArrayInt32 *pd_infer_int32_array(size_t size);
PD_OneDimArrayInt64 *pd_infer_int64_array(size_t size);
PD_OneDimArraySize *pd_infer_size_array(size_t size);
PD_TwoDimArraySize *pd_infer_size_arrays(size_t size);
PD_OneDimArrayCstr *pd_infer_cstr_array(size_t size);
PD_IOInfos *pd_infer_info_array(size_t size);

PD_Cstr *pd_infer_cstr(const char *text);

#endif
