/*
 * Metrics over many batches: classification error and AUC. The handle rules are in capi.h.
 *
 * EVALUATOR RULES
 * An evaluator holds named metrics, each of which reads some layers of a model by their names.
 * Ownership: it keeps the model alive and no machine, so either may be destroyed first. Names are
 *   copied.
 * Errors: kPD_NULLPTR; kPD_UNDEFINED_ERROR without memory.
 * Threads: one call at a time per evaluator.
 */
#ifndef PADDLE_CAPI_EVALUATOR_H
#define PADDLE_CAPI_EVALUATOR_H

#include "gradient_machine.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void *paddle_evaluator;

/**
 * Makes an evaluator for the model of any machine. It starts with the config's evaluators of the
 * types classification_error and last-column-auc, then its auc-validation layers. Other types are
 * passed over.
 * Ownership: the caller destroys it. Errors: the evaluator rules; kPD_PROTOBUF_ERROR for one of
 *   those that is malformed. Threads: any.
 */
PD_API paddle_error paddle_evaluator_create(paddle_evaluator *evaluator,
                                            paddle_gradient_machine machine);

/**
 * Ends the evaluator. NULL is accepted.
 * Ownership: ends the handle. Errors and threads: the evaluator rules.
 */
PD_API paddle_error paddle_evaluator_destroy(paddle_evaluator evaluator);

/**
 * Adds the share of rows whose label is not among the `topK` highest outputs.
 * Ownership and threads: the evaluator rules. Errors: also kPD_OUT_OF_RANGE for a name that is
 *   taken, an unknown layer or a `topK` of 0; kPD_NOT_SUPPORTED for a layer in a recurrent group.
 */
PD_API paddle_error paddle_evaluator_add_classification_error(paddle_evaluator evaluator,
                                                              const char *name,
                                                              const char *outputLayer,
                                                              const char *labelLayer,
                                                              uint64_t topK);

/**
 * Adds the area under the ROC curve of the output's last column. A label of 0 is negative and any
 * other positive. It is exact, counts a tie as half, and keeps two paddle_reals for each row.
 * Ownership, errors and threads: as for paddle_evaluator_add_classification_error.
 */
PD_API paddle_error paddle_evaluator_add_auc(paddle_evaluator evaluator, const char *name,
                                             const char *outputLayer, const char *labelLayer);

/**
 * Forgets all batches, and keeps the metrics.
 * Ownership, errors and threads: the evaluator rules.
 */
PD_API paddle_error paddle_evaluator_reset(paddle_evaluator evaluator);

/**
 * Counts the latest forward of `machine`: any that has the metrics' layers, on either device.
 * Inputs and outputs are read as they are now, so call it before refilling them.
 * Ownership: `machine` is not referred to afterwards.
 * Errors: the evaluator rules. kPD_NOT_SUPPORTED if there is no such forward, or a layer holds
 *   nothing that its metric can read; kPD_OUT_OF_RANGE for an unknown layer, a shape that does not
 *   fit or has changed since, or a bad label, score or weight. No metric counts the batch then.
 * Threads: the evaluator rules; it is also a call on `machine`.
 */
PD_API paddle_error paddle_evaluator_update(paddle_evaluator evaluator,
                                            paddle_gradient_machine machine);

/**
 * The number of metrics.
 * Ownership, errors and threads: the evaluator rules.
 */
PD_API paddle_error paddle_evaluator_get_count(paddle_evaluator evaluator, uint64_t *count);

/**
 * The name of metric `index`.
 * Ownership: the name is the evaluator's, and valid as long as it lives.
 * Errors: the evaluator rules; kPD_OUT_OF_RANGE. Threads: the evaluator rules.
 */
PD_API paddle_error paddle_evaluator_get_name(paddle_evaluator evaluator, uint64_t index,
                                              const char **name);

/**
 * A metric's value over the batches since the last reset.
 * Ownership and threads: the evaluator rules. Errors: also kPD_OUT_OF_RANGE for an unknown name,
 *   a metric without samples, or an AUC over one class.
 */
PD_API paddle_error paddle_evaluator_get_value(paddle_evaluator evaluator, const char *name,
                                               double *value);

#ifdef __cplusplus
}
#endif

#endif
