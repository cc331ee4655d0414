// Operations on blocks, for any device. Callers have checked shapes, devices and overlap. These
// check indices and settings, settle empty operands and scales of 0, and run the back end.
#ifndef PD_MATH_OPS_OPS_H
#define PD_MATH_OPS_OPS_H

#include <paddle/math/update.h>

#include "math/array.h"
#include "math/backend.h"

// indices.c

// Every int is in [low, end). `name` goes into the message.
paddle_error pd_check_indices(const pd_backend *be, const char *name, pd_ints ints, int low,
                              size_t end);
// At least one int, rising from 0 to `last`.
paddle_error pd_check_offsets(const pd_backend *be, const char *name, pd_ints ints, size_t last);
paddle_error pd_check_csr(const pd_backend *be, const pd_csr *csr);

// elementwise.c

paddle_error pd_map1(const pd_backend *be, pd_map_op op, pd_block out, pd_block a, paddle_real p,
                     paddle_real q);
paddle_error pd_map2(const pd_backend *be, pd_map_op op, pd_block out, pd_block a, pd_strided b,
                     paddle_real p, paddle_real q);
paddle_error pd_fill(const pd_backend *be, pd_block out, paddle_real value);
paddle_error pd_affine(const pd_backend *be, pd_block out, pd_block a, paddle_real scale,
                       paddle_real shift);
// A `scale_a` of 0 needs a `b` that is not broadcast.
paddle_error pd_add(const pd_backend *be, pd_block out, pd_block a, paddle_real scale_a,
                    pd_strided b, paddle_real scale_b);
paddle_error pd_dot_mul(const pd_backend *be, pd_block out, pd_block a, pd_strided b,
                        paddle_real scale, paddle_real scale_out);
paddle_error pd_clip(const pd_backend *be, pd_block out, pd_block a, paddle_real low,
                     paddle_real high);
paddle_error pd_fill_ints(const pd_backend *be, pd_ints out, int value);
paddle_error pd_ints_to_reals(const pd_backend *be, pd_block out, pd_ints source);

static inline pd_strided pd_every_row(pd_block row) { return (pd_strided){row.data, 0, 1}; }
static inline pd_strided pd_every_column(pd_block column) {
  return (pd_strided){column.data, column.stride, 0};
}

// activation.c

paddle_error pd_check_activation(paddle_activation activation);
paddle_error pd_activate(const pd_backend *be, pd_block out, pd_block a,
                         paddle_activation activation);
paddle_error pd_activate_derivative(const pd_backend *be, pd_block grad, pd_block output,
                                    paddle_activation activation);

// product.c

// out = activation(alpha * op(a) * op(b) + beta * out + bias). Any operand may be sparse.
typedef struct {
  const pd_array *out, *a, *b;
  bool transpose_a, transpose_b;
  paddle_real alpha, beta;
  paddle_real *bias;
  paddle_activation activation;
} pd_product;

paddle_error pd_mul(const pd_backend *be, const pd_product *product);
// The bias and activation as passes of their own, for a product that does not fuse them.
paddle_error pd_finish_layer(const pd_backend *be, pd_block out, paddle_real *bias,
                             paddle_activation activation);
paddle_error pd_transpose(const pd_backend *be, pd_block out, pd_block a);

// channels.c

paddle_error pd_channel_norm(const pd_backend *be, const pd_channel_norm_args *args);
paddle_error pd_response_norm(const pd_backend *be, const pd_response_norm_args *args);
paddle_error pd_rearrange(const pd_backend *be, const pd_rearrange_args *args);

// reduction.c

paddle_error pd_reduce_rows(const pd_backend *be, const pd_row_reduce_args *args);
paddle_error pd_sum_columns(const pd_backend *be, pd_block out, pd_block a, paddle_real scale,
                            paddle_real scale_out);
// The same for runs of columns of equal length, one for each value of the row `out`. `workspace`
// has room for a row of `a`.
paddle_error pd_sum_column_runs(const pd_backend *be, pd_block out, pd_block a, paddle_real scale,
                                paddle_real scale_out, paddle_real *workspace);
