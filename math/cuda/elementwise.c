// Launches the kernels of kernels/elementwise.cuh.
#include "math/cuda/entries.h"

paddle_error pd_cuda_map(const pd_map_args *args) {
  return PD_LAUNCH(pd_kernel_map, pd_blocks_for_packs(args->out), args);
}

paddle_error pd_cuda_update(const pd_update_args *args) {
  return PD_LAUNCH(pd_kernel_update, pd_blocks_for_packs(args->value), args);
}

paddle_error pd_cuda_random(const pd_random_args *args) {
  return PD_LAUNCH(pd_kernel_random, pd_blocks_for_packs(args->out), args);
}

paddle_error pd_cuda_cell(const pd_cell_args *args) {
  size_t units = args->hidden.rows * args->hidden.cols;
  return PD_LAUNCH(pd_kernel_cell, pd_blocks_for_threads(units), args);
}

paddle_error pd_cuda_cell_gradient(const pd_cell_gradient_args *args) {
  size_t units = args->hidden.rows * args->hidden.cols;
  return PD_LAUNCH(pd_kernel_cell_gradient, pd_blocks_for_threads(units), args);
}

paddle_error pd_cuda_transpose(pd_block out, pd_block a) {
  size_t tiles = pd_div_up(a.rows, PD_TRANSPOSE_TILE) * pd_div_up(a.cols, PD_TRANSPOSE_TILE);
  pd_pair_args args = {out, a};
  return PD_LAUNCH(pd_kernel_transpose, tiles, &args);
}

paddle_error pd_cuda_fill_ints(pd_ints out, int value) {
  pd_set_ints_args args = {.out = out, .value = value};
  return PD_LAUNCH(pd_kernel_set_ints, pd_blocks_for_threads(out.count), &args);
}

paddle_error pd_cuda_select_ints(pd_ints out, const int *source, const int *ids) {
  pd_set_ints_args args = {.out = out, .source = source, .ids = ids};
  return PD_LAUNCH(pd_kernel_set_ints, pd_blocks_for_threads(out.count), &args);
}

paddle_error pd_cuda_ints_to_reals(pd_block out, const int *source) {
  pd_convert_args args = {out, source};
  return PD_LAUNCH(pd_kernel_ints_to_reals, pd_blocks_for_packs(out), &args);
}
