/*
 * Models: load one, then run batches through it. The handle rules are in capi.h.
 *
 * MODEL RULES (every call that makes a machine)
 * Bytes: a config or a merged model may be gzipped, in a buffer or in a file.
 * Ownership: the caller destroys the machine. Buffers are copied, so they may be freed at once.
 * Errors: kPD_NULLPTR. kPD_PROTOBUF_ERROR for bytes that are no whole model, or a model whose parts
 *   disagree, and for other generations' files. kPD_NOT_SUPPORTED for an unknown layer type.
 *   kPD_OUT_OF_RANGE past a limit. kPD_UNDEFINED_ERROR if a file cannot be read.
 * Threads: any.
 */
#ifndef __PADDLE_CAPI_GRADIENT_MACHINE_H__
#define __PADDLE_CAPI_GRADIENT_MACHINE_H__

#include <stdbool.h>
#include <stdint.h>

#include "arguments.h"
#include "config.h"
#include "error.h"

#ifdef __cplusplus
extern "C" {
#endif

/** A network, its weights and one batch's activations. It runs one batch at a time. */
typedef void *paddle_gradient_machine;

typedef enum {
  kPD_WEIGHTS_UNSET = 0, /* all zero */
  kPD_WEIGHTS_RANDOM = 1,
  kPD_WEIGHTS_LOADED = 2
} paddle_weights_state;

typedef enum {
  kPD_SLOT_DENSE = 0,           /* a dense matrix */
  kPD_SLOT_DENSE_OR_SPARSE = 1, /* an input that may also be a CSR matrix */
  kPD_SLOT_SPARSE = 2,
  kPD_SLOT_IDS = 3
} paddle_slot_kind;

/** One input or output of a model. */
typedef struct {
  const char *name; /* of the layer; the machine's, and valid as long as it lives */
  paddle_slot_kind kind;
  uint64_t width;           /* columns; for input ids, the number of different ids */
  uint32_t sequence_levels; /* levels of start positions that an input must have: 0, 1 or 2 */
} paddle_slot_info;

/**
 * Makes a machine from a binary ModelConfig or TrainerConfig, on the device that --use_gpu names.
 * Its weights are zero until they are loaded or randomized.
 * Ownership, errors and threads: the model rules above.
 */
PD_API paddle_error paddle_gradient_machine_create_for_inference(paddle_gradient_machine *machine,
                                                                 void *modelConfigProtobuf,
                                                                 int size);

/**
 * Makes a machine from a merged model, on the device that --use_gpu names.
 * Ownership, errors and threads: the model rules above.
 */
PD_API paddle_error paddle_gradient_machine_create_for_inference_with_parameters(
    paddle_gradient_machine *machine, void *mergedModel, uint64_t size);

/**
 * Makes a machine from a merged model, or from a config alone, whose weights are then unset.
 * Ownership, errors and threads: the model rules above.
 */
PD_API paddle_error paddle_gradient_machine_create_from_buffer(paddle_gradient_machine *machine,
                                                               const void *model, uint64_t size,
                                                               bool useGPU);

/**
 * The same from a file.
 * Ownership, errors and threads: the model rules above.
 */
PD_API paddle_error paddle_gradient_machine_create_from_file(paddle_gradient_machine *machine,
                                                             const char *path, bool useGPU);

/**
 * Makes a machine whose parameter i is parameter i of `origin`, so that later loads show in both.
 * With the config of any machine that shares them, this is as cheap as
 * paddle_gradient_machine_clone.
 * Ownership: either machine may be destroyed first. Errors: the model rules above;
 *   kPD_PROTOBUF_ERROR also for a NULL config and for parameters of other sizes than the origin's.
 * Threads: any, also while `origin` runs.
 */
PD_API paddle_error paddle_gradient_machine_create_shared_param(paddle_gradient_machine origin,
                                                                void *modelConfigProtobuf, int size,
                                                                paddle_gradient_machine *slave);

/**
 * Makes a machine that shares the network and the weights of `origin`. Use one per thread.
 * Ownership: either machine may be destroyed first. Errors: kPD_NULLPTR.
 * Threads: any, also while `origin` runs.
 */
PD_API paddle_error paddle_gradient_machine_clone(paddle_gradient_machine *clone,
                                                  paddle_gradient_machine origin);

/**
 * Ends the machine. NULL is accepted.
 * Ownership: outputs that handles or arguments still refer to live on.
 * Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED while it runs. Threads: no other call may be using it.
 */
PD_API paddle_error paddle_gradient_machine_destroy(paddle_gradient_machine machine);

/**
 * Loads all weights from a pass directory, or from a v2 archive (.tar or .tar.gz).
 * Ownership: machines that share these weights get the new ones too.
 * Errors: kPD_NULLPTR; kPD_UNDEFINED_ERROR for a missing file or path, unless
 *   --load_missing_parameter_strategy fills in; kPD_PROTOBUF_ERROR for a file that is cut short or
 *   does not fit the model. The old weights then stay.
 * Threads: any, also while machines run: each forward sees all old or all new weights.
 */
PD_API paddle_error
paddle_gradient_machine_load_parameter_from_disk(paddle_gradient_machine machine, const char *path);

/**
 * The same from the bytes of a v2 archive, or of the parameter files joined in the config's order.
 * Ownership, errors and threads: those of paddle_gradient_machine_load_parameter_from_disk. The
 *   buffer is copied.
 */
PD_API paddle_error paddle_gradient_machine_load_parameter_from_buffer(
    paddle_gradient_machine machine, const void *parameters, uint64_t size);

/**
 * Draws all weights anew, each from the distribution that the config gives it.
 * Ownership and threads: those of paddle_gradient_machine_load_parameter_from_disk.
 * Errors: kPD_NULLPTR; kPD_PROTOBUF_ERROR for an unknown distribution.
 */
PD_API paddle_error paddle_gradient_machine_randomize_param(paddle_gradient_machine machine);

/**
 * Runs a batch. Slot i of `inArgs` feeds input i, and `outArgs`, which may be `inArgs`, is refilled
 * with a slot per output. Inputs may be on either device; if all are on the host, so are the
 * outputs. `isTrain` makes dropout random and batch norm use the batch's statistics.
 * Ownership: the machine refers to the inputs until its next forward. The outputs are the machine's
 *   own objects, which the next forward resizes and overwrites: copy a result to keep it.
 * Errors: kPD_NULLPTR, also for an empty slot that is read. kPD_OUT_OF_RANGE for a slot count,
 *   width, batch size, id or start position that does not fit. kPD_NOT_SUPPORTED for the wrong kind
 *   of input, and while the machine is running another call.
 * Threads: one call at a time per machine; reads `inArgs`, writes `outArgs`.
 */
PD_API paddle_error paddle_gradient_machine_forward(paddle_gradient_machine machine,
                                                    paddle_arguments inArgs,
                                                    paddle_arguments outArgs, bool isTrain);

/**
 * Appends to `args` a slot with a layer's output in the latest forward. It is empty before any.
 * The first call for a layer that the machine had not kept takes about as long as a forward.
 * Ownership: as for the outputs of paddle_gradient_machine_forward.
 * Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE for an unknown name; kPD_NOT_SUPPORTED for a layer inside
 *   a recurrent group, and while the machine is running another call; kPD_UNDEFINED_ERROR without
 *   memory.
 * Threads: one call at a time per machine; writes `args`.
 */
PD_API paddle_error paddle_gradient_machine_get_layer_output(paddle_gradient_machine machine,
                                                             const char *layerName,
                                                             paddle_arguments args);

/**
 * Frees the working memory, and the outputs of layers that are neither inputs nor outputs.
 * Ownership: objects that handles or arguments still refer to live on.
 * Errors: kPD_NULLPTR; kPD_NOT_SUPPORTED while the machine is running another call.
 * Threads: one call at a time per machine.
 */
PD_API paddle_error paddle_gradient_machine_release_layer_output(paddle_gradient_machine machine);

/**
 * The number of slots that a forward takes.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: any.
 */
PD_API paddle_error paddle_gradient_machine_get_input_count(paddle_gradient_machine machine,
                                                            uint64_t *count);

/**
 * The number of slots that a forward gives.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: any.
 */
PD_API paddle_error paddle_gradient_machine_get_output_count(paddle_gradient_machine machine,
                                                             uint64_t *count);

/**
 * Describes input slot `index`. A config does not say what a slot holds, so the kind and the levels
 * are what the layers that read it need.
 * Ownership: the name is the machine's. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE. Threads: any.
 */
PD_API paddle_error paddle_gradient_machine_get_input_info(paddle_gradient_machine machine,
                                                           uint64_t index, paddle_slot_info *info);

/**
 * Describes output slot `index`. Its levels depend on the batch, and are given as 0.
 * Ownership: the name is the machine's. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE. Threads: any.
 */
PD_API paddle_error paddle_gradient_machine_get_output_info(paddle_gradient_machine machine,
                                                            uint64_t index, paddle_slot_info *info);

/**
 * Where the present weights came from.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: any.
 */
PD_API paddle_error paddle_gradient_machine_get_weights_state(paddle_gradient_machine machine,
                                                              paddle_weights_state *state);

#ifdef __cplusplus
}
#endif

#endif
