// One input's pooling, as the layer and the projection share it.
#ifndef PD_NET_LAYERS_IMAGE_POOLING_H
#define PD_NET_LAYERS_IMAGE_POOLING_H

#include "math/ops/image.h"
#include "net/backward.h"
#include "net/layers/image_input.h"

// What the config's pool_type, its exclude_mode and --legacy_avg_pool ask for.
paddle_error pd_find_pool_kind(pd_pool_kind *kind, const Pd__PoolConfig *config);

pd_slide pd_pooling_slide(const Pd__PoolConfig *c);
pd_image_shape pd_pooling_input(const Pd__PoolConfig *c);

// Checks the config, which may be NULL, against the input and against `size`.
paddle_error pd_pooling_init(pd_node *node, size_t input, const Pd__PoolConfig *config,
                             size_t size);

// Describes this batch's pooling in `args`, apart from where the results go.
paddle_error pd_pooling_infer(pd_pool_args *args, const pd_layer *layer, size_t input,
                              const Pd__PoolConfig *config);

// Adds to the input's gradient, if that is wanted. `gradient` is that of forward->out.
paddle_error pd_pooling_backward(pd_layer *layer, size_t input, const pd_pool_args *forward,
                                 pd_block gradient);

#endif
