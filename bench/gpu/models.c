#include "bench/gpu/models.h"

#include <math.h>

#include "bench/bench.h"
#include "bench/networks.h"
#include "bench/session.h"
#include "tests/support/pool.h"

static const double tolerance = 2e-4;  // in the logarithm of any probability

typedef struct {
  const char *name;
  batch_shape shape;
} model_case;

static const model_case whole_cases[] = {
    {"mlp", {DENSE_ROWS, 1, 0}},          {"mlp", {DENSE_ROWS, 64, 0}},
    {"lenet", {DENSE_ROWS, 1, 0}},        {"lenet", {DENSE_ROWS, 64, 0}},
    {"mobilenet_v1", {DENSE_ROWS, 1, 0}}, {"resnet50", {DENSE_ROWS, 1, 0}},
    {"vgg16", {DENSE_ROWS, 1, 0}},        {"lstm_text", {SEQUENCES, 1, STEPS}},
    {"lstm_text", {SEQUENCES, 64, STEPS}}};

static const model_case tiny_cases[] = {
    {"mlp", {DENSE_ROWS, 2, 0}}, {"lenet", {DENSE_ROWS, 2, 0}}, {"lstm_text", {SEQUENCES, 2, 3}}};

// A probability of zero, or one that is no number, agrees with nothing.
static void compare_outputs(const char *name, const session *gpu, const session *cpu) {
  paddle_matrix found = session_output(gpu), expected = session_output(cpu);
  uint64_t rows = 0, cols = 0;
  check(paddle_matrix_get_shape(expected, &rows, &cols));
  paddle_real *a = NULL, *b = NULL;
  check(paddle_matrix_get_row(found, 0, &a));
  check(paddle_matrix_get_row(expected, 0, &b));
  for (size_t i = 0; i < rows * cols; i++) {
    if (!(fabs(log((double)a[i] / (double)b[i])) <= tolerance))
      fail("%s gives %g on the GPU, and %g on the CPU", name, (double)a[i], (double)b[i]);
  }
  check(paddle_matrix_destroy(found));
  check(paddle_matrix_destroy(expected));
}

// Inputs and outputs are on the host, so a forward includes both copies and waits for the GPU.
static void race_model(const model_case *c) {
  Pd__ModelConfig *config = network_config(c->name);
  session gpu = session_open(network_machine(config, true), c->shape);
  session cpu = session_open(network_machine(config, false), c->shape);
  contender both[] = {{.run = run_forward, .context = &gpu}, {.run = run_forward, .context = &cpu}};
  race(both, COUNT_OF(both));
  compare_outputs(c->name, &gpu, &cpu);
  printf("  %-14s %5zu %10.3f %10.3f %8.3f\n", c->name, c->shape.samples, both[0].seconds * 1e3,
         both[1].seconds * 1e3, both[1].seconds / both[0].seconds);
  session_close(&gpu);
  session_close(&cpu);
  pd__model_config__free_unpacked(config, NULL);
}

void race_models(bool tiny) {
  printf("\n%-16s %5s %10s %10s %8s\n", "Models, in ms", "batch", "GPU", "one core", "ratio");
  size_t count = tiny ? COUNT_OF(tiny_cases) : COUNT_OF(whole_cases);
  for (size_t i = 0; i < count; i++) {
    const void *mark = pool_mark();
    race_model(tiny ? &tiny_cases[i] : &whole_cases[i]);
    pool_release(mark);
  }
}
