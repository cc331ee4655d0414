/*
 * Updaters, which turn a training machine's gradients into changes of its weights, and checkpoints.
 * The handle rules are in capi.h, the training rules in training.h, and the formulas in
 * docs/updaters.md.
 *
 *   paddle_updater_settings settings;
 *   paddle_updater_settings_init(&settings, kPD_METHOD_ADAM);
 *   paddle_updater_create(&updater, machine, &settings);
 *   for each pass:
 *     for each batch:
 *       paddle_gradient_machine_forward_backward(machine, in, out, NULL, NULL);
 *       paddle_updater_step(updater, samples);
 *     paddle_updater_finish_pass(updater);
 *
 * UPDATER RULES
 * Ownership: an updater shares its machine's weights and gradients; either may be destroyed first.
 * Errors: kPD_NULLPTR. kPD_OUT_OF_RANGE for an index, or a setting outside its range.
 * Threads: a call on an updater counts as one on its machine that writes the weights, so none may
 *   come from a gradient callback.
 */
#ifndef PADDLE_CAPI_UPDATER_H
#define PADDLE_CAPI_UPDATER_H

#include "training.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void *paddle_updater;

typedef enum {
  kPD_METHOD_MOMENTUM = 0, /* plain SGD while the momentum is 0 */
  kPD_METHOD_TORCH_MOMENTUM = 1,
  kPD_METHOD_SPARSE_MOMENTUM = 2, /* momentum that also carries lazy rows between their batches */
  kPD_METHOD_ADAGRAD = 3,
  kPD_METHOD_DECAYED_ADAGRAD = 4,
  kPD_METHOD_RMSPROP = 5,
  kPD_METHOD_ADADELTA = 6,
  kPD_METHOD_ADAM = 7,
  kPD_METHOD_ADAMAX = 8
} paddle_learning_method;

/** n is the number of samples so far, those of the present step included. */
typedef enum {
  kPD_SCHEDULE_CONSTANT = 0,
  kPD_SCHEDULE_POLY = 1,       /* rate * (1 + a n)^-b */
  kPD_SCHEDULE_CAFFE_POLY = 2, /* rate * (1 - n / a)^b, and 0 once n > a */
  kPD_SCHEDULE_EXP = 3,        /* rate * a^(n / b) */
  kPD_SCHEDULE_DISCEXP = 4,    /* rate * a^floor(n / b) */
  kPD_SCHEDULE_LINEAR = 5,     /* max(rate - a n, b) */
  kPD_SCHEDULE_MANUAL = 6,     /* rate * the factor of the first limit >= n, or else of the last */
  kPD_SCHEDULE_PASS_MANUAL = 7 /* the same by the number of the pass, from 0 */
} paddle_rate_schedule;

/** Start from paddle_updater_settings_init. A method reads only the fields that concern it. */
typedef struct {
  paddle_learning_method method;
  paddle_rate_schedule schedule;
  double rate; /* on gradients that are summed over the batch, not averaged */
  double schedule_a, schedule_b;
  const char *schedule_factors; /* "limit:factor,limit:factor", for the manual schedules */

  /* For each parameter whose config leaves its own at 0; see paddle_parameter_settings. */
  double momentum, l1, l2, clipping;

  double rho;          /* decayed Adagrad, RMSProp and Adadelta: 0 to 1 */
  double beta1, beta2; /* Adam and Adamax: from 0, below 1 */
  double epsilon;      /* not negative */

  double average_window;       /* above 0, weights are averaged over about this part of all steps */
  uint64_t max_average_window; /* in steps; 0 stands for those of the latest pass */

  bool lazy_tables; /* treat every table as if its config gave it sparse_update */

  uint64_t reserved[8];
} paddle_updater_settings;

/** How one parameter is updated. Start from paddle_updater_get_parameter_settings. */
typedef struct {
  double rate_factor;    /* on the scheduled rate */
  double momentum;       /* 0 to 1; not for Adam and Adamax */
  double l1, l2;         /* weight decay; l1 needs a momentum of 0 */
  double clipping;       /* above 0, each value of the gradient is clamped to +- this */
  uint64_t decay_period; /* decay is applied once in this many steps; at least 1 */
  bool frozen;           /* steps only clear its gradient */

  uint64_t reserved[4];
} paddle_parameter_settings;

/** What an updater has done so far, which tells a resumed program its place in the data. */
typedef struct {
  uint64_t pass; /* the number of finished passes */
  uint64_t batches_in_pass, samples_in_pass;
  uint64_t batches, samples;
} paddle_updater_progress;

/**
 * Fills in a method's defaults: a constant rate of 0.001 (1 for Adadelta), rho 0.95, betas 0.9 and
 * 0.999, epsilon 1e-6 (1e-8 for Adam), and zeros for the rest.
 * Ownership: unchanged. Errors: kPD_NULLPTR; kPD_OUT_OF_RANGE for the method. Threads: any.
 */
PD_API paddle_error paddle_updater_settings_init(paddle_updater_settings *settings,
                                                 paddle_learning_method method);

