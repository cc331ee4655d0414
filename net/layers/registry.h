// Every name that a config may give as a layer's type.
#ifndef PD_NET_LAYERS_REGISTRY_H
#define PD_NET_LAYERS_REGISTRY_H

#include "net/layer.h"

// It is an alias if the name is not the type's own.
typedef struct {
  const char *name;
  const pd_layer_ops *ops;
} pd_layer_name;

// Ends with a NULL name.
extern const pd_layer_name pd_layer_names[];

#endif
