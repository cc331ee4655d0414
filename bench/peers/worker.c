// One engine in a process of its own, driven by workers.py.
// Usage: worker LIBRARY MODEL INPUT floats|ids INPUT_SHAPE OUTPUT_SHAPE THREADS CALLERS
//
// It runs the model once, and prints a line that describes the engine. Then it answers each line
// that it reads: "REPEATS BATCHES" with the seconds of a run in the best batch, and "outputs" with
// those.
#include <dlfcn.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>

#include "bench/peers/engine.h"

enum { MOST_CALLERS = 2, ALIGNMENT = 64 };

void give_up(const char *what, const char *why) {
  fprintf(stderr, "%s: %s\n", what, why);
  exit(EXIT_FAILURE);
}

void *allocate(size_t bytes) {
  void *memory = NULL;
  if (posix_memalign(&memory, ALIGNMENT, bytes) != 0) give_up("worker", "out of memory");
  return memset(memory, 0, bytes);
}

void find_function(void *pointer, const job *work, const char *name) {
  void *library = dlopen(work->library, RTLD_LAZY);
  void *function = library ? dlsym(library, name) : NULL;
  if (!function) give_up(name, dlerror());
  memcpy(pointer, &function, sizeof function);
}

static void *read_input(const char *path, size_t bytes) {
  void *values = allocate(bytes);
  FILE *file = fopen(path, "rb");
  if (!file || fread(values, bytes, 1, file) != 1) give_up(path, "cannot be read");
  fclose(file);
  return values;
}

typedef struct {
  caller *state;
  size_t repeats;
} share;

static void *run_share(void *context) {
  const share *s = context;
  for (size_t i = 0; i < s->repeats; i++) engine_run(s->state);
  return NULL;
}

// The seconds from one result to the next while all the callers run.
static double time_batch(caller **callers, size_t count, size_t repeats) {
  share first = {callers[0], repeats}, second = {callers[1], repeats};
  struct timespec start, end;
  pthread_t beside;
  clock_gettime(CLOCK_MONOTONIC, &start);
  if (count > 1 && pthread_create(&beside, NULL, run_share, &second) != 0)
    give_up("worker", "no thread for the second caller");
  run_share(&first);
  if (count > 1) pthread_join(beside, NULL);
  clock_gettime(CLOCK_MONOTONIC, &end);
  double seconds =
      (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9;
  return seconds / (double)(count * repeats);
}

static void print_outputs(const job *work, caller *c) {
  const float *values = engine_output(c);
  for (size_t i = 0; i < work->output.count; i++) printf("%.9g ", (double)values[i]);
  putchar('\n');
}

static size_t number(const char *text) { return strtoul(text, NULL, 10); }

// From a shape such as 64x1x28x28.
static array shaped(char *text) {
  array a = {.count = 1};
  for (; text && a.rank < MOST_AXES; a.rank++) {
    a.shape[a.rank] = (int64_t)number(strsep(&text, "x"));
    a.count *= (size_t)a.shape[a.rank];
  }
  return a;
}

static void answer(const char *line, caller **callers, size_t count) {
  char *rest = NULL;
  size_t repeats = strtoul(line, &rest, 10);
  double best = INFINITY;
  for (size_t left = number(rest); left > 0; left--) {
    double seconds = time_batch(callers, count, repeats);
    if (seconds < best) best = seconds;
  }
  printf("%.9g\n", best);
}

int main(int argc, char **argv) {
  size_t count = argc == 9 ? number(argv[8]) : 0;
  if (count < 1 || count > MOST_CALLERS) give_up(argv[0], "is for make bench-peers to run");
  // It is stopped between its turns, and would not see its input end.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setvbuf(stdout, NULL, _IOLBF, 0);
  job work = {.library = argv[1],
              .model = argv[2],
              .ids = strcmp(argv[4], "ids") == 0,
              .input = shaped(argv[5]),
              .output = shaped(argv[6]),
              .threads = (int)number(argv[7])};
  work.input.values = read_input(argv[3], work.input.count * sizeof(float));

  caller *callers[MOST_CALLERS] = {NULL};
  for (size_t i = 0; i < count; i++) callers[i] = engine_open(&work);
  time_batch(callers, count, 1);
  puts(engine_describe());
  for (char line[64]; fgets(line, sizeof line, stdin);) {
    if (strcmp(line, "outputs\n") == 0) {
      print_outputs(&work, callers[count - 1]);
    } else {
      answer(line, callers, count);
    }
  }
  return EXIT_SUCCESS;
}
