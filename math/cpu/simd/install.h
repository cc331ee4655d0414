// Every kernel that is written over vector.h. Each instruction set compiles this once.
#ifndef PD_MATH_CPU_SIMD_INSTALL_H
#define PD_MATH_CPU_SIMD_INSTALL_H

#include "math/cpu/simd/cell.h"
#include "math/cpu/simd/cell_gradient.h"
#include "math/cpu/simd/channels.h"
#include "math/cpu/simd/conv.h"
#include "math/cpu/simd/conv_transposed.h"
#include "math/cpu/simd/filter_gradient.h"
#include "math/cpu/simd/gemm.h"
#include "math/cpu/simd/indexed.h"
#include "math/cpu/simd/map.h"
#include "math/cpu/simd/pool_gradient.h"
#include "math/cpu/simd/reduction.h"
#include "math/cpu/simd/softmax.h"
#include "math/cpu/simd/update.h"
#include "math/cpu/simd/winograd.h"

static void install_vector_kernels(pd_backend *kernels) {
  static const pd_conv_ops conv_ops = {convolves_directly, packed_filters, pack_filters,
                                       gradient_workspace, PD_BLOCKED};
  kernels->packing = &packing;
  kernels->gemm = gemm;
  kernels->sparse_mul = sparse_mul;
  kernels->sampled_mul = sampled_mul;
  kernels->map = map;
  kernels->update = update;
  kernels->channel_norm = channel_norm;
  kernels->response_norm = response_norm;
  kernels->reduce_rows = reduce_rows;
  kernels->sum_columns = sum_columns;
  kernels->total = total;
  kernels->softmax = softmax;
  kernels->softmax_derivative = softmax_derivative;
  kernels->softmax_cross_entropy = softmax_cross_entropy;
  kernels->select_rows = select_rows;
  kernels->add_to_rows = add_to_rows;
  kernels->sequence_pool = sequence_pool;
  kernels->sequence_pool_gradient = sequence_pool_gradient;
  kernels->sequence_max = sequence_max;
  kernels->cell = cell;
  kernels->cell_gradient = cell_gradient;
  kernels->conv = &conv_ops;
  kernels->convolve = convolve_either_way;
  kernels->convolve_transposed = convolve_transposed;
  kernels->filter_gradient = filter_gradient;
  kernels->pool = pool;
  kernels->pool_gradient = pool_gradient;
}

#endif
