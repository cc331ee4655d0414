#include "bench/networks.h"

#include <string.h>

#include "bench/bench.h"
#include "bench/model_weights.h"
#include "tests/support/recording.h"

Pd__ModelConfig *finish_config(paddle_builder net) {
  const void *bytes = NULL;
  uint64_t size = 0;
  check(paddle_builder_get_config(net, &bytes, &size));
  Pd__ModelConfig *config = pd__model_config__unpack(NULL, size, bytes);
  if (!config) fail("the builder's config cannot be read");
  check(paddle_builder_destroy(net));
  return config;
}

static void add_mlp(paddle_builder net) {
  const paddle_fc_options relu = {.activation = "relu"};
  check(paddle_builder_add_vector_input(net, "input", 784));
  check(paddle_builder_add_fc(net, "first", "input", 128, &relu));
  check(paddle_builder_add_fc(net, "features", "first", 64, &relu));
}

static void add_lenet(paddle_builder net) {
  const paddle_convolution_options relu = {.activation = "relu"};
  check(paddle_builder_add_image_input(net, "input", 1, 28, 28));
  check(paddle_builder_add_convolution(net, "first", "input", 20, 5, &relu));
  check(paddle_builder_add_pooling(net, "pooled", "first", 2, NULL));
  check(paddle_builder_add_convolution(net, "second", "pooled", 50, 5, &relu));
  check(paddle_builder_add_pooling(net, "features", "second", 2, NULL));
}

static Pd__ModelConfig *digit_classifier(void (*add_body)(paddle_builder)) {
  paddle_builder net = NULL;
  check(paddle_builder_create(&net));
  add_body(net);
  const paddle_fc_options softmax = {.activation = "softmax"};
  check(paddle_builder_add_fc(net, "head", "features", 10, &softmax));
  return finish_config(net);
}

Pd__ModelConfig *network_config(const char *name) {
  if (strcmp(name, "mlp") == 0) return digit_classifier(add_mlp);
  if (strcmp(name, "lenet") == 0) return digit_classifier(add_lenet);
  const char *path = golden_path(pool_printf("bench/%s/model.pb", name));
  byte_span bytes = pool_read(path);
  Pd__ModelConfig *config =
      bytes.data ? pd__model_config__unpack(NULL, bytes.size, bytes.data) : NULL;
  if (!config) fail("%s cannot be read; make bench unpacks it in the build folder", path);
  return config;
}

paddle_gradient_machine network_machine(const Pd__ModelConfig *config, bool gpu) {
  uint8_t *bytes = pool_alloc(pd__model_config__get_packed_size(config), 1);
  size_t size = pd__model_config__pack(config, bytes);
  paddle_gradient_machine machine = NULL;
  check(paddle_gradient_machine_create_from_buffer(&machine, bytes, size, gpu));
  load_scaled_weights(machine, config);
  return machine;
}

void save_network(const Pd__ModelConfig *config, const char *path) {
  paddle_gradient_machine machine = network_machine(config, false);
  check(paddle_gradient_machine_save_merged(machine, path, NULL, 0));
  check(paddle_gradient_machine_destroy(machine));
}
