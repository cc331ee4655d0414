// Every kind of handle behind one interface, for the random chains. All hold rows x COLUMNS values.
#ifndef PD_TESTS_FACES_KINDS_H
#define PD_TESTS_FACES_KINDS_H

#include "tests/faces/checks.h"

enum { COLUMNS = 2 };

typedef struct {
  const char *name;
  // A new handle that shares the values; NULL on failure.
  void *(*from_tensor)(paddle_tensor tensor);
  // A new tensor that shares the values. It may replace a handle that can be used only once.
  paddle_tensor (*to_tensor)(void **handle);
  void (*destroy)(void *handle);
  // NULL if there is no such call. Yields whether it was accepted.
  bool (*resize)(void *handle, int64_t rows, paddle_dtype dtype);
  paddle_dtype only_dtype;  // 0 if it takes any
  bool moves_to_shrink;     // when it borrows
  bool keeps_values;        // when it moves
  bool may_refuse_growth;
} handle_kind;

enum { KIND_TENSOR, KIND_PD, KIND_OV, KIND_COUNT = 11 };
extern const handle_kind handle_kinds[KIND_COUNT];

#endif
