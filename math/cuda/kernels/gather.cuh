// Kernels that read through indices, which have been checked, and write each result once.
#ifndef PD_MATH_CUDA_KERNELS_GATHER_CUH
#define PD_MATH_CUDA_KERNELS_GATHER_CUH

#include "math/cuda/kernels/sums.cuh"

PD_KERNEL(pd_kernel_select_rows, pd_select_args) {
  PD_FOR_THREADS(index, pd_pack_count(args.out)) {
    pd_place p = place_of(index, args.out);
    int id = args.ids[p.row];
    pd_pack out = id < 0 ? splat(0) : load_pack(pd_row(args.table, (size_t)id), p.at);
    if (args.scale_out != 0) {
      pd_pack old = load_pack(pd_row(args.out, p.row), p.at);
      PD_FOR_PACK(k) out.v[k] = pd_blend(out.v[k], args.scale_out, &old.v[k]);
    }
    store_pack(pd_row(args.out, p.row), p.at, out);
  }
}

PD_KERNEL(pd_kernel_put_rows, pd_put_args) {
  PD_FOR_THREADS(index, pd_pack_count(args.a)) {
    pd_place p = place_of(index, args.a);
    int id = args.ids[p.row];
    if (id < 0) continue;
    pd_pack values = args.a.data ? load_pack(pd_row(args.a, p.row), p.at) : splat(0);
    store_pack(pd_row(args.table, (size_t)id), p.at, values);
  }
}

typedef struct {
  size_t row, col;
} pd_cell;

// Numbers the cells so that neighbouring threads write neighbouring values of `out`.
PD_DEVICE pd_cell cell_of(size_t index, size_t rows, size_t cols, pd_strided out) {
  if (out.col_step == 1) return (pd_cell){index / cols, index % cols};
  return (pd_cell){index % rows, index / rows};
}

// For a sparse operand that is not transposed.
PD_KERNEL(pd_kernel_sparse_mul, pd_sparse_mul_args) {
  const pd_csr *sparse = &args.sparse;
  PD_FOR_THREADS(index, sparse->rows * args.width) {
    pd_cell cell = cell_of(index, sparse->rows, args.width, args.out);
    paddle_real *out = pd_at(args.out, cell.row, cell.col), sum = *out;
    size_t end = (size_t)sparse->offsets[cell.row + 1];
    for (size_t e = (size_t)sparse->offsets[cell.row]; e < end; e++) {
      paddle_real weight = args.scale * pd_csr_value(sparse, e);
      sum += weight * *pd_at(args.dense, (size_t)sparse->indices[e], cell.col);
    }
    *out = sum;
  }
}

PD_KERNEL(pd_kernel_sampled_mul, pd_sampling_args) {
  const pd_sampled_mul_args *call = &args.call;
  PD_FOR_GROUPS(group, call->out.nnz, args.lanes) {
    pd_team team = team_in_group(group, call->out.nnz, args.lanes);
    size_t i = range_holding(call->out.offsets, call->out.rows, team.item);
    size_t j = (size_t)call->out.indices[team.item];
    double sum = 0;
    for (size_t k = team.lane; k < call->depth && !team.idle; k += team.lanes) {
      sum += (double)*pd_at(call->a, i, k) * (double)*pd_at(call->b, k, j);
    }
    sum = team_fold(PD_TOTAL_SUM, sum, team.lanes);
    if (team.lane == 0 && !team.idle) {
      paddle_real *value = &call->out.values[team.item];
      *value = pd_blend(call->alpha * (paddle_real)sum, call->beta, value);
    }
  }
}

PD_KERNEL(pd_kernel_sequence_pool, pd_sequence_args) {
  size_t strips = pd_strip_count(args.pooled.cols, args.lanes);
  PD_FOR_BLOCKS(index, args.pooled.rows * strips) {
    pd_block sequence = pd_block_sequence(args.steps, args.starts, index / strips);
    paddle_real weight = pd_pooling_weight(args.pooling, sequence.rows);
    pd_sums sums = {
        pd_row(args.pooled, index / strips), sequence.cols, 1, weight, args.scale_out, 1, NULL};
    sum_strip(&sums, 0, sequence, index % strips, args.lanes);
  }
}

PD_KERNEL(pd_kernel_sequence_pool_gradient, pd_sequence_args) {
  PD_FOR_THREADS(index, pd_pack_count(args.steps)) {
    pd_place p = place_of(index, args.steps);
    size_t s = range_holding(args.starts, args.pooled.rows, p.row);
    paddle_real weight =
        pd_pooling_weight(args.pooling, (size_t)(args.starts[s + 1] - args.starts[s]));
    pd_pack grad = load_pack(pd_row(args.steps, p.row), p.at);
    pd_pack pooled = load_pack(pd_row(args.pooled, s), p.at);
    PD_FOR_PACK(k) grad.v[k] += weight * pooled.v[k];
    store_pack(pd_row(args.steps, p.row), p.at, grad);
  }
}

PD_KERNEL(pd_kernel_sequence_max, pd_sequence_args) {
  PD_FOR_THREADS(index, args.pooled.rows * args.pooled.cols) {
    size_t s = index / args.pooled.cols, j = index % args.pooled.cols;
    paddle_real best = 0;
    int winner = -1;
    for (int i = args.starts[s]; i < args.starts[s + 1]; i++) {
      paddle_real x = pd_row(args.steps, (size_t)i)[j];
      if (winner >= 0 && !pd_ranks_above(x, best)) continue;
      best = x;
      winner = i;
    }
    pd_row(args.pooled, s)[j] = best;
    if (args.winners) args.winners[index] = winner;
  }
}

#endif
