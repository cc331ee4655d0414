// Whole models through the public API, on one thread. Their configs come with the recorded cases.
#include <math.h>
#include <string.h>

#include "bench/bench.h"
#include "bench/model_weights.h"
#include "tests/support/recording.h"

enum { STEPS = 100, NON_ZEROS = 40 };  // in a sequence, and in a sparse row

typedef enum { IMAGES, SEQUENCES, SPARSE_ROWS } input_form;

typedef struct {
  const char *name;
  input_form form;
  size_t batch;
  double target;  // per cent of the peak, or 0
} model_case;

static const model_case cases[] = {{"mobilenet_v1", IMAGES, 1, 25},
                                   {"resnet50", IMAGES, 1, 55},
                                   {"vgg16", IMAGES, 1, 55},
                                   {"lstm_text", SEQUENCES, 1, 0},
                                   {"lstm_text", SEQUENCES, 64, 0},
                                   {"ctr_wide_sparse", SPARSE_ROWS, 1, 0},
                                   {"ctr_wide_sparse", SPARSE_ROWS, 256, 0}};

typedef struct {
  paddle_gradient_machine machine;
  paddle_arguments in, out;
} session;

static int *multiples(size_t count, size_t step, size_t limit) {
  int *values = pool_alloc(count, sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = (int)(i * step % limit);
  return values;
}

static int *scattered(size_t count, size_t limit) { return multiples(count, 2654435761U, limit); }

static void set_sequences(paddle_arguments in, size_t index, size_t batch, size_t words) {
  paddle_ivector ids =
      created(paddle_ivector_create(scattered(batch * STEPS, words), batch * STEPS, true, false));
  paddle_ivector starts =
      created(paddle_ivector_create(multiples(batch + 1, STEPS, SIZE_MAX), batch + 1, true, false));
  check(paddle_arguments_set_ids(in, index, ids));
  check(paddle_arguments_set_sequence_start_pos(in, index, 0, starts));
  check(paddle_ivector_destroy(ids));
  check(paddle_ivector_destroy(starts));
}

static paddle_matrix sparse_rows(size_t batch, size_t width, bool binary) {
  size_t count = batch * NON_ZEROS;
  float *values = pool_alloc(count, sizeof *values);
  for (size_t i = 0; i < count; i++) values[i] = 0.5F;
  paddle_matrix rows = created(paddle_matrix_create_sparse(batch, width, count, binary, false));
  check(paddle_matrix_sparse_copy_from(rows, multiples(batch + 1, NON_ZEROS, SIZE_MAX), batch + 1,
                                       scattered(count, width), count, binary ? NULL : values,
                                       binary ? 0 : count));
  return rows;
}

static paddle_arguments make_batch(paddle_gradient_machine machine, const model_case *c) {
  uint64_t count = 0;
  check(paddle_gradient_machine_get_input_count(machine, &count));
  paddle_arguments in = created(paddle_arguments_create_none());
  check(paddle_arguments_resize(in, count));
  for (size_t i = 0; i < count; i++) {
    paddle_slot_info info;
    check(paddle_gradient_machine_get_input_info(machine, i, &info));
    if (c->form == SEQUENCES) {
      set_sequences(in, i, c->batch, info.width);
      continue;
    }
    paddle_matrix rows = c->form == IMAGES ? random_matrix(c->batch, info.width, 1)
                                           : sparse_rows(c->batch, info.width, i == 0);
    check(paddle_arguments_set_value(in, i, rows));
    check(paddle_matrix_destroy(rows));
  }
  return in;
}

static void run_forward(void *context, size_t repeats) {
  const session *s = context;
  while (repeats-- > 0) check(paddle_gradient_machine_forward(s->machine, s->in, s->out, false));
}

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
      if (c->form == SPARSE_ROWS && strcmp(source->type, "data") == 0) terms = NON_ZEROS;
      flops += 2.0 * (double)(rows * layer->size * terms);
    }
  }
  return flops;
}

static void bench_model(const model_case *c, double peak) {
  const char *path = golden_path(pool_printf("bench/%s/model.pb", c->name));
  byte_span bytes = pool_read(path);
  Pd__ModelConfig *config =
      bytes.data ? pd__model_config__unpack(NULL, bytes.size, bytes.data) : NULL;
  if (!config) fail("%s cannot be read; make bench unpacks it in the build folder", path);
  session s = {.out = created(paddle_arguments_create_none())};
  check(paddle_gradient_machine_create_from_buffer(&s.machine, bytes.data, bytes.size, false));
  load_scaled_weights(s.machine, config);
  s.in = make_batch(s.machine, c);

  contender forward = {.run = run_forward, .context = &s};
  race(&forward, 1);
  double flops = count_flops(&s, config, c), rate = flops / forward.seconds * 1e-9;
  printf("%-16s %5zu %10.4f %10.3f %8.1f", c->name, c->batch, flops * 1e-9, forward.seconds * 1e3,
         rate);
  if (peak > 0) printf(" %7.1f%%", 100 * rate / peak);
  putchar('\n');
  if (peak > 0 && c->target > 0)
    report_target("per cent of the peak", 100 * rate / peak, ">=", c->target);
  check(paddle_arguments_destroy(s.in));
  check(paddle_arguments_destroy(s.out));
  check(paddle_gradient_machine_destroy(s.machine));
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
