/* Named row-major tensors. The PD rules are in pd_common.h. */
#ifndef PADDLE_CAPI_PD_TENSOR_H
#define PADDLE_CAPI_PD_TENSOR_H

#include "pd_common.h"
#include "pd_types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PD_Tensor PD_Tensor;

/**
 * A tensor that belongs to no predictor, with no shape and no values yet. PD_TensorCopyFromCpu*
 * puts its values on `place`. Paddle Inference has no such call.
 * Ownership: the name is copied. Errors: a place other than the CPU or a usable GPU. Threads: any.
 */
PADDLE_CAPI_EXPORT __pd_give PD_Tensor *PD_TensorCreate(const char *name, PD_PlaceType place);

/**
 * Ends a handle.
 * Ownership: values that a predictor or another handle refers to live on. Errors: none.
 * Threads: no other call may be using this handle.
 */
PADDLE_CAPI_EXPORT void PD_TensorDestroy(__pd_take PD_Tensor *tensor);

/**
 * Records a shape, and neither allocates nor copies. With no dims, `shape` may be NULL.
 * Ownership: `shape` is copied. Threads: writes.
 * Errors: a predictor's output, a negative dimension, over 64 of them, or a size that overflows.
 */
PADDLE_CAPI_EXPORT void PD_TensorReshape(__pd_keep PD_Tensor *tensor, size_t shape_size,
                                         int32_t *shape);

/**
 * Sets the type, and gives a buffer for the shape on `place`. The old one stays, unconverted, if it
 * is there and large enough; a new one holds zeros.
 * Ownership: valid until the tensor gets another buffer or ends.
 * Errors: a shape with no values, a place other than the CPU or a usable GPU. Threads: writes.
 */
PADDLE_CAPI_EXPORT float *PD_TensorMutableDataFloat(__pd_keep PD_Tensor *tensor,
                                                    PD_PlaceType place);
PADDLE_CAPI_EXPORT int64_t *PD_TensorMutableDataInt64(__pd_keep PD_Tensor *tensor,
                                                      PD_PlaceType place);
PADDLE_CAPI_EXPORT int32_t *PD_TensorMutableDataInt32(__pd_keep PD_Tensor *tensor,
                                                      PD_PlaceType place);
PADDLE_CAPI_EXPORT uint8_t *PD_TensorMutableDataUint8(__pd_keep PD_Tensor *tensor,
                                                      PD_PlaceType place);
PADDLE_CAPI_EXPORT int8_t *PD_TensorMutableDataInt8(__pd_keep PD_Tensor *tensor,
                                                    PD_PlaceType place);

/**
 * The present buffer, its place, and the number of values.
 * Ownership: valid until the tensor gets another buffer or ends. Threads: reads.
 * Errors: another type, no buffer, a shape past it, read-only values, or over INT32_MAX of them.
 */
PADDLE_CAPI_EXPORT float *PD_TensorDataFloat(__pd_keep PD_Tensor *tensor, PD_PlaceType *place,
                                             int32_t *size);
PADDLE_CAPI_EXPORT int64_t *PD_TensorDataInt64(__pd_keep PD_Tensor *tensor, PD_PlaceType *place,
                                               int32_t *size);
PADDLE_CAPI_EXPORT int32_t *PD_TensorDataInt32(__pd_keep PD_Tensor *tensor, PD_PlaceType *place,
                                               int32_t *size);
PADDLE_CAPI_EXPORT uint8_t *PD_TensorDataUint8(__pd_keep PD_Tensor *tensor, PD_PlaceType *place,
                                               int32_t *size);
PADDLE_CAPI_EXPORT int8_t *PD_TensorDataInt8(__pd_keep PD_Tensor *tensor, PD_PlaceType *place,
                                             int32_t *size);

/**
 * Sets the type, and copies values for the whole shape to the tensor's own place.
 * Ownership: `data` is not kept, and may be NULL if there are no values.
 * Errors: no shape yet; no memory. Threads: writes.
 */
PADDLE_CAPI_EXPORT void PD_TensorCopyFromCpuFloat(__pd_keep PD_Tensor *tensor, const float *data);
PADDLE_CAPI_EXPORT void PD_TensorCopyFromCpuInt64(__pd_keep PD_Tensor *tensor, const int64_t *data);
PADDLE_CAPI_EXPORT void PD_TensorCopyFromCpuInt32(__pd_keep PD_Tensor *tensor, const int32_t *data);
PADDLE_CAPI_EXPORT void PD_TensorCopyFromCpuUint8(__pd_keep PD_Tensor *tensor, const uint8_t *data);
PADDLE_CAPI_EXPORT void PD_TensorCopyFromCpuInt8(__pd_keep PD_Tensor *tensor, const int8_t *data);

/**
 * Copies all values out, and never converts them.
 * Ownership: `data` is not kept, and may be NULL if there are no values.
 * Errors: another type, no buffer, or a shape past it. Threads: reads.
 */
PADDLE_CAPI_EXPORT void PD_TensorCopyToCpuFloat(__pd_keep PD_Tensor *tensor, float *data);
PADDLE_CAPI_EXPORT void PD_TensorCopyToCpuInt64(__pd_keep PD_Tensor *tensor, int64_t *data);
PADDLE_CAPI_EXPORT void PD_TensorCopyToCpuInt32(__pd_keep PD_Tensor *tensor, int32_t *data);
PADDLE_CAPI_EXPORT void PD_TensorCopyToCpuUint8(__pd_keep PD_Tensor *tensor, uint8_t *data);
PADDLE_CAPI_EXPORT void PD_TensorCopyToCpuInt8(__pd_keep PD_Tensor *tensor, int8_t *data);

/**
 * The shape, which is empty for a scalar and until there is one.
 * Ownership: the caller destroys it. Errors: no memory. Threads: reads.
 */
PADDLE_CAPI_EXPORT __pd_give PD_OneDimArrayInt32 *PD_TensorGetShape(__pd_keep PD_Tensor *tensor);

/**
 * Replaces the LoD: levels of offsets, outermost first. NULL or no levels clear it. Each level
 * starts at 0 and never falls. The last ends at the first dimension, and any other at the number of
 * sequences in the next. A batch's LoD may be set before its shape, and is then held against the
 * shape when the tensor is used.
 * Ownership: `lod` is copied. Errors: offsets that break those rules. Threads: writes.
 */
PADDLE_CAPI_EXPORT void PD_TensorSetLod(__pd_keep PD_Tensor *tensor,
                                        __pd_keep PD_TwoDimArraySize *lod);

/**
 * The LoD, of size 0 if there is none.
 * Ownership: the caller destroys it. Errors: no memory. Threads: reads.
 */
PADDLE_CAPI_EXPORT __pd_give PD_TwoDimArraySize *PD_TensorGetLod(__pd_keep PD_Tensor *tensor);

/**
 * The name.
 * Ownership: valid as long as the handle. Errors: the PD rules. Threads: any.
 */
PADDLE_CAPI_EXPORT const char *PD_TensorGetName(__pd_keep PD_Tensor *tensor);

/**
 * The type of the values; PD_DATA_UNK if PD_DataType lacks it. Until there are values, a
 * predictor's tensor gives the type that the model declares, and any other PD_DATA_UNK.
 * Ownership: unchanged. Errors: the PD rules. Threads: reads.
 */
PADDLE_CAPI_EXPORT PD_DataType PD_TensorGetDataType(__pd_keep PD_Tensor *tensor);

#ifdef __cplusplus
}
#endif

#endif
