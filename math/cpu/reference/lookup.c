#include <string.h>

#include "math/cpu/reference/reference.h"

paddle_error pd_reference_select_rows(pd_block out, pd_block table, const int *ids,
                                      paddle_real scale_out) {
  for (size_t i = 0; i < out.rows; i++) {
    paddle_real *to = pd_row(out, i);
    const paddle_real *from = ids[i] < 0 ? NULL : pd_row(table, (size_t)ids[i]);
    for (size_t j = 0; j < out.cols; j++) to[j] = pd_blend(from ? from[j] : 0, scale_out, &to[j]);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_add_to_rows(pd_block table, pd_block a, const int *ids,
                                      paddle_real scale) {
  for (size_t i = 0; i < a.rows; i++) {
    if (ids[i] >= 0) pd_reference_axpy(pd_row(table, (size_t)ids[i]), scale, pd_row(a, i), a.cols);
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_put_rows(pd_block table, pd_block a, const int *ids) {
  size_t bytes = a.cols * sizeof(paddle_real);
  for (size_t i = 0; i < a.rows; i++) {
    if (ids[i] < 0) continue;
    paddle_real *to = pd_row(table, (size_t)ids[i]);
    if (a.data) {
      memcpy(to, pd_row(a, i), bytes);
    } else {
      memset(to, 0, bytes);
    }
  }
  return kPD_NO_ERROR;
}
