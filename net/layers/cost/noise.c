#include "net/layers/cost/noise.h"

#include "net/list.h"

static paddle_error sum_shares(double *sum, const double *shares, size_t count) {
  *sum = 0;
  for (size_t i = 0; i < count; i++) {
    if (!(shares[i] >= 0)) {
      return PD_BAD_MODEL("its neg_sampling_dist has %g for class %zu", shares[i], i);
    }
    *sum += shares[i];
  }
  if (*sum > 0 && isfinite(*sum)) return kPD_NO_ERROR;
  return PD_BAD_MODEL("its neg_sampling_dist sums to %g", *sum);
}

// The first class from `from` on whose share is below the even one, or else is not.
static size_t next_class(const pd_noise *noise, size_t from, bool is_short) {
  while (from < noise->count && (noise->classes[from].kept < 1) != is_short) from++;
  return from;
}

// Each short class is topped up by a donor. A donor that this leaves short is next, unless the scan
// has yet to reach it.
static void assign_aliases(const pd_noise *noise) {
  pd_noise_class *classes = noise->classes;
  size_t scan = next_class(noise, 0, true), donor = next_class(noise, 0, false);
  for (size_t taker = scan; taker < noise->count && donor < noise->count;) {
    classes[taker].alias = (int)donor;
    classes[donor].kept -= 1 - classes[taker].kept;
    bool spent = classes[donor].kept < 1;
    taker = spent && donor < scan ? donor : (scan = next_class(noise, scan + 1, true));
    if (spent) donor = next_class(noise, donor + 1, false);
  }
}

paddle_error pd_noise_init(pd_noise *noise, const Pd__LayerConfig *config) {
  size_t count = noise->count = config->num_classes;
  double sum = 0;
  if (config->n_neg_sampling_dist == 0) return kPD_NO_ERROR;
  PD_TRY(
      pd_expect_equal("the length of its neg_sampling_dist", config->n_neg_sampling_dist, count));
  PD_TRY(sum_shares(&sum, config->neg_sampling_dist, count));
  PD_TRY(PD_NEW_ARRAY(noise->classes, count));
  for (size_t i = 0; i < count; i++) {
    double probability = config->neg_sampling_dist[i] / sum;
    noise->classes[i] = (pd_noise_class){probability, probability * (double)count, (int)i};
  }
  assign_aliases(noise);
  return kPD_NO_ERROR;
}
