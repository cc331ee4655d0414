/*
 * Gradients: machines made for training. The handle rules are in capi.h.
 *
 * TRAINING RULES
 * A training machine is a paddle_gradient_machine, and takes all of its calls. Its weights stay at
 *   one address: loads, updaters and handles write them in place, and each forward reads them anew.
 *   Its clones are training machines too, with the same weights and gradients of their own.
 * Gradients are summed over the batch, and over backward passes until they are cleared.
 * Errors: kPD_NULLPTR. kPD_NOT_SUPPORTED for a machine that was not made for training.
 * Threads: one call at a time per machine. While one writes the weights, no machine that shares
 *   them may run; a forward with isTrain writes those of batch norm.
 */
#ifndef PADDLE_CAPI_TRAINING_H
#define PADDLE_CAPI_TRAINING_H

#include "gradient_machine.h"

#ifdef __cplusplus
extern "C" {
#endif

/** One parameter of a model. */
typedef struct {
  const char *name;       /* the machine's, and valid as long as it lives */
  uint64_t height, width; /* of a table, else as the config gives them, else one row */
  bool is_static;         /* it has no gradient */
  bool is_table;          /* its layers may touch just some of its rows in a batch */
} paddle_parameter_info;

/**
 * Called during a backward pass, once for each parameter that is not static, as soon as its
 * gradient is complete. The order is the same in every batch. It may read and write that
 * parameter's value and gradient, and must leave the inputs alone. An error ends the pass, which
 * then returns it.
 */
typedef paddle_error (*paddle_gradient_callback)(uint64_t parameter, void *context);

/**
 * Makes a training machine from a merged model, or from a config, whose weights are then random.
 * Ownership, errors and threads: the model rules in gradient_machine.h.
 */
PD_API paddle_error paddle_gradient_machine_create_for_training_from_buffer(
    paddle_gradient_machine *machine, const void *model, uint64_t size, bool useGPU);

/**
 * The same from a file.
 * Ownership, errors and threads: the model rules in gradient_machine.h.
 */
PD_API paddle_error paddle_gradient_machine_create_for_training_from_file(
    paddle_gradient_machine *machine, const char *path, bool useGPU);

/**
 * Restarts the machine's random numbers, which forwards with isTrain and
 * paddle_gradient_machine_randomize_param draw on. At first they follow from --seed.
 * Ownership: unchanged. Errors and threads: the training rules.
 */
PD_API paddle_error paddle_gradient_machine_set_seed(paddle_gradient_machine machine,
                                                     uint64_t seed);

/**
 * A forward with isTrain, then the backward pass from all cost layers. `callback` may be NULL.
 * Ownership: as for paddle_gradient_machine_forward.
 * Errors: those of paddle_gradient_machine_forward, and the training rules. kPD_OUT_OF_RANGE for a
 *   cost that is not finite; kPD_NOT_SUPPORTED for a model with no cost layer. After these, weights
 *   and gradients are as before. If the backward pass itself fails, all gradients are cleared.
 * Threads: the training rules; reads `inArgs`, writes `outArgs`.
 */
PD_API paddle_error paddle_gradient_machine_forward_backward(paddle_gradient_machine machine,
                                                             paddle_arguments inArgs,
                                                             paddle_arguments outArgs,
                                                             paddle_gradient_callback callback,
                                                             void *context);

/**
 * The backward pass alone, once after each forward with isTrain. `outGrads` is NULL, or has a slot
 * for each output: a matrix there, on either device, is the gradient of a cost of the caller's own
 * with respect to that output. The model's cost layers count as well.
 * Ownership: `outGrads` is not referred to afterwards.
 * Errors: kPD_NOT_SUPPORTED if no such forward came before, or there is nothing to go back from;
 *   kPD_OUT_OF_RANGE for a gradient of another shape. Otherwise as for forward_backward.
 * Threads: the training rules.
 */
PD_API paddle_error paddle_gradient_machine_backward(paddle_gradient_machine machine,
                                                     paddle_arguments outGrads,
                                                     paddle_gradient_callback callback,
                                                     void *context);

/**
 * The sum of all cost layers over the batch of the latest forward, with or without isTrain. NaN if
 * that failed.
 * Ownership: unchanged. Errors and threads: the training rules.
 */
PD_API paddle_error paddle_gradient_machine_get_cost(paddle_gradient_machine machine, double *cost);

/**
 * Says whether the forwards from now on prepare the gradient of a dense input. By default none do.
 * Ownership: unchanged. Errors: the training rules; kPD_OUT_OF_RANGE for the slot.
 * Threads: the training rules.
 */
PD_API paddle_error paddle_gradient_machine_want_input_gradient(paddle_gradient_machine machine,
                                                                uint64_t slot, bool wanted);

/**
 * Points `gradient` at an input's gradient in the latest backward pass, where the outputs are.
 * Ownership: it is the machine's own object, which this call overwrites the next time.
 * Errors: the training rules; kPD_OUT_OF_RANGE for the slot; kPD_NOT_SUPPORTED unless it was dense
 *   and wanted, and a backward pass has followed the latest forward.
 * Threads: the training rules.
 */
PD_API paddle_error paddle_gradient_machine_get_input_gradient(paddle_gradient_machine machine,
                                                               uint64_t slot,
                                                               paddle_matrix gradient);

/**
 * The number of parameters, static ones included. This and the next two take any machine.
 * Ownership: unchanged. Errors: kPD_NULLPTR. Threads: any.
 */
PD_API paddle_error paddle_gradient_machine_get_parameter_count(paddle_gradient_machine machine,
                                                                uint64_t *count);

/**
 * Describes parameter `index`.
 * Ownership: the name is the machine's. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE. Threads: any.
 */
PD_API paddle_error paddle_gradient_machine_get_parameter_info(paddle_gradient_machine machine,
                                                               uint64_t index,
                                                               paddle_parameter_info *info);

/**
 * The index of the parameter of that name.
 * Ownership: unchanged. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE for an unknown name. Threads: any.
 */
PD_API paddle_error paddle_gradient_machine_find_parameter(paddle_gradient_machine machine,
                                                           const char *name, uint64_t *index);

/**
 * Points `value` at a parameter's weights. A paddle_matrix gets the shape of its
 * paddle_parameter_info, and a paddle_vector all values in a row.
 * Ownership: `value` is a view, which may outlive the machine. Resizing it detaches it.
 * Errors: the training rules; kPD_OUT_OF_RANGE. Threads: the training rules; also in a callback.
 */
PD_API paddle_error paddle_gradient_machine_get_parameter_value(paddle_gradient_machine machine,
                                                                uint64_t index,
                                                                paddle_matrix value);

/**
 * The same for its gradient, which may be written too. Where the config gives a table
 * sparse_update, or an updater has lazy_tables, only its listed rows may be: see
 * paddle_gradient_machine_add_gradient_rows. Any other table is updated and cleared whole from this
 * call on, until rows are given to that one.
 * Ownership and threads: as for the value. Errors: also kPD_NOT_SUPPORTED for a static parameter.
 */
PD_API paddle_error paddle_gradient_machine_get_parameter_gradient(paddle_gradient_machine machine,
                                                                   uint64_t index,
                                                                   paddle_matrix gradient);

/**
 * Points `rows` at a new host list of the rows in which a gradient may differ from zero, each once
 * and in no order. If that may be anywhere, *whole is true and the list is empty.
 * Ownership: the list is the caller's. Errors and threads: as for the gradient.
 */
PD_API paddle_error paddle_gradient_machine_get_gradient_rows(paddle_gradient_machine machine,
                                                              uint64_t index, paddle_ivector rows,
                                                              bool *whole);

/**
 * Adds host `rows` to that list, so that the caller may write them. NULL stands for all rows. A
 * caller who gives a list, even an empty one, will from then on list all rows that it writes.
 * Ownership: `rows` is copied. Errors: as for the gradient; kPD_OUT_OF_RANGE also for a row.
 * Threads: as for the gradient.
 */
PD_API paddle_error paddle_gradient_machine_add_gradient_rows(paddle_gradient_machine machine,
                                                              uint64_t index, paddle_ivector rows);

/**
 * Makes all gradients zero. An updater does that itself.
 * Ownership: unchanged. Errors: the training rules; kPD_NOT_SUPPORTED while the machine runs.
 * Threads: the training rules.
 */
PD_API paddle_error paddle_gradient_machine_clear_gradients(paddle_gradient_machine machine);

#ifdef __cplusplus
}
#endif

#endif
