// The table under test.
#ifndef PD_TESTS_KERNELS_SUBJECT_H
#define PD_TESTS_KERNELS_SUBJECT_H

#include "math/backend.h"

typedef enum {
  SMALL_SHAPES = 1,   // around the vector widths and tile heights
  MEDIUM_SHAPES = 2,  // across cache blocks
  LARGE_SHAPES = 4    // enough to split over three threads
} shape_class;

typedef struct {
  pd_backend table;
  unsigned shapes;       // the classes to sweep
  pd_backend inherited;  // entries that `table` shares with this are checked under another name
  int threads;           // above 1, results must also equal those of one thread, bit for bit
  bool gemm_on_blas;     // which exempts gemm from that
} subject;

// The one that PADDLE_TEST_TABLE names. Skips the program if this machine cannot run it.
const subject *test_subject(void);

// The spare places of a blocked result may hold anything. Only the host's kernels write to them.
void clear_spare_places(const pd_images *images);

#endif
