// The dense product, with its bias and activation, and with b packed beforehand.
#include <stdlib.h>

#include "tests/kernels/subject.h"
#include "tests/kernels/sweep.h"

// By Cauchy and Schwarz, two norms bound a sum of magnitudes at far less cost than a product.
static double *row_norms(pd_strided s, size_t rows, size_t depth) {
  double *norms = must_allocate(rows, sizeof *norms);
  for (size_t i = 0; i < rows; i++) {
    double sum = 0;
    for (size_t k = 0; k < depth; k++) sum += (double)*pd_at(s, i, k) * (double)*pd_at(s, i, k);
    norms[i] = sqrt(sum + REAL_MIN);  // squares may have underflowed
  }
  return norms;
}

// Carries the slack of a row of sums through the activation.
static void allow_activation(operand *out, size_t i, paddle_activation activation) {
  double *slack = out->slack + i * out->cols, most = 0;
  for (size_t j = 0; j < out->cols; j++) most = fmax(most, slack[j]);
  for (size_t j = 0; j < out->cols; j++) {
    double y = value_wanted(out, i, j);
    if (activation == kPD_ACT_SOFTMAX) {
      // Subtracting the maximum rounds too, by up to half an ULP of the floor.
      size_t count = softmax_roundings(out->cols) + (size_t)-PD_SOFTMAX_FLOOR;
      slack[j] = y * expm1(2 * most) + roundings(count, y);
    } else {
      // None of the others has a slope above 1.
      slack[j] += roundings(activation == kPD_ACT_RELU ? 1 : FUNCTION_ULPS, y);
    }
  }
}

// `g` describes the operands as they were before the call.
static void allow_product(const trial *t, operand *out, const pd_gemm_args *g) {
  double *a_norms = row_norms(g->a, t->rows, t->depth);
  double *b_norms = row_norms(pd_transposed(g->b), t->cols, t->depth);
  for (size_t i = 0; i < t->rows; i++) {
    for (size_t j = 0; j < t->cols; j++) {
      double magnitude = fabs((double)g->alpha) * a_norms[i] * b_norms[j] +
                         kept_magnitude(out, i, j, g->beta) +
                         (g->bias ? fabs((double)g->bias[j]) : 0);
      allow(out, i, j, sum_slack(t, t->depth, magnitude));
    }
    if (g->activation != kPD_ACT_LINEAR) allow_activation(out, i, g->activation);
  }
  free(a_norms);
  free(b_norms);
}

// Whether or not the table would choose to pack at this size.
static paddle_error multiply_packed(const pd_backend *table, const pd_gemm_args *g) {
  const pd_packing_ops *packing = table->packing;
  if (!packing) return table->gemm(g);
  paddle_real *packed = must_allocate(packing->count(g->depth, g->out.cols), sizeof *packed);
  packing->pack(packed, g->b, g->depth, g->out.cols);
  paddle_error error = packing->gemm(g, packed);
  free(packed);
  return error;
}

static void check_gemm(trial *t) {
  bool transpose_a = t->variant & 1, transpose_b = t->variant & 2;
  pd_gemm_args g = {.depth = t->depth, .alpha = pick_scale(t), .beta = pick_scale_out(t)};
  g.activation = one_in(t, 2) ? kPD_ACT_LINEAR : (paddle_activation)(1 + pick(t, kPD_ACT_SOFTMAX));
  // A saturated activation would hide a wrong sum.
  if (g.activation > kPD_ACT_RELU && t->depth > 64) g.alpha /= 8;
  describe(", alpha %g, beta %g, activation %d", (double)g.alpha, (double)g.beta, g.activation);

  operand *out = add_result(t, "out", t->rows, t->cols, g.beta);
  operand *a = add_oriented(t, "a", t->rows, t->depth, transpose_a);
  operand *b = add_oriented(t, "b", t->depth, t->cols, transpose_b);
  if ((t->rows >= 32 || t->rows == 1) && t->depth >= 64 && !one_in(t, 3))
    thin_out(t, transpose_a && one_in(t, 2) ? b : a);
  operand *bias = one_in(t, 2) ? add_reals(t, "bias", 1, t->cols, -1, 1) : NULL;
  bool packs = test_subject()->table.packing && !transpose_a;
  operand *from_packed = packs ? add_result(t, "out of packed b", t->rows, t->cols, g.beta) : NULL;
  while (trial_next_table(t)) {
    g.out = block_of(out);
    g.a = oriented(block_of(a), transpose_a);
    g.b = oriented(block_of(b), transpose_b);
    g.bias = data_of(bias);
    t->error = t->table->gemm(&g);
    g.out = block_of(from_packed);
    if (packs && !t->error) t->error = multiply_packed(t->table, &g);
  }
  g.a.data = initial(a, 0, 0);
  g.b.data = initial(b, 0, 0);
  g.bias = bias ? initial(bias, 0, 0) : NULL;
  allow_product(t, out, &g);
  if (packs) allow_product(t, from_packed, &g);
}

CONFORMANCE({ENTRY(gemm), check_gemm, product_shape, 4, 4})
