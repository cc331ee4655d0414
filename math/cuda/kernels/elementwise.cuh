// Kernels in which each result depends on one place in each input.
#ifndef PD_MATH_CUDA_KERNELS_ELEMENTWISE_CUH
#define PD_MATH_CUDA_KERNELS_ELEMENTWISE_CUH

#include "math/cuda/kernels/packs.cuh"

// `op` is a constant, so the compiler drops the loads of operands that it ignores.
PD_DEVICE void map_with(pd_map_op op, const pd_map_args *args) {
  PD_FOR_THREADS(index, pd_pack_count(args->out)) {
    pd_place p = place_of(index, args->out);
    paddle_real *out_row = pd_row(args->out, p.row);
    const paddle_real *b_row = pd_at(args->b, p.row, 0);
    pd_pack out = load_pack(out_row, p.at), a = load_pack(pd_at(args->a, p.row, 0), p.at);
    pd_pack b = args->b.col_step == 0 ? splat(*b_row) : load_pack(b_row, p.at);
    PD_FOR_PACK(k) out.v[k] = pd_map_formula(op, out.v[k], a.v[k], b.v[k], args->p, args->q);
    store_pack(out_row, p.at, out);
  }
}

PD_KERNEL(pd_kernel_map, pd_map_args) {
#define CASE(op) \
  case op: map_with(op, &args); break;
  switch (args.op) { PD_EACH_MAP_OP(CASE) }
#undef CASE
}

PD_DEVICE size_t states_written(pd_update_rule rule) {
  if (rule == PD_UPDATE_SGD || rule == PD_UPDATE_SGD_RATES) return 1;
  return rule == PD_UPDATE_RMSPROP || rule == PD_UPDATE_ADADELTA ? 3 : 2;
}

PD_DEVICE void update_with(pd_update_rule rule, const pd_update_args *args) {
  PD_FOR_THREADS(index, pd_pack_count(args->value)) {
    pd_place p = place_of(index, args->value);
    pd_pack value = load_pack(pd_row(args->value, p.row), p.at);
    pd_pack grad = load_pack(pd_at(args->grad, p.row, 0), p.at), state[PD_UPDATE_STATES];
    PD_UNROLL for (size_t s = 0; s < PD_UPDATE_STATES; s++) {
      state[s] = load_pack(pd_at(args->state[s], p.row, 0), p.at);
    }
    PD_FOR_PACK(k) {
      pd_update_formula(rule, &args->scalars, grad.v[k], &value.v[k], &state[0].v[k],
                        &state[1].v[k], &state[2].v[k]);
    }
    store_pack(pd_row(args->value, p.row), p.at, value);
    PD_UNROLL for (size_t s = 0; s < PD_UPDATE_STATES; s++) {
      if (s < states_written(rule)) store_pack(pd_at(args->state[s], p.row, 0), p.at, state[s]);
    }
  }
}

PD_KERNEL(pd_kernel_update, pd_update_args) {
#define CASE(rule) \
  case rule: update_with(rule, &args); break;
  switch (args.rule) { PD_EACH_UPDATE_RULE(CASE) }
#undef CASE
}

PD_KERNEL(pd_kernel_random, pd_random_args) {
  PD_FOR_THREADS(index, pd_pack_count(args.out)) {
    pd_place p = place_of(index, args.out);
    uint64_t first = args.first + p.row * args.row_step + p.at.col;
    pd_pack out;
    PD_FOR_PACK(k) {
      out.v[k] = pd_random_formula(args.distribution, args.key, first + k, args.p, args.q);
    }
    store_pack(pd_row(args.out, p.row), p.at, out);
  }
}

PD_KERNEL(pd_kernel_cell, pd_cell_args) {
  size_t size = args.hidden.cols;
  PD_FOR_THREADS(index, args.hidden.rows * size) {
    pd_cell_row row = pd_cell_row_at(&args, index / size);
    pd_cell_formula(&args, &row, index % size);
  }
}

