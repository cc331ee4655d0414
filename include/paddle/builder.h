/*
 * Describing a network in C, from nothing or on top of a loaded one. The handle rules are in
 * capi.h.
 *
 * BUILDER RULES
 * A layer has a name of its own, and names earlier layers as its inputs. Its parameters are called
 *   "_NAME.w0", "_NAME.w1"... and "_NAME.wbias". Data layers become the input slots, in order.
 * `options` may be NULL, and a field of zero takes its default. An activation is a legacy name such
 *   as "relu", "tanh", "sigmoid" or "softmax".
 * Ownership: strings and options are copied.
 * Errors: kPD_NULLPTR. kPD_OUT_OF_RANGE for a name that is unknown or taken, and for a size or
 *   option that does not fit. kPD_NOT_SUPPORTED for an unknown activation and for the wrong kind of
 *   input. The message names the layer, and the builder is as before.
 * Threads: one call at a time per builder.
 */
#ifndef PADDLE_CAPI_BUILDER_H
#define PADDLE_CAPI_BUILDER_H

#include "gradient_machine.h"
#include "math/sequence.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A network under construction. */
typedef void *paddle_builder;

typedef struct {
  const char *activation; /* by default none */
  bool no_bias;
  bool sparse_update; /* for a sparse input: a step leaves the rows that it did not touch alone */
  uint64_t reserved[4];
} paddle_fc_options;

/** Fields without _y hold for both axes, unless the one with _y is set. */
typedef struct {
  const char *activation; /* by default none */
  uint32_t stride;        /* by default 1 */
  uint32_t padding;       /* on each side */
  uint32_t dilation;      /* by default 1 */
  uint32_t groups;        /* by default 1 */
  uint32_t window_y, stride_y;
  uint32_t padding_y; /* with window_y, 0 means none */
  bool no_bias;
  uint64_t reserved[4];
} paddle_convolution_options;

typedef struct {
  bool average;    /* by default the maximum */
  uint32_t stride; /* by default the window */
  uint32_t padding;
  uint32_t window_y, stride_y, padding_y; /* as for a convolution */
  uint64_t reserved[4];
} paddle_pooling_options;

typedef struct {
  const char *activation;         /* by default none */
  double moving_average_fraction; /* the share of the old statistics; by default 0.9 */
  double epsilon;                 /* by default 1e-5 */
  uint64_t reserved[4];
} paddle_batch_norm_options;

typedef struct {
  bool reversed;          /* it runs from the last row to the first */
  const char *activation; /* by default "tanh" */
  uint64_t reserved[4];
} paddle_recurrent_options;

typedef enum {
  kPD_COST_CLASSIFICATION = 0,      /* softmax and ids; adds the evaluator "NAME.error" */
  kPD_COST_SQUARE_ERROR = 1,        /* a vector of the same size; there is no factor of 1/2 */
  kPD_COST_MULTI_BINARY_LABEL = 2,  /* sigmoid, and ids or a vector of 0 and 1 */
  kPD_COST_SOFT_BINARY_LABEL = 3,   /* sigmoid, and a vector of probabilities */
  kPD_COST_SMOOTH_L1 = 4,           /* a vector of the same size */
  kPD_COST_HUBER_REGRESSION = 5,    /* the same, with a delta of 1 */
  kPD_COST_HUBER_CLASSIFICATION = 6 /* one score, and the ids 0 and 1 */
} paddle_cost_kind;

typedef struct {
  double coeff;       /* multiplies the gradient; by default 1 */
  const char *weight; /* a layer of size 1 that weights each row */
  uint64_t reserved[4];
} paddle_cost_options;

/**
 * Makes an empty builder.
 * Ownership: the caller destroys it. Errors: kPD_NULLPTR. Threads: any.
 */
PD_API paddle_error paddle_builder_create(paddle_builder *builder);

/**
 * Makes one that starts with the network of any machine and a copy of its weights.
 * Ownership: the caller destroys it, before or after the machine.
 * Errors: kPD_NULLPTR. Threads: any, but not while the weights are being trained.
 */
PD_API paddle_error paddle_builder_create_from_machine(paddle_builder *builder,
                                                       paddle_gradient_machine machine);

