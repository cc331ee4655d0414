// The system's DLPack header, with what versions before 1.0 lack of the 1.x ABI.
#ifndef PD_CAPI_TENSOR_DLPACK_ABI_H
#define PD_CAPI_TENSOR_DLPACK_ABI_H

#include <dlpack/dlpack.h>

// kDLBool, which is an enumerator from 0.8 on, so that no macro tells of it.
enum { PD_DL_BOOL = 6 };

#ifndef DLPACK_MAJOR_VERSION
#define DLPACK_FLAG_BITMASK_READ_ONLY 1UL

typedef struct {
  uint32_t major, minor;
} DLPackVersion;

struct DLManagedTensorVersioned {
  DLPackVersion version;
  void *manager_ctx;
  void (*deleter)(struct DLManagedTensorVersioned *self);
  uint64_t flags;
  DLTensor dl_tensor;
};
#endif

#endif
