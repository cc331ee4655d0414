// The layers that a builder can add, as <paddle/builder.h> describes them. `name` is not NULL.
#ifndef PD_NET_BUILDER_LAYERS_H
#define PD_NET_BUILDER_LAYERS_H

#include <paddle/builder.h>

#include "net/builder/draft.h"

// layers.c

paddle_error pd_add_data(pd_builder *builder, const char *name, unsigned parts, uint64_t size);
paddle_error pd_add_fc(pd_builder *builder, const char *name, const char *input, uint64_t size,
                       paddle_fc_options options);
paddle_error pd_add_embedding(pd_builder *builder, const char *name, const char *input,
                              uint64_t size);
paddle_error pd_add_sum(pd_builder *builder, const char *name, const char *const *inputs,
                        size_t count, const char *activation);
paddle_error pd_add_dropout(pd_builder *builder, const char *name, const char *input, double rate);
paddle_error pd_add_concat(pd_builder *builder, const char *name, const char *const *inputs,
                           size_t count);

typedef enum { PD_LSTM_CELLS, PD_GRU_CELLS } pd_builder_cells;
paddle_error pd_add_recurrent(pd_builder *builder, const char *name, const char *input,
                              uint64_t size, pd_builder_cells cells,
                              paddle_recurrent_options options);
paddle_error pd_add_sequence_pooling(pd_builder *builder, const char *name, const char *input,
                                     paddle_sequence_pooling pooling);

// image_layers.c

paddle_error pd_add_image(pd_builder *builder, const char *name, pd_image_shape image);
paddle_error pd_add_convolution(pd_builder *builder, const char *name, const char *input,
                                uint32_t filters, uint32_t window,
                                paddle_convolution_options options);
paddle_error pd_add_pooling(pd_builder *builder, const char *name, const char *input,
                            uint32_t window, paddle_pooling_options options);
paddle_error pd_add_batch_norm(pd_builder *builder, const char *name, const char *input,
                               paddle_batch_norm_options options);

// costs.c

paddle_error pd_add_cost(pd_builder *builder, const char *name, paddle_cost_kind cost,
                         const char *prediction, const char *label, paddle_cost_options options);

#endif
