// The entries of the GPU's table. math/backend.h says what each one does.
#ifndef PD_MATH_CUDA_ENTRIES_H
#define PD_MATH_CUDA_ENTRIES_H

#include "math/cuda/device.h"

// memory.c
paddle_error pd_cuda_allocate(pd_storage **storage, size_t bytes);
paddle_error pd_cuda_check_borrowed(const void *data, size_t bytes, size_t value_size);
// Fails for the memory of another GPU.
paddle_error pd_cuda_locate(enum cudaMemoryType *type, const void *pointer);

static inline bool pd_is_on_device(enum cudaMemoryType type) {
  return type == cudaMemoryTypeDevice || type == cudaMemoryTypeManaged;
}

// copy.c
paddle_error pd_cuda_copy(const pd_copy_args *args);
paddle_error pd_cuda_cast(const pd_cast_args *args);

// product.c
paddle_error pd_cuda_gemm(const pd_gemm_args *args);
paddle_error pd_cuda_allow_tf32(bool allowed);

// elementwise.c
paddle_error pd_cuda_map(const pd_map_args *args);
paddle_error pd_cuda_update(const pd_update_args *args);
paddle_error pd_cuda_random(const pd_random_args *args);
paddle_error pd_cuda_cell(const pd_cell_args *args);
paddle_error pd_cuda_cell_gradient(const pd_cell_gradient_args *args);
paddle_error pd_cuda_transpose(pd_block out, pd_block a);
paddle_error pd_cuda_fill_ints(pd_ints out, int value);
paddle_error pd_cuda_select_ints(pd_ints out, const int *source, const int *ids);
paddle_error pd_cuda_ints_to_reals(pd_block out, const int *source);

// image.c
paddle_error pd_cuda_convolve(const pd_conv_args *args);
paddle_error pd_cuda_convolve_transposed(const pd_conv_args *args);
paddle_error pd_cuda_filter_gradient(const pd_filter_gradient_args *args, paddle_real *workspace);
paddle_error pd_cuda_unfold(const pd_unfold_args *args);
paddle_error pd_cuda_fold(const pd_fold_args *args);
paddle_error pd_cuda_pool(const pd_pool_args *args);
paddle_error pd_cuda_pool_gradient(const pd_pool_gradient_args *args);

// channels.c
paddle_error pd_cuda_channel_norm(const pd_channel_norm_args *args);
paddle_error pd_cuda_response_norm(const pd_response_norm_args *args);
paddle_error pd_cuda_rearrange(const pd_rearrange_args *args);

// sums.c
paddle_error pd_cuda_reduce_rows(const pd_row_reduce_args *args);
paddle_error pd_cuda_sum_columns(pd_block out, pd_block a, paddle_real scale,
                                 paddle_real scale_out);

// totals.c
paddle_error pd_cuda_total(double *result, pd_total_op op, pd_block a);
paddle_error pd_cuda_check_ints(pd_int_verdict *verdict, pd_ints ints, pd_int_rule rule);
paddle_error pd_cuda_check_int_pair(pd_int_verdict verdicts[2], const pd_ints lists[2],
                                    const pd_int_rule rules[2]);
paddle_error pd_cuda_summarize_ints(pd_int_summary *summary, pd_ints ints);

// rows.c
paddle_error pd_cuda_softmax(pd_block out, pd_block a);
paddle_error pd_cuda_softmax_derivative(pd_block grad, pd_block output);
paddle_error pd_cuda_softmax_cross_entropy(const pd_softmax_cost_args *args);
paddle_error pd_cuda_cross_entropy(pd_block cost, pd_block probabilities, const int *labels);
paddle_error pd_cuda_cross_entropy_gradient(pd_block grad, pd_block probabilities,
                                            const int *labels, paddle_real scale);
paddle_error pd_cuda_classification_error(pd_block errors, pd_block scores, const int *labels,
                                          size_t k);

// sort.c
paddle_error pd_cuda_row_max(pd_block values, int *columns, pd_block a);
paddle_error pd_cuda_sort(pd_record *records, size_t lists, size_t length);

// indexed.c
paddle_error pd_cuda_select_rows(pd_block out, pd_block table, const int *ids,
                                 paddle_real scale_out);
paddle_error pd_cuda_add_to_rows(pd_block table, pd_block a, const int *ids, paddle_real scale);
paddle_error pd_cuda_put_rows(pd_block table, pd_block a, const int *ids);
paddle_error pd_cuda_sparse_mul(const pd_sparse_mul_args *args);
paddle_error pd_cuda_sampled_mul(const pd_sampled_mul_args *args);
paddle_error pd_cuda_add_sparse(pd_strided out, const pd_csr *sparse);
paddle_error pd_cuda_sequence_pool(pd_block out, pd_block a, const int *starts,
                                   paddle_sequence_pooling pooling, paddle_real scale_out);
paddle_error pd_cuda_sequence_pool_gradient(pd_block grad, pd_block pooled, const int *starts,
                                            paddle_sequence_pooling pooling);
paddle_error pd_cuda_sequence_max(pd_block out, int *winners, pd_block a, const int *starts);
paddle_error pd_cuda_sequence_max_gradient(pd_block grad, pd_block pooled, const int *winners);

#endif
