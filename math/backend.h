// The table of operations behind a device. Storage carries the table that it was made with.
#ifndef PD_MATH_BACKEND_H
#define PD_MATH_BACKEND_H

#include <paddle/error.h>
#include <paddle/math/activation.h>
#include <stdint.h>

#include "math/block.h"
#include "math/formulas/cast.h"
#include "math/formulas/cell_gradient.h"
#include "math/formulas/channels.h"
#include "math/formulas/image_gradient.h"
#include "math/formulas/indices.h"
#include "math/formulas/lattice.h"
#include "math/formulas/map.h"
#include "math/formulas/random.h"
#include "math/formulas/reduce.h"
#include "math/formulas/update.h"

typedef struct pd_storage pd_storage;

// `rows` runs of `row_bytes`, with the given distances in bytes between their starts.
typedef struct {
  void *to;
  const void *from;
  size_t rows, row_bytes, to_pitch, from_pitch;
} pd_copy_args;

typedef struct {
  // Zeroed, 64-byte aligned, and with one reference. Leaves the storage's backend unset.
  paddle_error (*allocate)(pd_storage **storage, size_t bytes);
  // Either side may be on the host. A single run may overlap itself.
  paddle_error (*copy)(const pd_copy_args *args);
  // Both sides are on this device.
  paddle_error (*cast)(const pd_cast_args *args);
} pd_memory_ops;

// out = activation(alpha * a * b + beta * out + bias), with a out.rows x depth and b depth x
// out.cols. Each of a and b has a step of 1. Neither alpha nor depth is 0.
typedef struct {
  pd_block out;
  pd_strided a, b;
  size_t depth;
  paddle_real alpha, beta;
  paddle_real *bias;  // one row, or NULL
  paddle_activation activation;
} pd_gemm_args;

// out += scale * op(sparse) * dense, where out and dense have `width` columns.
typedef struct {
  pd_strided out, dense;
  pd_csr sparse;
  bool transpose;
  size_t width;
  paddle_real scale;
} pd_sparse_mul_args;

// Each entry (i, j) of out becomes alpha * (a * b)[i, j] + beta * itself.
typedef struct {
  pd_csr out;
  pd_strided a, b;
  size_t depth;
  paddle_real alpha, beta;
} pd_sampled_mul_args;

// out = pd_map_formula(op, ...). `a` has a column step of 1, and `b` of 1 or 0. Both are readable
// even where the formula ignores them.
typedef struct {
  pd_map_op op;
  pd_block out;
  pd_strided a, b;
  paddle_real p, q;
} pd_map_args;

// out[i, 0] = scale * (the sum over row i of pd_row_term) + scale_out * out[i, 0].
typedef struct {
  pd_row_op op;
  pd_block out, a, b;
  paddle_real scale, scale_out;
} pd_row_reduce_args;

typedef struct {
  pd_block cost, grad;  // either may have NULL data
  pd_block logits;
  const int *labels;
  paddle_real scale;
} pd_softmax_cost_args;

// Element (i, j) of out gets the value numbered first + i * row_step + j.
typedef struct {
  pd_distribution distribution;
  pd_block out;
  uint64_t key, first, row_step;
  paddle_real p, q;
} pd_random_args;

enum { PD_UPDATE_STATES = 3 };

typedef struct {
  pd_update_rule rule;
  pd_block value;
  pd_strided grad;                     // this and the states have a column step of 1
  pd_strided state[PD_UPDATE_STATES];  // those that the rule lacks repeat `value`, untouched
  pd_update_scalars scalars;
} pd_update_args;

typedef struct {
  bool broken;
  size_t position;  // of the first int that breaks the rule
  int value;
} pd_int_verdict;

typedef struct {
  int64_t sum;
  int min, max;
} pd_int_summary;

// What only a back end with memory and a queue of its own needs.
typedef struct {
  const int *id;  // the number that the driver knows it by
  // Whether kernels can use `bytes` of the caller's memory, which holds values of `value_size`.
  paddle_error (*check_borrowed)(const void *data, size_t bytes, size_t value_size);
  // Waits for all queued work.
  paddle_error (*synchronize)(void);
  // check_ints twice, with one wait. The second list may be empty.
  paddle_error (*check_int_pair)(pd_int_verdict verdicts[2], const pd_ints lists[2],
                                 const pd_int_rule rules[2]);
} pd_device_ops;

// What a table's `convolve` takes, and on planar images its `convolve_transposed` and
// `filter_gradient`, which read no packed filters. The rest is done with unfold, gemm and fold.
typedef struct {
  bool (*suits)(const pd_conv_shape *shape);
  // Both NULL if it reads the filters as stored. Otherwise it reads only a packed copy, as large as
  // packed_filters(shape) filters, that `pack` writes into zeroed memory.
  size_t (*packed_filters)(const pd_conv_shape *shape);
  void (*pack)(paddle_real *packed, const pd_conv_shape *shape, const paddle_real *filters);
  // The values of workspace for `filter_gradient`. NULL if it needs none.
  size_t (*gradient_workspace)(const pd_filter_gradient_args *args);
  pd_layout layout;  // on which `convolve` and `pool` are fastest
} pd_conv_ops;

