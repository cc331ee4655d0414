// Writing the config of one new layer and of its parameters, as the original's Python tools did.
#ifndef PD_NET_BUILDER_DRAFT_H
#define PD_NET_BUILDER_DRAFT_H

#include "net/builder/builder.h"

// Sets an optional number or flag of a message.
#define PD_SET(message, field, value) ((message)->has_##field = true, (message)->field = (value))

// A layer that is not listed yet. Its config may point at the caller's memory until then.
typedef struct {
  pd_builder *builder;
  Pd__LayerConfig config;
  pd_draft_layer layer;
} pd_draft;

// How a parameter starts out.
typedef struct {
  uint64_t size;
  uint64_t dims[3];  // as many as are not 0
  double mean, std;
  bool smart;  // the std is the original's default
  bool sparse_update, statistic;
} pd_draft_weights;

// It gives a dense matrix, and has room for `inputs` inputs. `activation` may be NULL.
paddle_error pd_draft_start(pd_draft *draft, pd_builder *builder, const char *name,
                            const char *type, const char *activation, size_t inputs);

// Appends the layer `name`, which must be able to give one of `parts`.
paddle_error pd_draft_input(const pd_draft_layer **input, pd_draft *draft, const char *name,
                            unsigned parts);

paddle_error pd_draft_size(pd_draft *draft, uint64_t size);
// Sets the size too.
paddle_error pd_draft_image(pd_draft *draft, pd_image_shape image);

// Both follow the size. The first is for the latest input.
paddle_error pd_draft_weight(pd_draft *draft, pd_draft_weights weights);
paddle_error pd_draft_bias(pd_draft *draft, uint64_t rows, uint64_t cols);

paddle_error pd_draft_finish(pd_draft *draft);

#endif
