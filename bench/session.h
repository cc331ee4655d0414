// A machine with a batch to run, in host memory.
#ifndef PD_BENCH_SESSION_H
#define PD_BENCH_SESSION_H

#include <paddle/capi.h>
#include <stddef.h>

enum { STEPS = 100, NON_ZEROS = 40 };  // in the usual sequence, and in a sparse row

typedef struct {
  enum { DENSE_ROWS, SEQUENCES, SPARSE_ROWS } form;
  size_t samples;
  size_t steps;  // in each sequence
} batch_shape;

typedef struct {
  paddle_gradient_machine machine;
  paddle_arguments in, out;
} session;

// It takes over the machine. The same shape always gets the same values.
session session_open(paddle_gradient_machine machine, batch_shape shape);
void session_close(const session *s);

// The first output of the latest forward. The caller destroys the handle.
paddle_matrix session_output(const session *s);

// A contender, which takes a session.
void run_forward(void *context, size_t repeats);

#endif
