// The gradient of one parameter, and which part of it may differ from zero.
#ifndef PD_NET_TRAINING_GRADIENT_H
#define PD_NET_TRAINING_GRADIENT_H

#include "math/array.h"
#include "net/list.h"

typedef enum { PD_EXTENT_NONE, PD_EXTENT_ROWS, PD_EXTENT_WHOLE } pd_gradient_extent;

// All zero is that of a static parameter, which has none.
typedef struct {
  pd_array *array;     // one row, beside the parameter's values
  pd_array *on_host;   // under a GPU, where the layers on the host add theirs
  pd_array *uploaded;  // that, on its way to `array`
  bool host_written;
  pd_gradient_extent extent;
  bool always_whole;  // a caller may write anywhere in it
  size_t lazy_users;  // updaters for which only the listed rows count, even so
  // Of a table whose rows are read one by one. It is 0 for other parameters, and never changes.
  size_t row_width;
  pd_int_list rows;  // for PD_EXTENT_ROWS: each once, in the order that they came
  bool *listed;      // by row
  pd_array *placed;  // room for those rows beside `array`; the first `placed_count` are there
  size_t placed_count;
} pd_gradient;

// *gradient starts as zeros. pd_gradient_free takes a half-made one.
paddle_error pd_gradient_init(pd_gradient *gradient, const pd_backend *backend, size_t count,
                              size_t row_width, bool has_host_layers);
void pd_gradient_free(pd_gradient *gradient);

// The values as rows of row_width, which is not 0.
static inline pd_block pd_gradient_table(const pd_gradient *gradient) {
  size_t width = gradient->row_width;
  return (pd_block){gradient->array->data, gradient->array->cols / width, width, width};
}

// The rows are on the host and in range. A row of -1 is passed over.
paddle_error pd_gradient_list_rows(pd_gradient *gradient, pd_ints rows);

// The listed rows on the gradient's device, until the list changes.
paddle_error pd_gradient_place_rows(pd_gradient *gradient, const int **rows);

static inline pd_gradient_extent pd_extent_of(const pd_gradient *gradient) {
  return gradient->always_whole && gradient->lazy_users == 0 ? PD_EXTENT_WHOLE : gradient->extent;
}

// Adds what the layers on the host have written to `array`.
paddle_error pd_gradient_collect(pd_gradient *gradient);

// Makes it zero, in time that goes by its extent.
paddle_error pd_gradient_clear(pd_gradient *gradient);

#endif
