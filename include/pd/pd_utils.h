/* Freeing the arrays and strings that PD_ functions give. */
#ifndef PADDLE_CAPI_PD_UTILS_H
#define PADDLE_CAPI_PD_UTILS_H

#include "pd_types.h"

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Each frees the struct and all that it points to. NULL is accepted.
 * Ownership: ends the argument. Errors: none. Threads: any.
 */
PADDLE_CAPI_EXPORT void PD_OneDimArrayInt32Destroy(__pd_take PD_OneDimArrayInt32 *array);
PADDLE_CAPI_EXPORT void PD_OneDimArrayInt64Destroy(__pd_take PD_OneDimArrayInt64 *array);
PADDLE_CAPI_EXPORT void PD_OneDimArraySizeDestroy(__pd_take PD_OneDimArraySize *array);
PADDLE_CAPI_EXPORT void PD_OneDimArrayCstrDestroy(__pd_take PD_OneDimArrayCstr *array);
PADDLE_CAPI_EXPORT void PD_TwoDimArraySizeDestroy(__pd_take PD_TwoDimArraySize *array);
PADDLE_CAPI_EXPORT void PD_CstrDestroy(__pd_take PD_Cstr *cstr);
PADDLE_CAPI_EXPORT void PD_IOInfoDestroy(__pd_take PD_IOInfo *io_info);
PADDLE_CAPI_EXPORT void PD_IOInfosDestroy(__pd_take PD_IOInfos *io_infos);

#ifdef __cplusplus
}
#endif

#endif
