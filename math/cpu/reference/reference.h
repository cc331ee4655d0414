// The complete back end in plain C, on one thread. It judges all the others.
#ifndef PD_MATH_CPU_REFERENCE_REFERENCE_H
#define PD_MATH_CPU_REFERENCE_REFERENCE_H

#include "math/backend.h"

extern const pd_backend pd_backend_reference;

paddle_error pd_reference_gemm(const pd_gemm_args *args);
paddle_error pd_reference_transpose(pd_block out, pd_block a);
paddle_error pd_reference_sparse_mul(const pd_sparse_mul_args *args);
paddle_error pd_reference_sampled_mul(const pd_sampled_mul_args *args);
paddle_error pd_reference_add_sparse(pd_strided out, const pd_csr *sparse);

paddle_error pd_reference_map(const pd_map_args *args);
paddle_error pd_reference_update(const pd_update_args *args);
paddle_error pd_reference_random(const pd_random_args *args);

paddle_error pd_reference_channel_norm(const pd_channel_norm_args *args);
paddle_error pd_reference_response_norm(const pd_response_norm_args *args);
paddle_error pd_reference_rearrange(const pd_rearrange_args *args);

paddle_error pd_reference_reduce_rows(const pd_row_reduce_args *args);
paddle_error pd_reference_sum_columns(pd_block out, pd_block a, paddle_real scale,
                                      paddle_real scale_out);
paddle_error pd_reference_total(double *result, pd_total_op op, pd_block a);
paddle_error pd_reference_row_max(pd_block values, int *columns, pd_block a);

paddle_error pd_reference_softmax(pd_block out, pd_block a);
paddle_error pd_reference_softmax_derivative(pd_block grad, pd_block output);
paddle_error pd_reference_softmax_cross_entropy(const pd_softmax_cost_args *args);
paddle_error pd_reference_cross_entropy(pd_block cost, pd_block probabilities, const int *labels);
paddle_error pd_reference_cross_entropy_gradient(pd_block grad, pd_block probabilities,
                                                 const int *labels, paddle_real scale);
paddle_error pd_reference_classification_error(pd_block errors, pd_block scores, const int *labels,
                                               size_t k);

paddle_error pd_reference_select_rows(pd_block out, pd_block table, const int *ids,
                                      paddle_real scale_out);
paddle_error pd_reference_add_to_rows(pd_block table, pd_block a, const int *ids,
                                      paddle_real scale);
paddle_error pd_reference_put_rows(pd_block table, pd_block a, const int *ids);
paddle_error pd_reference_sequence_pool(pd_block out, pd_block a, const int *starts,
                                        paddle_sequence_pooling pooling, paddle_real scale_out);
paddle_error pd_reference_sequence_pool_gradient(pd_block grad, pd_block pooled, const int *starts,
                                                 paddle_sequence_pooling pooling);
paddle_error pd_reference_sequence_max(pd_block out, int *winners, pd_block a, const int *starts);
paddle_error pd_reference_sequence_max_gradient(pd_block grad, pd_block pooled, const int *winners);
paddle_error pd_reference_cell(const pd_cell_args *args);
paddle_error pd_reference_cell_gradient(const pd_cell_gradient_args *args);

extern const pd_conv_ops pd_reference_conv_ops;
paddle_error pd_reference_convolve(const pd_conv_args *args);
paddle_error pd_reference_convolve_transposed(const pd_conv_args *args);
paddle_error pd_reference_filter_gradient(const pd_filter_gradient_args *args,
                                          paddle_real *workspace);
paddle_error pd_reference_unfold(const pd_unfold_args *args);
paddle_error pd_reference_fold(const pd_fold_args *args);
paddle_error pd_reference_pool(const pd_pool_args *args);
paddle_error pd_reference_pool_gradient(const pd_pool_gradient_args *args);

paddle_error pd_reference_check_ints(pd_int_verdict *verdict, pd_ints ints, pd_int_rule rule);
paddle_error pd_reference_summarize_ints(pd_int_summary *summary, pd_ints ints);
paddle_error pd_reference_fill_ints(pd_ints out, int value);
paddle_error pd_reference_select_ints(pd_ints out, const int *source, const int *ids);
paddle_error pd_reference_ints_to_reals(pd_block out, const int *source);

// y += scale * x
static inline void pd_reference_axpy(paddle_real *y, paddle_real scale, const paddle_real *x,
                                     size_t count) {
  for (size_t j = 0; j < count; j++) y[j] += scale * x[j];
}

#endif
