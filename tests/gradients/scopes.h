// Configs with groups, in which a layer's name says where it is: "a@g" is in the group "g", and
// "a@h@g" in the group "h@g". The last layer is an output.
#ifndef PD_TESTS_GRADIENTS_SCOPES_H
#define PD_TESTS_GRADIENTS_SCOPES_H

#include <string.h>

#include "tests/gradients/check.h"
#include "tests/layers/group_config.h"

#define SCATTER(name, size) LAYER(name, "scatter_agent", size, "")
#define AGENT(name, size) LAYER(name, "agent", size, "")
#define GATHER(name, size) LAYER(name, "gather_agent", size, "")
#define BOOT(layer) "boot_layer_name: '" layer "' "
#define STATIC_INPUT(agent, layer) MEMORY(agent, agent, BOOT(layer))

// A running state of 3 values over rows of 2.
#define RNN_STEP(fields) \
  SCATTER("x@g", 2)      \
  AGENT("last@g", 3)     \
  LAYER("h@g", "fc", 3, WEIGHTED("x@g", "w") WEIGHTED("last@g", "u") ACTIVATION("tanh") fields " ")
#define RNN_WEIGHTS PARAMETER("w", 6) PARAMETER("u", 9)
#define RNN_LINKS(boot) IN_LINK("x", "x@g") MEMORY("h@g", "last@g", boot)
#define RNN(outside, inside) \
  DATA("x", 2) outside GROUP("g") RNN_STEP("") inside GATHER("y", 3) RNN_WEIGHTS
#define NORMALIZED(name, input)                                                               \
  LAYER(name, "batch_norm", 3,                                                                \
        INPUT_WITH(input, WEIGHT("scale") "image_conf { channels: 3 img_size: 1 }")           \
            WEIGHTED(input, "mean") WEIGHTED(input, "variance") BIAS("shift") "epsilon: 0.1") \
  PARAMETER("scale", 3) PARAMETER("shift", 3) STATISTIC("mean") STATISTIC("variance")
#define STATISTIC(name) "parameters { name: '" name "' size: 3 is_static: true } "
#define FOUR_SAMPLES(cols) 7, cols, .starts = INTS(0, 2, 2, 6, 7)

static inline const char *members_of(const Pd__ModelConfig *config, const char *scope) {
  const char *text = "";
  for (size_t i = 0; i < config->n_layers; i++) {
    const char *name = config->layers[i]->name, *at = strchr(name, '@');
    if (strcmp(at ? at + 1 : "", scope) != 0) continue;
    text = pool_printf("%s" MEMBER("%s"), text, name);
    if (!strcmp(config->layers[i]->type, "data")) text = pool_printf("%s" SLOT("%s"), text, name);
  }
  return text;
}

// `links` are the fields of each group's sub-model, in the order of the groups.
#define SCOPED(layers, ...) scoped(layers, (const char *[]){__VA_ARGS__, NULL})
static inline const char *scoped(const char *layers, const char *const *links) {
  const Pd__ModelConfig *config = parse_config(layers);
  const char *last = config->layers[config->n_layers - 1]->name;
  const char *text = pool_printf("type: 'recurrent_nn' %s" SUB_MODEL("root", "%s", OUTPUT("%s")),
                                 layers, members_of(config, ""), last);
  for (size_t i = 0; *links && i < config->n_layers; i++) {
    const char *name = config->layers[i]->name;
    if (strcmp(config->layers[i]->type, "recurrent_layer_group") != 0) continue;
    text = pool_printf("%s" SUB_MODEL("%s", "%s", "%s"), text, name, members_of(config, name),
                       *links++);
  }
  return text;
}

#endif
