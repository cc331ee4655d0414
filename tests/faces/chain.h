// One thread's random chain of wraps, conversions, views, resizes, writes and destroys, each
// checked against a plain model of which handle sees which values.
#ifndef PD_TESTS_FACES_CHAIN_H
#define PD_TESTS_FACES_CHAIN_H

#include <stdatomic.h>

#include "tests/faces/kinds.h"

enum { CHAIN_LINKS = 10, MOST_ROWS = 48, MODEL_VALUES = 512 };

typedef struct model_buffer {
  struct model_buffer *next;
  paddle_dtype dtype;
  char *address;
  int64_t rows;  // of memory that the test lent; 0 for the library's own
  bool has_deleter;
  atomic_int handles, deletions;
  int values[MODEL_VALUES];
} model_buffer;

typedef struct {
  const handle_kind *kind;  // NULL in an unused link
  void *handle;
  model_buffer *buffer;
  int64_t first_row, rows;
} chain_link;

typedef struct {
  uint64_t random;
  bool shares_buffers;  // with other threads: it may then neither write nor count on deleters
  chain_link links[CHAIN_LINKS];
  model_buffer *buffers;  // all that it has made
  char failure[512];      // the first; CUnit is for the main thread
  int moves, refusals;
} chain;

void chain_step(chain *c);
void chain_destroy_links(chain *c);

// After all links of all chains are gone. Frees the model, and gives the number of deleters run.
int chain_settle(chain *c);

#endif
