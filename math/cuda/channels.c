// Launches the kernels of kernels/channels.cuh.
#include "math/cuda/entries.h"

paddle_error pd_cuda_channel_norm(const pd_channel_norm_args *args) {
  return PD_LAUNCH(pd_kernel_channel_norm, pd_blocks_for_packs(args->out), args);
}

paddle_error pd_cuda_response_norm(const pd_response_norm_args *args) {
  size_t threads = args->out.rows * args->pixels;
  return PD_LAUNCH(pd_kernel_response_norm, pd_blocks_for_threads(threads), args);
}

paddle_error pd_cuda_rearrange(const pd_rearrange_args *args) {
  return PD_LAUNCH(pd_kernel_rearrange, pd_blocks_for_threads(pd_box_count(args)), args);
}
