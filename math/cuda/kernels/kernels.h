// The kernels and their arguments, as host code and kernel code both see them.
//
// Every kernel takes one struct, runs in blocks of PD_BLOCK threads, and is right for any number of
// blocks. None uses atomics, so each gives the same bits every time on one kind of GPU.
#ifndef PD_MATH_CUDA_KERNELS_KERNELS_H
#define PD_MATH_CUDA_KERNELS_KERNELS_H

#include "math/backend.h"

enum {
  PD_WARP = 32,
  PD_BLOCK = 256,
  PD_BLOCKS_PER_MULTIPROCESSOR = 4,    // that registers always leave room for
  PD_PACK = 16 / sizeof(paddle_real),  // values in one memory access
  PD_CHUNK_PACKS = 4,                  // accesses that a thread of a reduction has in flight
  PD_CHUNK = PD_CHUNK_PACKS * PD_PACK,
  PD_TRANSPOSE_TILE = 32,
  PD_SORT_TILE = 2048,
  PD_CHANNELS = 4  // the most results that one call gives the host
};

// `takes` is there for its type, which lets the compiler check a launch.
#define PD_DECLARE_KERNEL(name, args_type) \
  extern const struct name##_handle {      \
    const void *entry;                     \
    const args_type *takes;                \
  } name

PD_PORTABLE size_t pd_pack_count(pd_block b) { return b.rows * pd_div_up(b.cols, PD_PACK); }

PD_PORTABLE size_t pd_strip_count(size_t cols, unsigned lanes) {
  return pd_div_up(cols, (size_t)lanes * PD_PACK);
}

// In what follows, `lanes` is the size of the team of threads that shares a row: a power of two, up
// to PD_BLOCK.