// For a b that stays the same from one product to the next, and is depth x cols.
typedef struct {
  bool (*repays)(pd_strided b, size_t depth, size_t cols);
  // `pack` writes `count` values into zeroed memory.
  size_t (*count)(size_t depth, size_t cols);
  void (*pack)(paddle_real *packed, pd_strided b, size_t depth, size_t cols);
  // It may read b too. `a` has a column step of 1.
  paddle_error (*gemm)(const pd_gemm_args *args, paddle_real *packed);
} pd_packing_ops;

// Entries trust their arguments: math/ops checks indices and deals with empty operands first.
// A `scale_out` or `beta` of 0 means that the destination is not read.
typedef struct pd_backend {
  const char *name;
  const pd_memory_ops *memory;
  const pd_device_ops *device;  // NULL on the host
  const pd_conv_ops *conv;
  const pd_packing_ops *packing;  // NULL where packed weights gain nothing

  paddle_error (*gemm)(const pd_gemm_args *args);
  paddle_error (*transpose)(pd_block out, pd_block a);
  paddle_error (*sparse_mul)(const pd_sparse_mul_args *args);
  paddle_error (*sampled_mul)(const pd_sampled_mul_args *args);
  paddle_error (*add_sparse)(pd_strided out, const pd_csr *sparse);

  paddle_error (*map)(const pd_map_args *args);
  paddle_error (*update)(const pd_update_args *args);
  paddle_error (*random)(const pd_random_args *args);

  paddle_error (*channel_norm)(const pd_channel_norm_args *args);
  paddle_error (*response_norm)(const pd_response_norm_args *args);
  paddle_error (*rearrange)(const pd_rearrange_args *args);

  paddle_error (*reduce_rows)(const pd_row_reduce_args *args);
  paddle_error (*sum_columns)(pd_block out, pd_block a, paddle_real scale, paddle_real scale_out);
  paddle_error (*total)(double *result, pd_total_op op, pd_block a);
  // Either of `values.data` and `columns` may be NULL; k is values.cols.
  paddle_error (*row_max)(pd_block values, int *columns, pd_block a);

  paddle_error (*softmax)(pd_block out, pd_block a);
  paddle_error (*softmax_derivative)(pd_block grad, pd_block output);
  paddle_error (*softmax_cross_entropy)(const pd_softmax_cost_args *args);
  paddle_error (*cross_entropy)(pd_block cost, pd_block probabilities, const int *labels);
  paddle_error (*cross_entropy_gradient)(pd_block grad, pd_block probabilities, const int *labels,
                                         paddle_real scale);
  paddle_error (*classification_error)(pd_block errors, pd_block scores, const int *labels,
                                       size_t k);

  paddle_error (*select_rows)(pd_block out, pd_block table, const int *ids, paddle_real scale_out);
  paddle_error (*add_to_rows)(pd_block table, pd_block a, const int *ids, paddle_real scale);
  // table[ids[i]] = a[i], or zeros if a.data is NULL. Apart from -1, no id repeats.
  paddle_error (*put_rows)(pd_block table, pd_block a, const int *ids);
  paddle_error (*sequence_pool)(pd_block out, pd_block a, const int *starts,
                                paddle_sequence_pooling pooling, paddle_real scale_out);
  paddle_error (*sequence_pool_gradient)(pd_block grad, pd_block pooled, const int *starts,
                                         paddle_sequence_pooling pooling);
  paddle_error (*sequence_max)(pd_block out, int *winners, pd_block a, const int *starts);
  paddle_error (*sequence_max_gradient)(pd_block grad, pd_block pooled, const int *winners);
  paddle_error (*cell)(const pd_cell_args *args);
  paddle_error (*cell_gradient)(const pd_cell_gradient_args *args);

  paddle_error (*convolve)(const pd_conv_args *args);
  paddle_error (*convolve_transposed)(const pd_conv_args *args);
  paddle_error (*filter_gradient)(const pd_filter_gradient_args *args, paddle_real *workspace);
  paddle_error (*unfold)(const pd_unfold_args *args);
  paddle_error (*fold)(const pd_fold_args *args);
  paddle_error (*pool)(const pd_pool_args *args);
  paddle_error (*pool_gradient)(const pd_pool_gradient_args *args);

  paddle_error (*check_ints)(pd_int_verdict *verdict, pd_ints ints, pd_int_rule rule);
  paddle_error (*summarize_ints)(pd_int_summary *summary, pd_ints ints);
  paddle_error (*fill_ints)(pd_ints out, int value);
  paddle_error (*select_ints)(pd_ints out, const int *source, const int *ids);
  paddle_error (*ints_to_reals)(pd_block out, const int *source);
} pd_backend;

// The table that `useGPU` stands for.
paddle_error pd_backend_select(const pd_backend **backend, bool use_gpu);

#endif
