// Normalisation of images. Outside exp and log, it rounds as math/formulas/channels.h does.
#ifndef PD_MATH_CPU_SIMD_CHANNELS_H
#define PD_MATH_CPU_SIMD_CHANNELS_H

#include "math/cpu/simd/functions.h"

// So few pixels at a time that the channels of a sum stay in the first cache.
enum { RESPONSE_STRIP = 256 };

// A `floor` of minus infinity lets every value through.
PD_INLINE vec normalized(vec x, vec mean, vec factor, vec shift, vec floor) {
  return v_max(floor, v_add(v_mul(v_sub(x, mean), factor), shift));
}

PD_INLINE void normalize_plane(float *out, const float *a, size_t pixels, pd_channel_terms terms,
                               vec floor) {
  vec mean = v_set(terms.mean), factor = v_set(terms.factor), shift = v_set(terms.shift);
  FOR_EACH_SPAN(s, pixels, put(out, s, normalized(get(a, s), mean, factor, shift, floor)));
}

PD_INLINE vec get_or(const float *row, span s, float absent) {
  return row ? get(row, s) : v_set(absent);
}

// With one pixel, the lanes run across channels.
PD_INLINE void normalize_row(float *out, const float *a, const pd_channel_norm_args *args,
                             vec floor) {
  FOR_EACH_SPAN(s, args->channels, {
    vec factor = get_or(args->scale, s, 1);
    if (args->variance) {
      vec variance = v_relu(padded(get(args->variance, s), s, v_set(1)));
      factor = v_div(factor, v_sqrt(v_add(variance, v_set(args->epsilon))));
    }
    put(out, s,
        normalized(get(a, s), get_or(args->mean, s, 0), factor, get_or(args->shift, s, 0), floor));
  });
}

static paddle_error channel_norm(const pd_channel_norm_args *shared) {
  const pd_channel_norm_args args = *shared;
  vec floor = v_set(args.relu ? 0 : -INFINITY);
  for (size_t i = 0; i < args.out.rows; i++) {
    float *out = pd_row(args.out, i);
    const float *a = pd_row(args.a, i);
    if (args.pixels == 1) {
      normalize_row(out, a, &args, floor);
      continue;
    }
    for (size_t c = 0; c < args.channels; c++) {
      normalize_plane(out + c * args.pixels, a + c * args.pixels, args.pixels,
                      pd_terms_of_channel(&args, c), floor);
    }
  }
  return kPD_NO_ERROR;
}

PD_INLINE vec inverse_power(vec base, float power) {
  if (2 * power == 1) return v_div(v_set(1), v_sqrt(base));
  if (4 * power == 3) return v_div(v_set(1), v_mul(v_sqrt(base), v_sqrt(v_sqrt(base))));
  return v_exp(v_mul(v_set(-power), v_log(base)));
}

PD_INLINE vec response_factor(const pd_response_norm_args *args, const float *a, span s,
                              pd_range near) {
  vec sum = v_set(0);
  for (size_t k = near.first; k < near.end; k++) {
    vec x = get(a + k * args->channel_step, s);
    sum = v_add(sum, v_mul(x, x));
  }
  return inverse_power(v_add(v_set(args->offset), v_mul(v_set(args->scale), sum)), args->power);
}

static void normalize_strip(pd_response_norm_args args, float *out, const float *a, size_t count) {
  vec factors[RESPONSE_STRIP / LANES];
  for (size_t c = 0; c < args.channels; c++) {
    bool new_sum = pd_needs_new_sum(&args, c);
    pd_range near = pd_channels_near(&args, c);
    vec weight = v_set(args.weights ? args.weights[c] : 1);
    size_t plane = c * args.channel_step;
    FOR_EACH_SPAN(s, count, {
      if (new_sum) factors[s.at / LANES] = response_factor(&args, a, s, near);
      put(out + plane, s, v_mul(v_mul(get(a + plane, s), factors[s.at / LANES]), weight));
    });
  }
}

static paddle_error response_norm(const pd_response_norm_args *args) {
  for (size_t i = 0; i < args->out.rows; i++) {
    for (size_t first = 0; first < args->pixels; first += RESPONSE_STRIP) {
      normalize_strip(*args, pd_row(args->out, i) + first, pd_row(args->a, i) + first,
                      pd_min(RESPONSE_STRIP, args->pixels - first));
    }
  }
  return kPD_NO_ERROR;
}

#endif
