#include "net/training/gradient.h"

#include <stdlib.h>
#include <string.h>

#include "math/cpu/cpu.h"
#include "math/ops/ops.h"
#include "math/transfer.h"
#include "net/port.h"

paddle_error pd_gradient_init(pd_gradient *gradient, const pd_backend *backend, size_t count,
                              size_t row_width, bool has_host_layers) {
  pd_shape shape = {PD_REAL, 1, count};
  PD_TRY(pd_array_create(&gradient->array, backend, shape));
  if (has_host_layers) {
    PD_TRY(pd_array_create(&gradient->on_host, pd_cpu_backend(), shape));
    PD_TRY(pd_array_create(&gradient->uploaded, backend, shape));
  }
  gradient->row_width = row_width;
  return row_width > 0 ? PD_NEW_ARRAY(gradient->listed, count / row_width) : kPD_NO_ERROR;
}

void pd_gradient_free(pd_gradient *gradient) {
  pd_array_release(gradient->array);
  pd_array_release(gradient->on_host);
  pd_array_release(gradient->uploaded);
  pd_array_release(gradient->placed);
  free(gradient->rows.items);
  free(gradient->listed);
}

paddle_error pd_gradient_list_rows(pd_gradient *gradient, pd_ints rows) {
  if (gradient->row_width == 0) gradient->extent = PD_EXTENT_WHOLE;
  if (gradient->extent == PD_EXTENT_WHOLE) return kPD_NO_ERROR;
  size_t unlisted = pd_gradient_table(gradient).rows - gradient->rows.count;
  PD_TRY(PD_LIST_RESERVE(gradient->rows, pd_min(rows.count, unlisted)));
  // Here, so that clearing never needs memory.
  PD_TRY(pd_buffer_fit(&gradient->placed, pd_array_backend(gradient->array),
                       (pd_shape){PD_INT, 1, gradient->rows.capacity}));
  gradient->placed_count = 0;
  gradient->extent = PD_EXTENT_ROWS;
  for (size_t i = 0; i < rows.count; i++) {
    int row = rows.data[i];
    if (row < 0 || gradient->listed[row]) continue;
    gradient->listed[row] = true;
    gradient->rows.items[gradient->rows.count++] = row;
  }
  return kPD_NO_ERROR;
}

paddle_error pd_gradient_place_rows(pd_gradient *gradient, const int **rows) {
  const pd_backend *backend = pd_array_backend(gradient->array);
  const pd_int_list *list = &gradient->rows;
  if (gradient->placed_count != list->count) {
    PD_TRY(pd_copy_bytes(backend, gradient->placed->data, list->items, list->count * sizeof(int)));
    gradient->placed_count = list->count;
  }
  *rows = gradient->placed ? gradient->placed->data : NULL;
  return kPD_NO_ERROR;
}

static void clear_host_part(pd_gradient *gradient) {
  memset(gradient->on_host->data, 0, gradient->on_host->cols * sizeof(paddle_real));
  gradient->host_written = false;
}

paddle_error pd_gradient_collect(pd_gradient *gradient) {
  if (!gradient->host_written) return kPD_NO_ERROR;
  const pd_backend *backend = pd_array_backend(gradient->array);
  pd_block all = pd_array_block(gradient->array), share = pd_array_block(gradient->uploaded);
  PD_TRY(pd_array_copy(gradient->uploaded, gradient->on_host));
  clear_host_part(gradient);
  return pd_add(backend, all, all, 1, pd_strided_of(share), 1);
}

// For one whose extent is already zero.
static void forget(pd_gradient *gradient) {
  for (size_t i = 0; i < gradient->rows.count; i++) {
    gradient->listed[gradient->rows.items[i]] = false;
  }
  gradient->rows.count = gradient->placed_count = 0;
  gradient->extent = PD_EXTENT_NONE;
}

paddle_error pd_gradient_clear(pd_gradient *gradient) {
  if (!gradient->array) return kPD_NO_ERROR;
  const pd_backend *backend = pd_array_backend(gradient->array);
  if (gradient->host_written) clear_host_part(gradient);
  if (pd_extent_of(gradient) == PD_EXTENT_WHOLE) {
    PD_TRY(pd_fill(backend, pd_array_block(gradient->array), 0));
  } else if (gradient->rows.count > 0) {
    const int *rows = NULL;
    pd_block zeros = {.rows = gradient->rows.count, .cols = gradient->row_width};
    PD_TRY(pd_gradient_place_rows(gradient, &rows));
    PD_TRY(backend->put_rows(pd_gradient_table(gradient), zeros, rows));
  }
  forget(gradient);
  return kPD_NO_ERROR;
}
