// The latency of a model's forward pass.
#include <paddle/gpu.h>
#include <paddle/main.h>
#include <stdlib.h>

#include "net/list.h"
#include "tools/batch.h"
#include "tools/commands.h"
#include "tools/profile.h"
#include "tools/text.h"

// Without --runs.
enum { LEAST_RUNS = 3, MOST_RUNS = 100000, SECONDS_TO_FILL = 1 };

typedef struct {
  pd_machine *machine;
  pd_arguments batch, results;
} subject;

// The inputs are on the host, so a GPU has finished when the results are back.
static paddle_error time_pass(double *seconds, subject *s) {
  double start = seconds_now();
  PD_TRY(pd_machine_forward(s->machine, &s->batch, &s->results, false));
  *seconds = seconds_now() - start;
  return kPD_NO_ERROR;
}

// An input that is joined to a sequence row by row, as a tagger's are, needs no start positions of
// its own. That it must be as long shows only when a batch is refused.
static paddle_error run_first_pass(double *seconds, subject *s, const options *chosen) {
  const pd_graph *graph = pd_machine_graph(s->machine);
  // If neither way works, the first is run again for its message, which says more.
  static const bool alike[] = {false, true, false};
  paddle_error error = kPD_OUT_OF_RANGE;
  for (size_t i = 0; i < sizeof alike / sizeof *alike && error == kPD_OUT_OF_RANGE; i++) {
    PD_TRY(make_batch(&s->batch, graph, chosen, alike[i]));
    error = time_pass(seconds, s);
  }
  if (error == kPD_OUT_OF_RANGE) {
    pd_message_prefix(
        "the made-up inputs do not suit this model; try --levels, --length or --batch");
  }
  return error;
}

static int ascending(const void *a, const void *b) {
  double first = *(const double *)a, second = *(const double *)b;
  return (first > second) - (first < second);
}

static void print_latency(double *seconds, size_t runs, const options *chosen) {
  qsort(seconds, runs, sizeof *seconds, ascending);
  double median = (seconds[(runs - 1) / 2] + seconds[runs / 2]) / 2;
  printf("Latency of %zu runs: median %.4f ms, best %.4f ms, 90%% within %.4f ms, worst %.4f ms\n",
         runs, median * 1e3, seconds[0] * 1e3, seconds[pd_div_up(runs * 9, 10) - 1] * 1e3,
         seconds[runs - 1] * 1e3);
  printf("Throughput: %.1f samples/s\n", (double)chosen->batch / median);
}

static paddle_error measure_latency(size_t *runs, subject *s, const options *chosen) {
  size_t least = chosen->runs > 0 ? chosen->runs : LEAST_RUNS;
  size_t most = chosen->runs > 0 ? chosen->runs : MOST_RUNS;
  double *seconds = NULL, end = seconds_now() + SECONDS_TO_FILL;
  PD_TRY(PD_NEW_ARRAY(seconds, most));
  paddle_error error = kPD_NO_ERROR;
  for (*runs = 0; !error && *runs < most && (*runs < least || seconds_now() < end); ++*runs) {
    error = time_pass(&seconds[*runs], s);
  }
  if (!error) print_latency(seconds, *runs, chosen);
  free(seconds);
  return error;
}

static paddle_error print_device(const options *chosen) {
  const char *name = NULL;
  int threads = 0;
  PD_TRY(paddle_get_runtime_info(NULL, &name, NULL, &threads));
  if (chosen->gpu) PD_TRY(paddle_gpu_get_info(&name));
  printf("%s: %s; threads: %d\n", chosen->gpu ? "GPU" : "Kernels", name, threads);
  return kPD_NO_ERROR;
}

static paddle_error measure(subject *s, double started, const options *chosen) {
  bool random = pd_model_weights_state(s->machine->lease.model) == kPD_WEIGHTS_UNSET;
  if (random) PD_TRY(pd_machine_randomize(s->machine));
  double setup = seconds_now() - started, first = 0;
  PD_TRY(run_first_pass(&first, s, chosen));
  PD_TRY(print_device(chosen));
  print_batch(&s->batch, pd_machine_graph(s->machine));
  printf("Set-up with %s weights: %.2f ms\n", random ? "random" : "loaded", setup * 1e3);
  printf("First run: %.4f ms\n", first * 1e3);
  size_t runs = 0;
  PD_TRY(measure_latency(&runs, s, chosen));
  return print_profile(s->machine, &s->batch, &s->results, runs);
}

paddle_error run_bench(model_file *file, const options *chosen) {
  subject s = {0};
  PD_TRY(paddle_set_num_threads((int)chosen->threads));
  double started = seconds_now();
  PD_TRY(make_machine(&s.machine, file, chosen));
  paddle_error error = measure(&s, started, chosen);
  pd_arguments_free(&s.batch);
  pd_arguments_free(&s.results);
  pd_machine_destroy(s.machine);
  return error;
}
