#include "math/cpu/reference/reference.h"

paddle_error pd_reference_channel_norm(const pd_channel_norm_args *args) {
  for (size_t i = 0; i < args->out.rows; i++) {
    for (size_t c = 0; c < args->channels; c++) {
      pd_channel_terms terms = pd_terms_of_channel(args, c);
      paddle_real *out = pd_row(args->out, i) + c * args->pixels;
      const paddle_real *a = pd_row(args->a, i) + c * args->pixels;
      for (size_t j = 0; j < args->pixels; j++) out[j] = pd_normalized(a[j], terms, args->relu);
    }
  }
  return kPD_NO_ERROR;
}

paddle_error pd_reference_response_norm(const pd_response_norm_args *args) {
  for (size_t i = 0; i < args->out.rows; i++) {
    for (size_t j = 0; j < args->pixels; j++) pd_normalize_pixel(args, i, j);
  }
  return kPD_NO_ERROR;
}
