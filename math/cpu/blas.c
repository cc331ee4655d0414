#include "math/cpu/blas.h"

#include <cblas.h>
#include <pthread.h>
#include <stdio.h>
#include <strings.h>

#include "math/cpu/blas_gate.h"
#include "math/cpu/cpu.h"
#include "math/cpu/reference/reference.h"
#include "math/ops/ops.h"

#define REAL_GEMM _Generic((paddle_real)0, float : cblas_sgemm, double : cblas_dgemm)
#define REAL_GEMV _Generic((paddle_real)0, float : cblas_sgemv, double : cblas_dgemv)

// Well inside 32 bits, because OpenBLAS adds sizes together in an int.
enum { SIZE_LIMIT = 1 << 29 };

typedef struct {
  enum CBLAS_TRANSPOSE transpose;
  blasint leading;
} layout;

static layout layout_of(pd_strided s, size_t rows, size_t cols) {
  // Where a side is 1 its step can be anything, but OpenBLAS still checks it.
  if (s.col_step == 1) return (layout){CblasNoTrans, (blasint)pd_max(s.row_step, cols)};
  return (layout){CblasTrans, (blasint)pd_max(s.col_step, rows)};
}

// y = alpha * matrix * x + beta * y, for a matrix of rows x depth and columns x and y.
static void gemv(const pd_gemm_args *g, pd_strided y, pd_strided matrix, size_t rows,
                 pd_strided x) {
  layout l = layout_of(matrix, rows, g->depth);
  bool flipped = l.transpose == CblasTrans;
  REAL_GEMV(CblasRowMajor, l.transpose, (blasint)(flipped ? g->depth : rows),
            (blasint)(flipped ? rows : g->depth), g->alpha, matrix.data, l.leading, x.data,
            (blasint)x.row_step, g->beta, y.data, (blasint)y.row_step);
}

static void call_blas(const pd_gemm_args *g) {
  pd_strided out = pd_strided_of(g->out);
  size_t rows = g->out.rows, cols = g->out.cols;
  if (rows > 1 && cols > 1) {
    layout a = layout_of(g->a, rows, g->depth), b = layout_of(g->b, g->depth, cols);
    REAL_GEMM(CblasRowMajor, a.transpose, b.transpose, (blasint)rows, (blasint)cols,
              (blasint)g->depth, g->alpha, g->a.data, a.leading, g->b.data, b.leading, g->beta,
              g->out.data, (blasint)g->out.stride);
    return;
  }
  // gemm is five times slower here. gemv clears y by scaling it, and whether 0 * NaN is then 0
  // depends on the OpenBLAS version.
  pd_gemm_args cleared = *g;
  if (g->beta == 0) {
    pd_fill(pd_cpu_kernels(), g->out, 0);
    cleared.beta = 1;
  }
  if (rows == 1) {
    gemv(&cleared, pd_transposed(out), pd_transposed(g->b), cols, pd_transposed(g->a));
  } else {
    gemv(&cleared, out, g->a, rows, g->b);
  }
}

// How far one call may go along a side. If a step along it is too long, it goes a line at a time.
static size_t reach(size_t step, size_t other_step, size_t limit) {
  return step > limit || other_step > limit ? 1 : limit;
}

// For a piece in which every step that is too long is along a side of 1.
static pd_strided shortened(pd_strided s, size_t limit) {
  return (pd_strided){s.data, pd_min(s.row_step, limit), pd_min(s.col_step, limit)};
}

static void call_in_pieces(const pd_gemm_args *g, size_t limit) {
  size_t most_rows = reach(g->a.row_step, g->out.stride, limit);
  size_t most_cols = reach(g->b.col_step, 1, limit);
  size_t most_depth = reach(g->a.col_step, g->b.row_step, limit);
  for (size_t i = 0; i < g->out.rows; i += most_rows) {
    for (size_t j = 0; j < g->out.cols; j += most_cols) {
      for (size_t k = 0; k < g->depth; k += most_depth) {
        pd_gemm_args piece = *g;
        piece.out = pd_block_window(g->out, (pd_window){i, pd_min(most_rows, g->out.rows - i), j,
                                                        pd_min(most_cols, g->out.cols - j)});
        piece.out.stride = pd_min(piece.out.stride, limit);
        piece.a = shortened(pd_strided_from(g->a, i, k), limit);
        piece.b = shortened(pd_strided_from(g->b, k, j), limit);
        piece.depth = pd_min(most_depth, g->depth - k);
        if (k > 0) piece.beta = 1;
        call_blas(&piece);
      }
    }
  }
}

// OpenBLAS keeps a small product on one thread.
static bool may_be_shared(const pd_gemm_args *g) {
  return g->out.rows > 1 && g->out.cols > 1 &&
         (double)g->out.rows * (double)g->out.cols * (double)g->depth > 0x1p18;
}

paddle_error pd_blas_gemm_within(const pd_gemm_args *args, size_t limit) {
  // Some of OpenBLAS's kernels step to a vector boundary by whole values and then rely on it.
  uintptr_t addresses =
      (uintptr_t)args->out.data | (uintptr_t)args->a.data | (uintptr_t)args->b.data;
  if (addresses % sizeof(paddle_real) != 0 || (may_be_shared(args) && !pd_blas_can_share_work()) ||
      !pd_blas_enter()) {
    return pd_reference_gemm(args);
  }
  call_in_pieces(args, limit);
  pd_blas_leave();
  return pd_finish_layer(pd_cpu_backend(), args->out, args->bias, args->activation);
}

paddle_error pd_blas_gemm(const pd_gemm_args *args) {
  return pd_blas_gemm_within(args, SIZE_LIMIT);
}

void pd_blas_set_thread_count(int count) {
  static int first_count, started;
  pd_blas_close();
  if (first_count == 0) started = first_count = openblas_get_num_threads();
  if (count > started) count = started += pd_blas_affordable_workers(count - started);
  openblas_set_num_threads(count > 0 ? count : first_count);
  pd_blas_reopen();
}

static char description[256];

// openblas_get_config rebuilds its text in a static buffer on every call.
static void describe(void) {
  snprintf(description, sizeof description, "%s", openblas_get_config());
}

const char *pd_blas_description(void) {
  static pthread_once_t described = PTHREAD_ONCE_INIT;
  pthread_once(&described, describe);
  return description;
}

size_t pd_blas_lanes(void) {
  static const struct {
    const char *core;
    size_t lanes;
  } known[] = {
      {"Haswell", 8}, {"Zen", 8}, {"SkylakeX", 16}, {"Cooperlake", 16}, {"SapphireRapids", 16}};
  const char *core = openblas_get_corename();
  for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
    if (strcasecmp(core, known[i].core) == 0) return known[i].lanes;
  }
  return 0;
}
