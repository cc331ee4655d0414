// Strided copies and casts of tensors.
#include "math/cuda/kernels/threads.cuh"

PD_KERNEL(pd_kernel_cast, pd_cast_args) {
  PD_FOR_THREADS(index, args.count) {
    pd_cast_offsets at = pd_cast_locate(args.axes, args.rank, index);
    pd_store_number(args.to + at.to, args.to_type,
                    pd_load_number(args.from + at.from, args.from_type),
                    pd_dtype_kind(args.from_type));
  }
}
