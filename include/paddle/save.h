/*
 * Saving a machine in the legacy formats. The handle rules are in capi.h.
 *
 * SAVING RULES
 * Any machine can be saved, from either device. Values are written as float32.
 * What `path` names, also through a symbolic link, is replaced whole or not at all, even if the
 *   process is killed or the disk is full. The folder around it must exist.
 * Ownership: unchanged.
 * Errors: kPD_NULLPTR. kPD_UNDEFINED_ERROR if the file cannot be written. kPD_NOT_SUPPORTED for
 *   weights that were never set.
 * Threads: any, also while machines run or load, but not while the weights are being trained.
 */
#ifndef PADDLE_CAPI_SAVE_H
#define PADDLE_CAPI_SAVE_H

#include "gradient_machine.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Writes a pass directory: a file for each parameter. Other files in an existing folder stay.
 * Ownership and threads: the saving rules.
 * Errors: the saving rules; kPD_NOT_SUPPORTED for a parameter whose name is no file name.
 */
PD_API paddle_error paddle_gradient_machine_save_directory(paddle_gradient_machine machine,
                                                           const char *path);

/**
 * Writes a v2 archive: a tar file of the parameters and their configs.
 * Ownership, errors and threads: the saving rules.
 */
PD_API paddle_error paddle_gradient_machine_save_archive(paddle_gradient_machine machine,
                                                         const char *path, bool gzip);

/**
 * Writes a merged model for inference: the `count` layers in `outputs` and what they need. With a
 * `count` of 0 they are the machine's outputs, each cost replaced by the prediction that it judges.
 * The inputs that remain keep their order.
 * Ownership and threads: the saving rules.
 * Errors: the saving rules; kPD_OUT_OF_RANGE for an unknown layer; kPD_NOT_SUPPORTED for one inside
 *   a recurrent group, and if outputs must be named because a cost, such as crf, has no prediction.
 */
PD_API paddle_error paddle_gradient_machine_save_merged(paddle_gradient_machine machine,
                                                        const char *path,
                                                        const char *const *outputs, uint64_t count);

/**
 * Writes the config of that merged model alone, to serve a pass directory or an archive with.
 * Ownership, errors and threads: as for paddle_gradient_machine_save_merged.
 */
PD_API paddle_error paddle_gradient_machine_save_inference_config(paddle_gradient_machine machine,
                                                                  const char *path,
                                                                  const char *const *outputs,
                                                                  uint64_t count);

/**
 * Writes the machine's whole ModelConfig, costs included, byte for byte.
 * Ownership, errors and threads: the saving rules.
 */
PD_API paddle_error paddle_gradient_machine_save_config(paddle_gradient_machine machine,
                                                        const char *path);

#ifdef __cplusplus
}
#endif

#endif
