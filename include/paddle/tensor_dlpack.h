/*
 * Exchange through DLPack, with no copy. The rules are in tensor.h. To look inside the structs,
 * include any version of <dlpack/dlpack.h>, before or after this file.
 */
#ifndef PADDLE_CAPI_TENSOR_DLPACK_H
#define PADDLE_CAPI_TENSOR_DLPACK_H

#include "tensor.h"

#ifdef __cplusplus
extern "C" {
#endif

struct DLManagedTensor;
struct DLManagedTensorVersioned;

/**
 * A tensor over another library's values. Pinned and managed memory count as the CPU's.
 * Ownership: the caller destroys the tensor. It takes `managed`, whose deleter runs as that of
 *   paddle_tensor_from_blob does. After a failure `managed` is still the caller's.
 * Errors: NULL for a type or device that we lack, and as for paddle_tensor_from_blob. Threads: any.
 */
PD_API paddle_tensor paddle_tensor_from_dlpack(struct DLManagedTensor *managed);

/**
 * The same for the versioned struct, whose read-only flag makes the storage read-only.
 * Ownership: as above, except that a struct whose major version is not 1 has its deleter called at
 *   once, as DLPack demands. Errors: as above, and NULL for such a version. Threads: any.
 */
PD_API paddle_tensor paddle_tensor_from_dlpack_versioned(struct DLManagedTensorVersioned *managed);

/**
 * Offers the values to another library, after waiting for the GPU. Layout and LoD stay behind.
 * Ownership: *managed shares the storage until its deleter is called, once, on any thread.
 * Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED if read-only, which this struct cannot say.
 * Threads: reads.
 */
PD_API paddle_error paddle_tensor_to_dlpack(paddle_tensor tensor, struct DLManagedTensor **managed);

/**
 * The same as a struct of version 1, which marks read-only storage.
 * Ownership: as above. Errors: kPD_NULLPTR. Threads: reads.
 */
PD_API paddle_error paddle_tensor_to_dlpack_versioned(paddle_tensor tensor,
                                                      struct DLManagedTensorVersioned **managed);

#ifdef __cplusplus
}
#endif

#endif