#ifdef __cplusplus
extern "C" {
#endif

// cast.cuh

PD_DECLARE_KERNEL(pd_kernel_cast, pd_cast_args);

// elementwise.cuh

typedef struct {
  pd_block out;
  const paddle_real *bias;  // may be NULL
  paddle_activation activation;
} pd_layer_args;

typedef struct {
  pd_block out, a;
} pd_pair_args;

// out[i] is source[ids[i]], or without ids `value`.
typedef struct {
  pd_ints out;
  const int *source, *ids;
  int value;
} pd_set_ints_args;

typedef struct {
  pd_block out;
  const int *source;
} pd_convert_args;

PD_DECLARE_KERNEL(pd_kernel_map, pd_map_args);
PD_DECLARE_KERNEL(pd_kernel_update, pd_update_args);
PD_DECLARE_KERNEL(pd_kernel_random, pd_random_args);
PD_DECLARE_KERNEL(pd_kernel_cell, pd_cell_args);
PD_DECLARE_KERNEL(pd_kernel_cell_gradient, pd_cell_gradient_args);
PD_DECLARE_KERNEL(pd_kernel_finish_layer, pd_layer_args);
PD_DECLARE_KERNEL(pd_kernel_transpose, pd_pair_args);
PD_DECLARE_KERNEL(pd_kernel_copy_rows, pd_copy_args);
PD_DECLARE_KERNEL(pd_kernel_set_ints, pd_set_ints_args);
PD_DECLARE_KERNEL(pd_kernel_ints_to_reals, pd_convert_args);

// image.cuh

typedef struct {
  pd_filter_gradient_args gradient;
  unsigned lanes;
} pd_weight_teams_args;

PD_DECLARE_KERNEL(pd_kernel_convolve, pd_conv_args);
PD_DECLARE_KERNEL(pd_kernel_convolve_transposed, pd_conv_args);
PD_DECLARE_KERNEL(pd_kernel_filter_gradient, pd_weight_teams_args);
PD_DECLARE_KERNEL(pd_kernel_unfold, pd_unfold_args);
PD_DECLARE_KERNEL(pd_kernel_fold, pd_fold_args);
PD_DECLARE_KERNEL(pd_kernel_pool, pd_pool_args);
PD_DECLARE_KERNEL(pd_kernel_pool_gradient, pd_pool_gradient_args);

// channels.cuh

PD_DECLARE_KERNEL(pd_kernel_channel_norm, pd_channel_norm_args);
PD_DECLARE_KERNEL(pd_kernel_response_norm, pd_response_norm_args);
PD_DECLARE_KERNEL(pd_kernel_rearrange, pd_rearrange_args);

// sums.cuh

// out[i * step] = scale * sum i + scale_out * out[i * step]. Sums made in several parts wait in
// partials[i * parts + part] for pd_kernel_finish_sums.
typedef struct {
  paddle_real *out;
  size_t count, step;
  paddle_real scale, scale_out;
  size_t parts;
  double *partials;
} pd_sums;

typedef struct {
  pd_sums sums;
  pd_block a, b;
  pd_row_op op;
  unsigned lanes;
} pd_sum_args;

PD_DECLARE_KERNEL(pd_kernel_sum_rows, pd_sum_args);
PD_DECLARE_KERNEL(pd_kernel_sum_columns, pd_sum_args);
PD_DECLARE_KERNEL(pd_kernel_finish_sums, pd_sum_args);

// totals.cuh: each block leaves its part of result c in results[c * blocks + block].

typedef struct {
  double *results;
  pd_block a;
  pd_total_op op;
  unsigned lanes;
} pd_total_args;

// The results are the first position in each list that breaks its rule, or infinity.
typedef struct {
  double *results;
  pd_ints lists[2];
  pd_int_rule rules[2];
} pd_check_args;

// A sum of ints outgrows a double, so it is kept as multiples of PD_SUM_UNIT and remainders.
enum { PD_SUMMARY_UNITS, PD_SUMMARY_REMAINDERS, PD_SUMMARY_MIN, PD_SUMMARY_MAX };
enum { PD_SUM_UNIT = 1 << 16 };

typedef struct {
  double *results;
  pd_ints ints;
} pd_summary_args;

typedef struct {
  double *results;
  const double *partials;
  size_t channels, parts;
  pd_total_op ops[PD_CHANNELS];
} pd_finish_totals_args;

PD_DECLARE_KERNEL(pd_kernel_total, pd_total_args);
PD_DECLARE_KERNEL(pd_kernel_check_ints, pd_check_args);
PD_DECLARE_KERNEL(pd_kernel_summarize_ints, pd_summary_args);
PD_DECLARE_KERNEL(pd_kernel_finish_totals, pd_finish_totals_args);

// rows.cuh

// With no labels, `grad` gets scale * softmax(logits).
typedef struct {
  pd_softmax_cost_args call;
  unsigned lanes;
} pd_softmax_args;

typedef struct {
  pd_block out, a;
  const int *labels;
  size_t k;
  paddle_real scale;
  unsigned lanes;
} pd_rows_args;

typedef struct {
  pd_block values, a;
  int *columns;
  unsigned lanes;
} pd_row_max_args;

PD_DECLARE_KERNEL(pd_kernel_softmax, pd_softmax_args);
PD_DECLARE_KERNEL(pd_kernel_softmax_derivative, pd_rows_args);
PD_DECLARE_KERNEL(pd_kernel_cross_entropy, pd_rows_args);
PD_DECLARE_KERNEL(pd_kernel_cross_entropy_gradient, pd_rows_args);
PD_DECLARE_KERNEL(pd_kernel_classification_error, pd_rows_args);
PD_DECLARE_KERNEL(pd_kernel_row_max, pd_row_max_args);

// sort.cuh

// Sorted by falling key, and among equal keys by rising position.
typedef struct {
  double key;
  size_t position;
} pd_record;

// One stage of a bitonic network, over `lists` lists of `length` records each.
typedef struct {
  pd_record *records;
  size_t lists, length;
  size_t span;   // a power of two: records are compared within groups of this many
  bool merging;  // false if each half of a group is sorted, or for tiles if nothing is yet
} pd_sort_args;

typedef struct {
  pd_row_max_args call;
  pd_record *records;
} pd_ranking_args;

PD_DECLARE_KERNEL(pd_kernel_sort_tiles, pd_sort_args);
PD_DECLARE_KERNEL(pd_kernel_sort_step, pd_sort_args);
PD_DECLARE_KERNEL(pd_kernel_list_rows, pd_ranking_args);
PD_DECLARE_KERNEL(pd_kernel_take_best, pd_ranking_args);

// gather.cuh

typedef struct {
  pd_block out, table;
  const int *ids;
  paddle_real scale_out;
} pd_select_args;

typedef struct {
  pd_block table, a;
  const int *ids;
} pd_put_args;

typedef struct {
  pd_block pooled, steps;
  const int *starts;
  int *winners;
  paddle_sequence_pooling pooling;
  paddle_real scale_out;
  unsigned lanes;
} pd_sequence_args;

typedef struct {
  pd_sampled_mul_args call;
  unsigned lanes;
} pd_sampling_args;

PD_DECLARE_KERNEL(pd_kernel_select_rows, pd_select_args);
PD_DECLARE_KERNEL(pd_kernel_put_rows, pd_put_args);
PD_DECLARE_KERNEL(pd_kernel_sparse_mul, pd_sparse_mul_args);
PD_DECLARE_KERNEL(pd_kernel_sampled_mul, pd_sampling_args);
PD_DECLARE_KERNEL(pd_kernel_sequence_pool, pd_sequence_args);
PD_DECLARE_KERNEL(pd_kernel_sequence_pool_gradient, pd_sequence_args);
PD_DECLARE_KERNEL(pd_kernel_sequence_max, pd_sequence_args);

// scatter.cuh: additions whose targets may repeat. They are listed, sorted by target, and then made
// in their first order.

typedef enum {
  PD_SCATTER_ROWS,            // out[ids[n], :] += scale * source[n, :]
  PD_SCATTER_SPARSE_PRODUCT,  // out[j, :] += scale * entry n * source[i, :], for entry n at (i, j)
  PD_SCATTER_SPARSE_ENTRIES,  // out[i, j] += entry n
  PD_SCATTER_WINNERS          // out[ids[n], j] += source[i, j], for n = i * id_cols + j
} pd_scatter_kind;

// Stands for weight * source[source_offset...], or with no source for the weight alone.
typedef struct {
  size_t source_offset;
  paddle_real weight;
} pd_term;

typedef struct {
  pd_scatter_kind kind;
  pd_strided out, source;
  size_t width;  // values in each addition
  const int *ids;
  size_t id_cols;
  pd_csr sparse;
  paddle_real scale;
  size_t first, count;  // the additions of this round
  pd_record *records;   // whose key is an offset into `out`, or -1
  pd_term *terms;
} pd_scatter_args;

PD_DECLARE_KERNEL(pd_kernel_list_additions, pd_scatter_args);
PD_DECLARE_KERNEL(pd_kernel_scatter, pd_scatter_args);

#ifdef __cplusplus
}
#endif

#endif
