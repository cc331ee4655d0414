// Launches the kernels of kernels/gather.cuh and kernels/scatter.cuh: lookups, sparse products and
// sequences.
#include "math/cuda/entries.h"

// In rounds that fit the scratch memory, so that it cannot run out once `out` has been written.
static paddle_error scatter_in_rounds(pd_scatter_args *args, size_t additions) {
  size_t round = pd_cuda.scratch_bytes / (sizeof(pd_record) + sizeof(pd_term));
  args->records = pd_cuda.scratch;
  args->terms = (void *)(args->records + round);
  for (args->first = 0; args->first < additions; args->first += round) {
    args->count = pd_min(round, additions - args->first);
    PD_TRY(PD_LAUNCH(pd_kernel_list_additions, pd_blocks_for_threads(args->count), args));
    PD_TRY(pd_cuda_sort(args->records, 1, args->count));
    PD_TRY(PD_LAUNCH(pd_kernel_scatter, pd_blocks_for_threads(args->count * args->width), args));
  }
  return kPD_NO_ERROR;
}

static paddle_error scatter(size_t additions, pd_scatter_args args) {
  PD_RETURN_EXCLUSIVE(scatter_in_rounds(&args, additions));
}

paddle_error pd_cuda_select_rows(pd_block out, pd_block table, const int *ids,
                                 paddle_real scale_out) {
  pd_select_args args = {out, table, ids, scale_out};
  return PD_LAUNCH(pd_kernel_select_rows, pd_blocks_for_packs(out), &args);
}

paddle_error pd_cuda_put_rows(pd_block table, pd_block a, const int *ids) {
  pd_put_args args = {table, a, ids};
  return PD_LAUNCH(pd_kernel_put_rows, pd_blocks_for_packs(a), &args);
}

paddle_error pd_cuda_add_to_rows(pd_block table, pd_block a, const int *ids, paddle_real scale) {
  return scatter(a.rows, (pd_scatter_args){.kind = PD_SCATTER_ROWS,
                                           .out = pd_strided_of(table),
                                           .source = pd_strided_of(a),
                                           .width = a.cols,
                                           .ids = ids,
                                           .id_cols = 1,
                                           .scale = scale});
}

paddle_error pd_cuda_sparse_mul(const pd_sparse_mul_args *args) {
  if (!args->transpose) {
    size_t cells = args->sparse.rows * args->width;
    return PD_LAUNCH(pd_kernel_sparse_mul, pd_blocks_for_threads(cells), args);
  }
  return scatter(args->sparse.nnz, (pd_scatter_args){.kind = PD_SCATTER_SPARSE_PRODUCT,
                                                     .out = args->out,
                                                     .source = args->dense,
                                                     .width = args->width,
                                                     .sparse = args->sparse,
                                                     .scale = args->scale});
}

paddle_error pd_cuda_sampled_mul(const pd_sampled_mul_args *args) {
  pd_sampling_args launch = {*args, (unsigned)pd_power_of_two(args->depth / 4, PD_WARP)};
  return PD_LAUNCH(pd_kernel_sampled_mul, pd_blocks_for_teams(args->out.nnz, launch.lanes),
                   &launch);
}

paddle_error pd_cuda_add_sparse(pd_strided out, const pd_csr *sparse) {
  pd_scatter_args args = {
      .kind = PD_SCATTER_SPARSE_ENTRIES, .out = out, .width = 1, .sparse = *sparse, .scale = 1};
  return scatter(sparse->nnz, args);
}

paddle_error pd_cuda_sequence_pool(pd_block out, pd_block a, const int *starts,
                                   paddle_sequence_pooling pooling, paddle_real scale_out) {
  unsigned lanes = pd_lanes_for_strip(pd_div_up(a.rows, pd_max(out.rows, 1)), a.cols);
  size_t strips = pd_strip_count(a.cols, lanes);
  pd_sequence_args args = {out, a, starts, NULL, pooling, scale_out, lanes};
  return PD_LAUNCH(pd_kernel_sequence_pool, out.rows * strips, &args);
}

paddle_error pd_cuda_sequence_pool_gradient(pd_block grad, pd_block pooled, const int *starts,
                                            paddle_sequence_pooling pooling) {
  pd_sequence_args args = {.pooled = pooled, .steps = grad, .starts = starts, .pooling = pooling};
  return PD_LAUNCH(pd_kernel_sequence_pool_gradient, pd_blocks_for_packs(grad), &args);
}

paddle_error pd_cuda_sequence_max(pd_block out, int *winners, pd_block a, const int *starts) {
  pd_sequence_args args = {.pooled = out, .steps = a, .starts = starts, .winners = winners};
  return PD_LAUNCH(pd_kernel_sequence_max, pd_blocks_for_threads(out.rows * out.cols), &args);
}

paddle_error pd_cuda_sequence_max_gradient(pd_block grad, pd_block pooled, const int *winners) {
  return scatter(pooled.rows * pooled.cols, (pd_scatter_args){.kind = PD_SCATTER_WINNERS,
                                                              .out = pd_strided_of(grad),
                                                              .source = pd_strided_of(pooled),
                                                              .width = 1,
                                                              .ids = winners,
                                                              .id_cols = pooled.cols,
                                                              .scale = 1});
}
