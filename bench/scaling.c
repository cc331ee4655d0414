// How time and memory grow with ten times the batch, the steps, the layers and a table's rows.
#include <malloc.h>
#include <math.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench/bench.h"
#include "bench/networks.h"
#include "bench/session.h"
#include "tests/support/pool.h"

enum { GROWTH = 10 };
static const double noise = 1.1;

static const char *add_fc(paddle_builder net, const char *input, size_t index) {
  const char *name = pool_printf("fc%zu", index);
  check(paddle_builder_add_fc(net, name, input, 32, &(paddle_fc_options){.activation = "tanh"}));
  return name;
}

static Pd__ModelConfig *chain(size_t layers) {
  paddle_builder net = NULL;
  check(paddle_builder_create(&net));
  const char *last = "input";
  check(paddle_builder_add_vector_input(net, last, 32));
  for (size_t i = 0; i < layers; i++) last = add_fc(net, last, i);
  return finish_config(net);
}

static const char *add_residual_block(paddle_builder net, const char *input, size_t index) {
  const char *filtered = pool_printf("conv%zu", index), *sum = pool_printf("sum%zu", index);
  const char *terms[] = {pool_printf("norm%zu", index), input};
  const paddle_convolution_options same_size = {.padding = 1, .no_bias = true};
  check(paddle_builder_add_convolution(net, filtered, input, 16, 3, &same_size));
  check(paddle_builder_add_batch_norm(net, terms[0], filtered, NULL));
  check(paddle_builder_add_sum(net, sum, terms, COUNT_OF(terms), "relu"));
  return sum;
}

static Pd__ModelConfig *residual(size_t blocks) {
  paddle_builder net = NULL;
  check(paddle_builder_create(&net));
  const char *last = "input";
  check(paddle_builder_add_image_input(net, last, 16, 14, 14));
  for (size_t i = 0; i < blocks; i++) last = add_residual_block(net, last, i);
  return finish_config(net);
}

static Pd__ModelConfig *table(size_t rows) {
  paddle_builder net = NULL;
  check(paddle_builder_create(&net));
  check(paddle_builder_add_ids_input(net, "words", rows));
  check(paddle_builder_add_embedding(net, "meanings", "words", 64));
  add_fc(net, "meanings", 0);
  return finish_config(net);
}

typedef enum { BATCH, LENGTH, LAYERS, TABLE } dimension;

typedef struct {
  const char *name;
  dimension grows;
  batch_shape shape;
  const char *network;  // one of networks.h, or else:
  Pd__ModelConfig *(*build)(size_t size);
  size_t size;
} scaling_case;

static const scaling_case cases[] = {
    {"MLP, batch 256", BATCH, {DENSE_ROWS, 256, 0}, .network = "mlp"},
    {"LeNet, batch 64", BATCH, {DENSE_ROWS, 64, 0}, .network = "lenet"},
    {"LSTM, 12 sequences", BATCH, {SEQUENCES, 12, 20}, .network = "lstm_text"},
    {"LSTM, 100 steps", LENGTH, {SEQUENCES, 1, STEPS}, .network = "lstm_text"},
    {"300 fc layers", LAYERS, {DENSE_ROWS, 64, 0}, NULL, chain, 300},
    {"50 residual blocks", LAYERS, {DENSE_ROWS, 1, 0}, NULL, residual, 50},
    {"100,000 table rows", TABLE, {SEQUENCES, 16, STEPS}, NULL, table, 100000}};

typedef struct {
  char *path;  // of a merged model
  batch_shape shape;
} saved_model;

static saved_model save_model(const scaling_case *c, size_t factor) {
  saved_model saved = {pool_printf("bench/scaling-%zu.paddle", factor), c->shape};
  if (c->grows == BATCH) saved.shape.samples *= factor;
  if (c->grows == LENGTH) saved.shape.steps *= factor;
  Pd__ModelConfig *config = c->network ? network_config(c->network) : c->build(c->size * factor);
  save_network(config, saved.path);
  pd__model_config__free_unpacked(config, NULL);
  return saved;
}

static session first_result(const saved_model *saved) {
  paddle_gradient_machine machine = NULL;
  check(paddle_gradient_machine_create_from_file(&machine, saved->path, false));
  session s = session_open(machine, saved->shape);
  run_forward(&s, 1);
  return s;
}

static void run_creation(void *context, size_t repeats) {
  while (repeats-- > 0) {
    const void *mark = pool_mark();
    session s = first_result(context);
    session_close(&s);
    pool_release(mark);
  }
}

static double peak_megabytes(void) {
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  return (double)usage.ru_maxrss * 1024e-6;
}

// What a first result adds to the peak. A child has a peak of its own, and after the trim it finds
// no freed pages to reuse.
static double added_megabytes(const saved_model *saved) {
  double *shared =
      mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) fail("no memory to share with a child");
  malloc_trim(0);
  pid_t child = fork();
  if (child == 0) {
    double before = peak_megabytes();
    first_result(saved);
    *shared = peak_megabytes() - before;
    _exit(EXIT_SUCCESS);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) fail("%s failed", saved->path);
  double added = *shared;
  munmap(shared, sizeof *shared);
  return added;
}

// Gives how much faster than the work the cost has grown.
static double print_growth(const char *what, double small, double large, double work) {
  printf("  %-18s %10.3f %10.3f %8.2f %6g\n", what, small, large, large / small, work);
  return large / small / work;
}

static double race_growth(const char *what, void (*run)(void *, size_t), void *small, void *large,
                          double work) {
  contender c[] = {{.run = run, .context = small}, {.run = run, .context = large}};
  race(c, COUNT_OF(c));
  return print_growth(what, c[0].seconds * 1e3, c[1].seconds * 1e3, work);
}

static double bench_growth(const scaling_case *c) {
  printf("%s\n", c->name);
  saved_model small = save_model(c, 1), large = save_model(c, GROWTH);
  double worst =
      print_growth("peak memory, MB", added_megabytes(&small), added_megabytes(&large), GROWTH);
  if (c->grows == LAYERS || c->grows == TABLE)
    worst = fmax(worst, race_growth("first result, ms", run_creation, &small, &large, GROWTH));
  session s[] = {first_result(&small), first_result(&large)};
  // A batch reads as many rows of a large table as of a small one.
  double work = c->grows == TABLE ? 1 : GROWTH;
  worst = fmax(worst, race_growth("forward, ms", run_forward, &s[0], &s[1], work));
  for (size_t i = 0; i < COUNT_OF(s); i++) session_close(&s[i]);
  unlink(small.path);
  unlink(large.path);
  return worst;
}

void bench_scaling(double peak) {
  (void)peak;
  check(paddle_set_num_threads(1));
  printf("\nTen times as much, on one thread; a first result includes loading the model\n");
  printf("%-20s %10s %10s %8s %6s\n", "", "as named", "ten times", "growth", "work");
  double worst = 0;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const void *mark = pool_mark();
    worst = fmax(worst, bench_growth(&cases[i]));
    pool_release(mark);
  }
  report_target("the worst growth over the work's, with a tenth for noise", worst, "<=", noise);
}
