// The whole models that the benchmarks time.
#ifndef PD_BENCH_NETWORKS_H
#define PD_BENCH_NETWORKS_H

#include <paddle/capi.h>

#include "net/formats/model.pb-c.h"

// "mlp", "lenet", or a config that comes with the recorded cases. The caller frees it.
Pd__ModelConfig *network_config(const char *name);

// Ends the builder, and gives its network likewise.
Pd__ModelConfig *finish_config(paddle_builder net);

// Its weights are those of model_weights.h, and the same on every call.
paddle_gradient_machine network_machine(const Pd__ModelConfig *config, bool gpu);

// Writes that machine as a merged model.
void save_network(const Pd__ModelConfig *config, const char *path);

#endif
