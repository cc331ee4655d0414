// Products and dense layers beside OpenBLAS, on one thread.
#include <math.h>
#include <stdio.h>

#include "bench/fc_model.h"

// Each round shape is followed by an odd one near it.
static const shape product_shapes[] = {{8, 8, 8, PLAIN},
                                       {7, 9, 11, PLAIN},
                                       {16, 16, 16, PLAIN},
                                       {17, 15, 19, PLAIN},
                                       {32, 32, 32, PLAIN},
                                       {33, 31, 35, PLAIN},
                                       {64, 64, 64, PLAIN},
                                       {63, 67, 65, PLAIN},
                                       {128, 128, 128, PLAIN},
                                       {127, 129, 125, PLAIN},
                                       {256, 256, 256, PLAIN},
                                       {255, 257, 261, PLAIN},
                                       {1024, 1024, 1024, PLAIN},
                                       {1001, 1023, 999, PLAIN},
                                       {2048, 2048, 2048, PLAIN},
                                       {2047, 2001, 2049, PLAIN},
                                       {1, 784, 128, PLAIN},
                                       {1, 783, 131, PLAIN},
                                       {1, 1024, 1024, PLAIN},
                                       {1, 1001, 1027, PLAIN},
                                       {8, 512, 512, PLAIN},
                                       {7, 511, 515, PLAIN},
                                       {32, 784, 128, PLAIN},
                                       {31, 785, 127, PLAIN},
                                       {128, 784, 128, PLAIN},
                                       {129, 781, 133, PLAIN},
                                       {128, 128, 10, PLAIN},
                                       {127, 131, 13, PLAIN},
                                       {64, 512, 2048, PLAIN},
                                       {65, 509, 2047, PLAIN},
                                       {784, 128, 128, A_TRANSPOSED},
                                       {783, 127, 129, A_TRANSPOSED},
                                       {128, 128, 784, B_TRANSPOSED},
                                       {129, 127, 785, B_TRANSPOSED}};

static const shape layer_shapes[] = {{8, 512, 512, LAYER},
                                     {32, 784, 128, LAYER},
                                     {128, 784, 128, LAYER},
                                     {128, 128, 10, LAYER},
                                     {64, 512, 2048, LAYER}};

// As in serving single requests, and in the steps of a recurrent layer.
static const shape few_row_shapes[] = {{1, 784, 128, LAYER},
                                       {1, 512, 2048, LAYER},
                                       {2, 512, 2048, LAYER},
                                       {4, 512, 2048, LAYER},
                                       {16, 512, 2048, LAYER}};

typedef struct {
  double ours, theirs;  // seconds
} timing;

static timing compare(shape s, double peak) {
  product p = product_create(s);
  contender all[4] = {{.run = run_library, .context = &p},
                      {.run = run_gemm, .context = &p},
                      {.run = run_gemv, .context = &p}};
  size_t count = s.m == 1 || s.n == 1 ? 3 : 2;
  for (size_t i = 0; i < count; i++) check_answer(&all[i]);
  if (s.form == LAYER) {
    fc_model model = fc_model_create(&p);
    all[count] = (contender){.run = run_fc_model, .context = &model};
    race(all, count + 1);
    fc_model_destroy(&model);
  } else {
    race(all, count);
  }
  product_destroy(&p);

  timing t = {all[0].seconds, fmin(all[1].seconds, all[count - 1].seconds)};
  double rate = flops_of(s) / t.ours * 1e-9;
  print_shape(s);
  printf("%12.3f %9.1f %9.1f %7.2f", t.ours * 1e6, rate, flops_of(s) / t.theirs * 1e-9,
         t.theirs / t.ours);
  if (peak > 0) {
    printf(" %7.0f%%", 100 * rate / peak);
  } else {
    printf(" %8s", "-");
  }
  if (s.form == LAYER) printf(" %9.1f", flops_of(s) / all[count].seconds * 1e-9);
  printf("\n");
  return t;
}

static void print_heading(const char *title, bool with_packed) {
  printf("\n%s\n  %-20s%12s %9s %9s %7s %8s%s\n", title, "M x K x N", "us", "GFLOP/s", "OpenBLAS",
         "ratio", "of peak", with_packed ? "    packed" : "");
}

void bench_products(double peak) {
  print_heading("paddle_matrix_mul, and the faster of gemm and gemv", false);
  const size_t count = COUNT_OF(product_shapes);
  double mean_log = 0, worst_ratio = INFINITY, worst_lag = -INFINITY;
  for (size_t i = 0; i < count; i++) {
    timing t = compare(product_shapes[i], peak);
    mean_log += log(t.theirs / t.ours) / (double)count;
    if (flops_of(product_shapes[i]) >= flops_of((shape){32, 32, 32, PLAIN})) {
      worst_ratio = fmin(worst_ratio, t.theirs / t.ours);
    } else {
      worst_lag = fmax(worst_lag, t.ours - t.theirs);
    }
  }
  report_target("geometric mean", exp(mean_log), ">=", 1.2);
  report_target("worst ratio from 32 cubed up", worst_ratio, ">=", 0.95);
  report_target("worst lag of a smaller shape, ns", worst_lag * 1e9, "<=", 15);
}

void bench_layers(double peak) {
  print_heading(
      "paddle_matrix_mul_bias_activate with relu, gemm with a second pass, and a packed fc", true);
  const size_t count = COUNT_OF(layer_shapes);
  double mean_log = 0;
  for (size_t i = 0; i < count; i++) {
    timing t = compare(layer_shapes[i], peak);
    mean_log += log(t.theirs / t.ours) / (double)count;
  }
  report_target("geometric mean", exp(mean_log), ">=", 1.4);
  for (size_t i = 0; i < COUNT_OF(few_row_shapes); i++) compare(few_row_shapes[i], peak);
}