/**
 * Makes an updater for a training machine. Parameters with a pruning hook are pruned now.
 * Ownership: the caller destroys it. Nothing in `settings` is referred to afterwards.
 * Errors: the updater rules; kPD_NOT_SUPPORTED for a machine made for inference, an unknown hook,
 *   or l1 together with momentum.
 * Threads: the updater rules.
 */
PD_API paddle_error paddle_updater_create(paddle_updater *updater, paddle_gradient_machine machine,
                                          const paddle_updater_settings *settings);

/**
 * The same from a serialized OptimizationConfig, alone or in a TrainerConfig. NULL stands for the
 * TrainerConfig that the machine was made from.
 * Ownership and threads: as for paddle_updater_create.
 * Errors: also kPD_PROTOBUF_ERROR for other bytes; kPD_NOT_SUPPORTED for an algorithm, method or
 *   schedule that is not offered, or if there is no OptimizationConfig.
 */
PD_API paddle_error paddle_updater_create_from_config(paddle_updater *updater,
                                                      paddle_gradient_machine machine,
                                                      const void *config, uint64_t size);

/**
 * Ends the updater. NULL is accepted. The machine keeps the weights that it has.
 * Ownership: ends the handle. Errors and threads: the updater rules.
 */
PD_API paddle_error paddle_updater_destroy(paddle_updater updater);

/**
 * Applies all gradients and clears them. `samples`, the size of the batch, moves the schedule on.
 * Ownership: unchanged. Threads: the updater rules.
 * Errors: the updater rules. kPD_OUT_OF_RANGE for a gradient that is not finite: nothing has then
 *   changed, and paddle_gradient_machine_clear_gradients drops the batch. kPD_NOT_SUPPORTED while
 *   the average is applied.
 */
PD_API paddle_error paddle_updater_step(paddle_updater updater, uint64_t samples);

/**
 * Ends a pass over the data, and catches up.
 * Ownership: unchanged. Errors and threads: the updater rules.
 */
PD_API paddle_error paddle_updater_finish_pass(paddle_updater updater);

/**
 * Applies what steps have put off, for lazy rows or a decay period. Within a pass, it comes before
 * a test or a save of the model. A checkpoint does not need it.
 * Ownership: unchanged. Errors and threads: the updater rules.
 */
PD_API paddle_error paddle_updater_catch_up(paddle_updater updater);

/**
 * Catches up, then gives the machine the averaged weights, if there are any, for a test or a save.
 * Ownership: unchanged. Errors and threads: the updater rules.
 */
PD_API paddle_error paddle_updater_apply_average(paddle_updater updater);

/**
 * Brings back the weights that paddle_updater_apply_average replaced, if it did.
 * Ownership: unchanged. Errors and threads: the updater rules.
 */
PD_API paddle_error paddle_updater_restore_weights(paddle_updater updater);

/**
 * The scheduled rate after the samples and passes so far.
 * Ownership: unchanged. Errors and threads: the updater rules.
 */
PD_API paddle_error paddle_updater_get_rate(paddle_updater updater, double *rate);

/**
 * Overrides the settings' rate, on which the schedule works.
 * Ownership: unchanged. Errors and threads: the updater rules.
 */
PD_API paddle_error paddle_updater_set_rate(paddle_updater updater, double rate);

/**
 * The passes, steps and samples so far.
 * Ownership: unchanged. Errors and threads: the updater rules.
 */
PD_API paddle_error paddle_updater_get_progress(paddle_updater updater,
                                                paddle_updater_progress *progress);

/**
 * How parameter `index` is updated: at first as its config and the updater's settings say.
 * Ownership: unchanged. Errors and threads: the updater rules.
 */
PD_API paddle_error paddle_updater_get_parameter_settings(paddle_updater updater, uint64_t index,
                                                          paddle_parameter_settings *settings);

/**
 * Overrides that from the next step on. The parameter first catches up.
 * Ownership: `settings` is copied. Threads: the updater rules.
 * Errors: the updater rules; kPD_NOT_SUPPORTED for l1 together with momentum, or for a static
 *   parameter that would not be frozen.
 */
PD_API paddle_error paddle_updater_set_parameter_settings(
    paddle_updater updater, uint64_t index, const paddle_parameter_settings *settings);

/**
 * Writes one file with the weights, the machine's random state, and the updater's state, progress
 * and overrides. The file is replaced whole or not at all, and the run is not affected.
 * Ownership: unchanged. Errors: kPD_NULLPTR; kPD_UNDEFINED_ERROR. Threads: the updater rules.
 */
PD_API paddle_error paddle_updater_save_checkpoint(paddle_updater updater, const char *path);

/**
 * Takes all that from a file, gzipped or not, and clears the gradients. The updater keeps its
 * paddle_updater_settings.
 * Ownership: unchanged. Threads: the updater rules.
 * Errors: kPD_NULLPTR; kPD_UNDEFINED_ERROR if the file cannot be read; kPD_PROTOBUF_ERROR if it is
 *   no checkpoint, cut or damaged; kPD_NOT_SUPPORTED if it is of a newer version, another model or
 *   another method. Nothing has then changed.
 */
PD_API paddle_error paddle_updater_load_checkpoint(paddle_updater updater, const char *path);

#ifdef __cplusplus
}
#endif

#endif
