// Whole models through the public API, on one thread. Their configs come with the recorded cases.
#include <math.h>
#include <string.h>

#include "bench/bench.h"
#include "bench/model_weights.h"
#include "bench/networks.h"
#include "bench/session.h"
#include "tests/support/pool.h"

typedef struct {
  const char *name;
  batch_shape shape;
  double target;  // per cent of the peak, or 0
} model_case;

static const model_case cases[] = {{"mobilenet_v1", {DENSE_ROWS, 1, 0}, 25},
                                   {"resnet50", {DENSE_ROWS, 1, 0}, 55},
                                   {"vgg16", {DENSE_ROWS, 1, 0}, 55},
                                   {"lstm_text", {SEQUENCES, 1, STEPS}, 0},
                                   {"lstm_text", {SEQUENCES, 64, STEPS}, 0},
                                   {"ctr_wide_sparse", {SPARSE_ROWS, 1, 0}, 0},
                                   {"ctr_wide_sparse", {SPARSE_ROWS, 256, 0}, 0}};

// Values that overflow or fade would make the time mean little. Gives the number of rows.
static size_t check_output_of(const session *s, const char *layer) {
  paddle_arguments slots = created(paddle_arguments_create_none());
  paddle_matrix output = created(paddle_matrix_create_none());
  uint64_t rows = 0, cols = 0;
  check(paddle_gradient_machine_get_layer_output(s->machine, layer, slots));
  check(paddle_arguments_get_value(slots, 0, output));
  check(paddle_matrix_get_shape(output, &rows, &cols));
  size_t normal = 0;
  for (const paddle_real *x = values_of(output), *end = x + rows * cols; x < end; x++) {
    if (*x != 0 && !isnormal(*x)) fail("%s gives %g", layer, (double)*x);
    normal += *x != 0;
  }
  if (normal == 0) fail("%s gives only zeros", layer);
  check(paddle_matrix_destroy(output));
  check(paddle_arguments_destroy(slots));
  return rows;
}

// Twice the multiplications by weights, as a direct method makes them. A sparse row uses only its
// non-zeros' weights.
static double count_flops(const session *s, const Pd__ModelConfig *config, const model_case *c) {
  double flops = 0;
  for (size_t i = 0; i < config->n_layers; i++) {
    const Pd__LayerConfig *layer = config->layers[i];
    if (strcmp(layer->type, "data") == 0) continue;
    size_t rows = check_output_of(s, layer->name);
    for (size_t k = 0; k < layer->n_inputs; k++) {
      size_t terms = terms_per_value(config, layer, k);
      const Pd__LayerConfig *source = layer_named(config, layer->inputs[k]->input_layer_name);
      if (c->shape.form == SPARSE_ROWS && strcmp(source->type, "data") == 0) terms = NON_ZEROS;
      flops += 2.0 * (double)(rows * layer->size * terms);
    }
  }
  return flops;
}

static void bench_model(const model_case *c, double peak) {
  Pd__ModelConfig *config = network_config(c->name);
  session s = session_open(network_machine(config, false), c->shape);

  contender forward = {.run = run_forward, .context = &s};
  race(&forward, 1);
  double flops = count_flops(&s, config, c), rate = flops / forward.seconds * 1e-9;
  printf("%-16s %5zu %10.4f %10.3f %8.1f", c->name, c->shape.samples, flops * 1e-9,
         forward.seconds * 1e3, rate);
  if (peak > 0) printf(" %7.1f%%", 100 * rate / peak);
  putchar('\n');
  if (peak > 0 && c->target > 0)
    report_target("per cent of the peak", 100 * rate / peak, ">=", c->target);
  session_close(&s);
  pd__model_config__free_unpacked(config, NULL);
}

void bench_models(double peak) {
  printf("\nWhole models on one thread; sequences of %d steps, sparse rows of %d values\n", STEPS,
         NON_ZEROS);
  printf("%-16s %5s %10s %10s %8s %8s\n", "model", "batch", "GFLOP", "ms", "GFLOP/s", "of peak");
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const void *mark = pool_mark();
    bench_model(&cases[i], peak);
    pool_release(mark);
  }
}
