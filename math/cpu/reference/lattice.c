#include <string.h>

#include "math/cpu/reference/reference.h"

static void move_line(const pd_rearrange_args *args, paddle_real *out, const paddle_real *a) {
  ptrdiff_t count = (ptrdiff_t)args->extents[3];
  ptrdiff_t out_step = args->out.steps[3], a_step = args->a.steps[3];
  if (args->adds) {
    for (ptrdiff_t l = 0; l < count; l++) out[l * out_step] += a[l * a_step];
  } else if (out_step == 1 && a_step == 1) {
    memcpy(out, a, args->extents[3] * sizeof *out);
  } else {
    for (ptrdiff_t l = 0; l < count; l++) out[l * out_step] = a[l * a_step];
  }
}

paddle_error pd_reference_rearrange(const pd_rearrange_args *args) {
  for (size_t i = 0; i < args->extents[0]; i++) {
    for (size_t j = 0; j < args->extents[1]; j++) {
      for (size_t k = 0; k < args->extents[2]; k++) {
        move_line(args, pd_line_at(&args->out, i, j, k), pd_line_at(&args->a, i, j, k));
      }
    }
  }
  return kPD_NO_ERROR;
}
