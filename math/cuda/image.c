// Launches the kernels of kernels/image.cuh.
#include "math/cuda/entries.h"

paddle_error pd_cuda_convolve(const pd_conv_args *args) {
  size_t threads = pd_pixel_count(&args->out.images);
  return PD_LAUNCH(pd_kernel_convolve, pd_blocks_for_threads(threads), args);
}

paddle_error pd_cuda_pool(const pd_pool_args *args) {
  return PD_LAUNCH(pd_kernel_pool, pd_blocks_for_threads(pd_pixel_count(&args->out)), args);
}

paddle_error pd_cuda_convolve_transposed(const pd_conv_args *args) {
  size_t threads = pd_pixel_count(&args->out.images);
  return PD_LAUNCH(pd_kernel_convolve_transposed, pd_blocks_for_threads(threads), args);
}

// NOLINTNEXTLINE(readability-non-const-parameter): other back ends write there
paddle_error pd_cuda_filter_gradient(const pd_filter_gradient_args *args, paddle_real *workspace) {
  (void)workspace;
  size_t weights = args->shape.filters * pd_filter_depth(&args->shape);
  size_t windows = args->out.count * pd_area(args->out.size);
  pd_weight_teams_args teams = {*args, pd_lanes_for_row(windows)};
  return PD_LAUNCH(pd_kernel_filter_gradient, pd_blocks_for_teams(weights, teams.lanes), &teams);
}

paddle_error pd_cuda_pool_gradient(const pd_pool_gradient_args *args) {
  return PD_LAUNCH(pd_kernel_pool_gradient, pd_blocks_for_threads(pd_pixel_count(&args->in)), args);
}

paddle_error pd_cuda_unfold(const pd_unfold_args *args) {
  size_t threads = args->columns.rows / pd_taps(&args->slide) * args->columns.cols;
  return PD_LAUNCH(pd_kernel_unfold, pd_blocks_for_threads(threads), args);
}

paddle_error pd_cuda_fold(const pd_fold_args *args) {
  size_t threads = args->columns.rows / pd_taps(&args->slide) * args->pixels;
  return PD_LAUNCH(pd_kernel_fold, pd_blocks_for_threads(threads), args);
}
