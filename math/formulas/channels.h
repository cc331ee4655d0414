// Normalisation of images, whose rows are [channels][pixels].
#ifndef PD_MATH_FORMULAS_CHANNELS_H
#define PD_MATH_FORMULAS_CHANNELS_H

#include "math/formulas/image.h"
#include "math/formulas/map.h"

// out = (a - mean) * (scale / sqrt(max(variance, 0) + epsilon)) + shift, then relu on request.
// `out` may be `a`.
typedef struct {
  pd_block out, a;
  size_t channels, pixels;
  const paddle_real *mean, *variance, *scale, *shift;  // by channel; NULL leaves that step out
  paddle_real epsilon;
  bool relu;
} pd_channel_norm_args;

// out[c] = a[c] * (offset + scale * the sum of a^2 near c)^-power * weights[c], at each pixel.
// The sum is over those of the channels c - before to c + after that exist.
typedef struct {
  pd_block out, a;
  size_t channels, pixels;
  size_t channel_step;  // the distance between channels, in values
  size_t before, after;
  const paddle_real *weights;  // may be NULL
  paddle_real offset, scale, power;
} pd_response_norm_args;

typedef struct {
  paddle_real mean, factor, shift;
} pd_channel_terms;

PD_FORMULA pd_channel_terms pd_terms_of_channel(const pd_channel_norm_args *args, size_t c) {
  paddle_real factor = args->scale ? args->scale[c] : 1;
  if (args->variance)
    factor /= sqrt(pd_map_formula(PD_MAP_RELU, 0, args->variance[c], 0, 0, 0) + args->epsilon);
  return (pd_channel_terms){args->mean ? args->mean[c] : 0, factor,
                            args->shift ? args->shift[c] : 0};
}

PD_FORMULA paddle_real pd_normalized(paddle_real x, pd_channel_terms terms, bool relu) {
  paddle_real y = (x - terms.mean) * terms.factor + terms.shift;
  return relu && y < 0 ? 0 : y;
}

PD_FORMULA pd_range pd_channels_near(const pd_response_norm_args *args, size_t c) {
  return (pd_range){c - pd_min(c, args->before), pd_min(c + args->after + 1, args->channels)};
}

// False where channel c can use the sum of the one before it.
PD_FORMULA bool pd_needs_new_sum(const pd_response_norm_args *args, size_t c) {
  return c == 0 || c > args->before || c + args->after < args->channels;
}

// base^-power. Nearly every model has one of the two powers that roots give.
PD_FORMULA paddle_real pd_inverse_power(paddle_real base, paddle_real power) {
  if (2 * power == 1) return 1 / sqrt(base);
  if (4 * power == 3) return 1 / (sqrt(base) * sqrt(sqrt(base)));
  return exp(-power * log(base));
}

// All the channels of one pixel.
PD_FORMULA void pd_normalize_pixel(const pd_response_norm_args *args, size_t image, size_t pixel) {
  const paddle_real *a = pd_row(args->a, image) + pixel;
  paddle_real *out = pd_row(args->out, image) + pixel, factor = 0;
  for (size_t c = 0, step = args->channel_step; c < args->channels; c++) {
    if (pd_needs_new_sum(args, c)) {
      pd_range near = pd_channels_near(args, c);
      paddle_real sum = 0;
      for (size_t k = near.first; k < near.end; k++) sum += a[k * step] * a[k * step];
      factor = pd_inverse_power(args->offset + args->scale * sum, args->power);
    }
    out[c * step] = a[c * step] * factor * (args->weights ? args->weights[c] : 1);
  }
}

#endif
