// What worker.c needs of an inference engine. Each engine's file makes a program with it, which
// ends on any failure and leaves all its memory to the system.
#ifndef PD_BENCH_PEERS_ENGINE_H
#define PD_BENCH_PEERS_ENGINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_AXES = 4 };

// Of four bytes each. The first axis is the batch.
typedef struct {
  void *values;
  size_t count, rank;
  int64_t shape[MOST_AXES];
} array;

typedef struct {
  const char *library;  // a peer's C API
  const char *model;
  array input, output;  // the output has no values here: each caller has its own
  bool ids;             // the input is words, a sequence to a row, and not floats
  int threads;          // 0 leaves the engine's default
} job;

// One caller's state, with the input bound.
typedef struct caller caller;

caller *engine_open(const job *work);
void engine_run(caller *c);

// The probabilities of the latest run.
const float *engine_output(caller *c);

// The version, and for us the kernel set.
const char *engine_describe(void);

// From worker.c.
_Noreturn void give_up(const char *what, const char *why);
void *allocate(size_t bytes);

// Stores the address of one of the peer's functions in a pointer to it.
void find_function(void *pointer, const job *work, const char *name);

#endif
