// The distribution from which nce draws classes, each in constant time (Walker's alias method).
#ifndef PD_NET_LAYERS_COST_NOISE_H
#define PD_NET_LAYERS_COST_NOISE_H

#include "net/node.h"

// A draw falls evenly on the classes. Each keeps `kept` of those, and passes the rest to `alias`.
typedef struct {
  double probability, kept;
  int alias;
} pd_noise_class;

typedef struct {
  size_t count;
  pd_noise_class *classes;  // for free(), also after a failure; NULL if all are equally likely
} pd_noise;

// From the config's num_classes, which fits an int, and its neg_sampling_dist.
paddle_error pd_noise_init(pd_noise *noise, const Pd__LayerConfig *config);

static inline double pd_noise_probability(const pd_noise *noise, int id) {
  return noise->classes ? noise->classes[id].probability : 1 / (double)noise->count;
}

// `unit` is uniform in [0, 1).
static inline int pd_noise_draw(const pd_noise *noise, double unit) {
  double place = unit * (double)noise->count;
  int id = (int)pd_min((size_t)place, noise->count - 1);
  return !noise->classes || place - id < noise->classes[id].kept ? id : noise->classes[id].alias;
}

#endif