PD_KERNEL(pd_kernel_cell_gradient, pd_cell_gradient_args) {
  size_t size = args.hidden.cols;
  PD_FOR_THREADS(index, args.hidden.rows * size) {
    pd_cell_gradient_row row = pd_cell_gradient_row_at(&args, index / size);
    pd_cell_gradient_formula(&args, &row, index % size);
  }
}

// A softmax is left for its own kernel.
PD_KERNEL(pd_kernel_finish_layer, pd_layer_args) {
  PD_FOR_THREADS(index, pd_pack_count(args.out)) {
    pd_place p = place_of(index, args.out);
    pd_pack out = load_pack(pd_row(args.out, p.row), p.at);
    if (args.bias) {
      pd_pack bias = load_pack(args.bias, p.at);
      PD_FOR_PACK(k) out.v[k] += bias.v[k];
    }
    PD_FOR_PACK(k) out.v[k] = pd_activation_formula(args.activation, out.v[k]);
    store_pack(pd_row(args.out, p.row), p.at, out);
  }
}

// Through shared memory, so that both the reads and the writes run along rows.
PD_KERNEL(pd_kernel_transpose, pd_pair_args) {
  enum { TILE = PD_TRANSPOSE_TILE, LINES_AT_ONCE = PD_BLOCK / TILE };
  __shared__ paddle_real tile[TILE][TILE + 1];  // the extra column spreads a column over the banks
  size_t across = pd_div_up(args.a.cols, TILE), x = threadIdx.x % TILE;
  PD_FOR_BLOCKS(index, across * pd_div_up(args.a.rows, TILE)) {
    size_t top = index / across * TILE, left = index % across * TILE;
    PD_UNROLL for (size_t line = 0; line < TILE; line += LINES_AT_ONCE) {
      size_t y = line + threadIdx.x / TILE;
      bool inside = top + y < args.a.rows && left + x < args.a.cols;
      tile[y][x] = inside ? pd_row(args.a, top + y)[left + x] : 0;
    }
    __syncthreads();
    PD_UNROLL for (size_t line = 0; line < TILE; line += LINES_AT_ONCE) {
      size_t y = line + threadIdx.x / TILE;
      if (left + y < args.out.rows && top + x < args.out.cols) {
        pd_row(args.out, left + y)[top + x] = tile[x][y];
      }
    }
    __syncthreads();
  }
}

PD_DEVICE void copy_in_units(size_t unit, const pd_copy_args *args) {
  size_t per_row = args->row_bytes / unit;
  PD_FOR_THREADS(index, args->rows * per_row) {
    size_t row = index / per_row, byte = (index - row * per_row) * unit;
    char *to = (char *)args->to + row * args->to_pitch + byte;
    const char *from = (const char *)args->from + row * args->from_pitch + byte;
    if (unit == sizeof(pd_pack)) store_whole((pd_pack *)to, *(const pd_pack *)from);
    if (unit == sizeof(int)) *(int *)to = *(const int *)from;
    if (unit == 1) *to = *from;
  }
}

PD_KERNEL(pd_kernel_copy_rows, pd_copy_args) {
  size_t bits =
      (uintptr_t)args.to | (uintptr_t)args.from | args.to_pitch | args.from_pitch | args.row_bytes;
  if (bits % sizeof(pd_pack) == 0) {
    copy_in_units(sizeof(pd_pack), &args);
  } else if (bits % sizeof(int) == 0) {
    copy_in_units(sizeof(int), &args);
  } else {
    copy_in_units(1, &args);
  }
}

PD_KERNEL(pd_kernel_set_ints, pd_set_ints_args) {
  PD_FOR_THREADS(i, args.out.count) {
    args.out.data[i] = args.ids && args.ids[i] >= 0 ? args.source[args.ids[i]] : args.value;
  }
}

PD_KERNEL(pd_kernel_ints_to_reals, pd_convert_args) {
  PD_FOR_THREADS(index, pd_pack_count(args.out)) {
    pd_place p = place_of(index, args.out);
    const int *source = args.source + p.row * args.out.cols + p.at.col;
    pd_pack out;
    PD_FOR_PACK(k) out.v[k] = k < p.at.count ? (paddle_real)source[k] : 0;
    store_pack(pd_row(args.out, p.row), p.at, out);
  }
}

#endif