/**
 * Ends the builder. NULL is accepted.
 * Ownership: machines made from it live on. Errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_destroy(paddle_builder builder);

/**
 * An input of `size` values a row, dense or sparse.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_vector_input(paddle_builder builder, const char *name,
                                                    uint64_t size);

/**
 * An input with an image in each row, as [channels][height][width].
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_image_input(paddle_builder builder, const char *name,
                                                   uint32_t channels, uint32_t height,
                                                   uint32_t width);

/**
 * An input of ids below `count`: words, or labels.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_ids_input(paddle_builder builder, const char *name,
                                                 uint64_t count);

/**
 * A fully connected layer.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_fc(paddle_builder builder, const char *name,
                                          const char *input, uint64_t size,
                                          const paddle_fc_options *options);

/**
 * A row of `size` values for each id. Its table has sparse_update.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_embedding(paddle_builder builder, const char *name,
                                                 const char *input, uint64_t size);

/**
 * A convolution of an image with `filters` filters, each `window` pixels wide.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_convolution(paddle_builder builder, const char *name,
                                                   const char *input, uint32_t filters,
                                                   uint32_t window,
                                                   const paddle_convolution_options *options);

/**
 * Pooling of an image. A last window may hang over the edge, but each must hold a pixel. A `window`
 * of 0 is the whole image. Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_pooling(paddle_builder builder, const char *name,
                                               const char *input, uint32_t window,
                                               const paddle_pooling_options *options);

/**
 * Batch normalisation of each channel of an image, or else of each column.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_batch_norm(paddle_builder builder, const char *name,
                                                  const char *input,
                                                  const paddle_batch_norm_options *options);

/**
 * Zeroes each value with probability `rate` in training, and otherwise multiplies by 1 - rate.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_dropout(paddle_builder builder, const char *name,
                                               const char *input, double rate);

/**
 * The sum of `count` layers of one size, then `activation`, which may be NULL.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_sum(paddle_builder builder, const char *name,
                                           const char *const *inputs, uint64_t count,
                                           const char *activation);

/**
 * The rows of `count` layers side by side. Images of one height and width join their channels.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_concat(paddle_builder builder, const char *name,
                                              const char *const *inputs, uint64_t count);

/**
 * An LSTM of `size` cells over each sequence, after the layer "NAME.input" that projects its input.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_lstm(paddle_builder builder, const char *name,
                                            const char *input, uint64_t size,
                                            const paddle_recurrent_options *options);

/**
 * The same for a GRU.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_gru(paddle_builder builder, const char *name,
                                           const char *input, uint64_t size,
                                           const paddle_recurrent_options *options);

/**
 * One row for each sequence.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_sequence_pooling(paddle_builder builder, const char *name,
                                                        const char *input,
                                                        paddle_sequence_pooling pooling);

/**
 * A cost of `prediction` against `label`, which are as each paddle_cost_kind says.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_add_cost(paddle_builder builder, const char *name,
                                            paddle_cost_kind cost, const char *prediction,
                                            const char *label, const paddle_cost_options *options);

/**
 * Names the output slots. By default, and with a `count` of 0, they are the costs, or else the last
 * layer; a loaded network keeps its own until it is cut or added to. Any other layer can be read
 * with paddle_gradient_machine_get_layer_output.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_set_outputs(paddle_builder builder, const char *const *layers,
                                               uint64_t count);

/**
 * Keeps `layer` and what it needs. All other layers, inputs, parameters and evaluators go, so their
 * names are free again, and the outputs are the default ones.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_cut(paddle_builder builder, const char *layer);

/**
 * Makes static the parameters of the layer `name`, or else the parameter `name`, or with NULL all
 * so far. A frozen batch norm layer also keeps its statistics, and uses them in training.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_freeze(paddle_builder builder, const char *name);

/**
 * The number of values in a row of `layer`.
 * Ownership, errors and threads: the builder rules.
 */
PD_API paddle_error paddle_builder_get_layer_size(paddle_builder builder, const char *layer,
                                                  uint64_t *size);

/**
 * The network as a binary ModelConfig.
 * Ownership: the bytes are the builder's, and valid until this is called again or it is destroyed.
 * Errors and threads: the builder rules; kPD_OUT_OF_RANGE if there is no layer.
 */
PD_API paddle_error paddle_builder_get_config(paddle_builder builder, const void **config,
                                              uint64_t *size);

/**
 * Makes a machine of the network so far. Parameters from a loaded machine have its values, and the
 * others random ones, which follow from --seed.
 * Ownership: the caller destroys the machine, which shares nothing with the builder.
 * Errors: those of paddle_builder_get_config, and the model rules in gradient_machine.h.
 * Threads: the builder rules.
 */
PD_API paddle_error paddle_gradient_machine_create_from_builder(paddle_gradient_machine *machine,
                                                                paddle_builder builder,
                                                                bool forTraining, bool useGPU);

#ifdef __cplusplus
}
#endif

#endif
