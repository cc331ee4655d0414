// Launches the kernels of kernels/image.cuh.
#include "math/cuda/entries.h"

paddle_error pd_cuda_convolve(const pd_conv_args *args) {
  size_t threads = pd_pixel_count(&args->out.images);
  return PD_LAUNCH(pd_kernel_convolve, pd_blocks_for_threads(threads), args);
}

paddle_error pd_cuda_pool(const pd_pool_args *args) {
  return PD_LAUNCH(pd_kernel_pool, pd_blocks_for_threads(pd_pixel_count(&args->out)), args);
}

paddle_error pd_cuda_unfold(const pd_unfold_args *args) {
  size_t threads = args->columns.rows / pd_taps(&args->slide) * args->columns.cols;
  return PD_LAUNCH(pd_kernel_unfold, pd_blocks_for_threads(threads), args);
}

paddle_error pd_cuda_fold(const pd_fold_args *args) {
  size_t threads = args->columns.rows / pd_taps(&args->slide) * args->pixels;
  return PD_LAUNCH(pd_kernel_fold, pd_blocks_for_threads(threads), args);
}