paddle_error pd_total(const pd_backend *be, paddle_real *result, pd_total_op op, pd_block a);
paddle_error pd_check_top_k(uint64_t k, size_t width);
paddle_error pd_row_max(const pd_backend *be, pd_block values, int *columns, pd_block a);
paddle_error pd_summarize_ints(const pd_backend *be, pd_int_summary *summary, pd_ints ints,
                               bool needs_extremes);

// cost.c

paddle_error pd_cross_entropy(const pd_backend *be, pd_block cost, pd_block probabilities,
                              pd_ints labels);
paddle_error pd_cross_entropy_gradient(const pd_backend *be, pd_block grad, pd_block probabilities,
                                       pd_ints labels, paddle_real scale);
paddle_error pd_softmax_cross_entropy(const pd_backend *be, pd_block cost, pd_block grad,
                                      pd_block logits, pd_ints labels, paddle_real scale);
paddle_error pd_sum_of_squares(const pd_backend *be, pd_block cost, pd_block output,
                               const pd_array *target, paddle_real scale_out);
paddle_error pd_sum_of_squares_gradient(const pd_backend *be, pd_block grad, pd_block output,
                                        const pd_array *target, paddle_real scale);
paddle_error pd_binary_cross_entropy_gradient(const pd_backend *be, pd_block grad, pd_block output,
                                              pd_block target, paddle_real scale);
paddle_error pd_classification_error(const pd_backend *be, pd_block errors, pd_block scores,
                                     pd_ints labels, uint64_t k);

// lookup.c

paddle_error pd_select_rows(const pd_backend *be, pd_block out, pd_block table, pd_ints ids,
                            paddle_real scale_out);
paddle_error pd_add_to_rows(const pd_backend *be, pd_block table, pd_block a, pd_ints ids,
                            paddle_real scale);
paddle_error pd_select_ints(const pd_backend *be, pd_ints out, pd_ints source, pd_ints ids);

// sequence.c

paddle_error pd_sequence_pool(const pd_backend *be, pd_block out, pd_block a, pd_ints starts,
                              paddle_sequence_pooling pooling, paddle_real scale_out);
paddle_error pd_sequence_pool_gradient(const pd_backend *be, pd_block grad, pd_block pooled,
                                       pd_ints starts, paddle_sequence_pooling pooling);
paddle_error pd_sequence_max(const pd_backend *be, pd_block out, int *winners, pd_block a,
                             pd_ints starts);
paddle_error pd_sequence_max_gradient(const pd_backend *be, pd_block grad, pd_block pooled,
                                      pd_ints winners);

// random.c

paddle_error pd_random_uniform(const pd_backend *be, pd_block out, paddle_real low,
                               paddle_real high, uint64_t seed);
paddle_error pd_random_normal(const pd_backend *be, pd_block out, paddle_real mean,
                              paddle_real deviation, uint64_t seed);

// update.c

typedef enum {
  PD_METHOD_SGD,
  PD_METHOD_SGD_RATES,
  PD_METHOD_TORCH_MOMENTUM,
  PD_METHOD_ADAGRAD,
  PD_METHOD_DECAYED_ADAGRAD,
  PD_METHOD_RMSPROP,
  PD_METHOD_ADADELTA,
  PD_METHOD_ADAM,
  PD_METHOD_ADAMAX
} pd_learning_method;

// Fills in the rule and scalars of `args`, whose blocks are set, and runs it.
paddle_error pd_update(const pd_backend *be, pd_update_args *args, pd_learning_method method,
                       const paddle_update_rule_settings *settings, uint64_t step);
paddle_error pd_apply_l1(const pd_backend *be, pd_block value, paddle_real rate, paddle_real decay);
paddle_error pd_apply_l2(const pd_backend *be, pd_block value, paddle_real rate, paddle_real decay);

#endif
