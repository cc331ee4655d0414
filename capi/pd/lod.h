// A PD_Tensor's LoD may come before its shape, so a tensor with no storage carries it, and checks
// it.
#ifndef PD_CAPI_PD_LOD_H
#define PD_CAPI_PD_LOD_H

#include <paddle/capi.h>
#include <pd/pd_types.h>

enum { PD_INFER_ANY_ROWS = -1 };

// A new carrier, or NULL if there are no levels. The last level must end at `rows`.
paddle_error pd_infer_lod_of_arrays(paddle_tensor *carrier, const PD_TwoDimArraySize *lod,
                                    int64_t rows);

// A new carrier for the LoD of a tensor that has one.
paddle_error pd_infer_lod_of_tensor(paddle_tensor *carrier, paddle_tensor tensor);

// These two take a NULL source for no LoD.
paddle_error pd_infer_lod_copy(paddle_tensor target, paddle_tensor source);
PD_TwoDimArraySize *pd_infer_lod_to_arrays(paddle_tensor source);

#endif
