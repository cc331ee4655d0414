// What the module offers to the library.
#include "math/cuda/entries.h"

static const pd_memory_ops memory = {
    .allocate = pd_cuda_allocate, .copy = pd_cuda_copy, .cast = pd_cuda_cast};

static const pd_device_ops device = {.id = &pd_cuda.id,
                                     .check_borrowed = pd_cuda_check_borrowed,
                                     .synchronize = pd_cuda_synchronize,
                                     .check_int_pair = pd_cuda_check_int_pair};

static const pd_conv_ops conv = {.suits = pd_is_depthwise};

static const pd_backend table = {
    .name = "cuda",
    .memory = &memory,
    .device = &device,
    .conv = &conv,
    .gemm = pd_cuda_gemm,
    .transpose = pd_cuda_transpose,
    .sparse_mul = pd_cuda_sparse_mul,
    .sampled_mul = pd_cuda_sampled_mul,
    .add_sparse = pd_cuda_add_sparse,
    .map = pd_cuda_map,
    .update = pd_cuda_update,
    .random = pd_cuda_random,
    .channel_norm = pd_cuda_channel_norm,
    .response_norm = pd_cuda_response_norm,
    .rearrange = pd_cuda_rearrange,
    .reduce_rows = pd_cuda_reduce_rows,
    .sum_columns = pd_cuda_sum_columns,
    .total = pd_cuda_total,
    .row_max = pd_cuda_row_max,
    .softmax = pd_cuda_softmax,
    .softmax_derivative = pd_cuda_softmax_derivative,
    .softmax_cross_entropy = pd_cuda_softmax_cross_entropy,
    .cross_entropy = pd_cuda_cross_entropy,
    .cross_entropy_gradient = pd_cuda_cross_entropy_gradient,
    .classification_error = pd_cuda_classification_error,
    .select_rows = pd_cuda_select_rows,
    .add_to_rows = pd_cuda_add_to_rows,
    .put_rows = pd_cuda_put_rows,
    .sequence_pool = pd_cuda_sequence_pool,
    .sequence_pool_gradient = pd_cuda_sequence_pool_gradient,
    .sequence_max = pd_cuda_sequence_max,
    .sequence_max_gradient = pd_cuda_sequence_max_gradient,
    .cell = pd_cuda_cell,
    .cell_gradient = pd_cuda_cell_gradient,
    .convolve = pd_cuda_convolve,
    .convolve_transposed = pd_cuda_convolve_transposed,
    .filter_gradient = pd_cuda_filter_gradient,
    .unfold = pd_cuda_unfold,
    .fold = pd_cuda_fold,
    .pool = pd_cuda_pool,
    .pool_gradient = pd_cuda_pool_gradient,
    .check_ints = pd_cuda_check_ints,
    .summarize_ints = pd_cuda_summarize_ints,
    .fill_ints = pd_cuda_fill_ints,
    .select_ints = pd_cuda_select_ints,
    .ints_to_reals = pd_cuda_ints_to_reals,
};

PD_API const pd_gpu_module pd_cuda_module = {.build = PD_THIS_BUILD,
                                             .open = pd_cuda_open,
                                             .backend = &table,
                                             .description = pd_cuda_description,
                                             .bind_thread = pd_cuda_bind,
                                             .allow_tf32 = pd_cuda_allow_tf32};
