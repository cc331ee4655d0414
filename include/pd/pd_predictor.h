/* Runs a legacy model through named tensors. The PD rules are in pd_common.h. */
#ifndef PADDLE_CAPI_PD_PREDICTOR_H
#define PADDLE_CAPI_PD_PREDICTOR_H

#include "pd_common.h"
#include "pd_config.h"
#include "pd_tensor.h"
#include "pd_types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct PD_Predictor PD_Predictor;

/**
 * Loads the config's model and weights.
 * Ownership: the config stays valid and the caller's.
 * Errors: a model or weights that are missing, malformed, or of Fluid or PIR; no usable GPU.
 * Threads: reads `config`.
 */
PADDLE_CAPI_EXPORT __pd_give PD_Predictor *PD_PredictorCreate(__pd_keep PD_Config *config);

/**
 * A predictor with the same weights and tensors of its own. Use one per thread.
 * Ownership: either may be destroyed first. Errors: no memory. Threads: any, also during a run.
 */
PADDLE_CAPI_EXPORT __pd_give PD_Predictor *PD_PredictorClone(__pd_keep PD_Predictor *predictor);

/**
 * Ends a predictor.
 * Ownership: its tensors live on, with their values, until their handles are destroyed.
 * Errors: none. Threads: no other call may be using it.
 */
PADDLE_CAPI_EXPORT void PD_PredictorDestroy(__pd_take PD_Predictor *predictor);

/**
 * The number of inputs or outputs, their layers' names, and their shapes and types: {-1, width} of
 * PD_DATA_FLOAT32, or {-1, 1} of PD_DATA_INT64 for ids. All are in the model's order.
 * Ownership: the caller destroys an array. Errors: no memory. Threads: any.
 */
PADDLE_CAPI_EXPORT size_t PD_PredictorGetInputNum(__pd_keep PD_Predictor *predictor);
PADDLE_CAPI_EXPORT size_t PD_PredictorGetOutputNum(__pd_keep PD_Predictor *predictor);
PADDLE_CAPI_EXPORT __pd_give PD_OneDimArrayCstr *PD_PredictorGetInputNames(
    __pd_keep PD_Predictor *predictor);
PADDLE_CAPI_EXPORT __pd_give PD_OneDimArrayCstr *PD_PredictorGetOutputNames(
    __pd_keep PD_Predictor *predictor);
PADDLE_CAPI_EXPORT __pd_give PD_IOInfos *PD_PredictorGetInputInfos(
    __pd_keep PD_Predictor *predictor);
PADDLE_CAPI_EXPORT __pd_give PD_IOInfos *PD_PredictorGetOutputInfos(
    __pd_keep PD_Predictor *predictor);

/**
 * A new handle. All handles of one name see the same tensor, and an output shows the latest run.
 * Ownership: the caller destroys it, before or after the predictor. Errors: an unknown name.
 * Threads: any.
 */
PADDLE_CAPI_EXPORT __pd_give PD_Tensor *PD_PredictorGetInputHandle(
    __pd_keep PD_Predictor *predictor, const char *name);
PADDLE_CAPI_EXPORT __pd_give PD_Tensor *PD_PredictorGetOutputHandle(
    __pd_keep PD_Predictor *predictor, const char *name);

/**
 * Runs the inputs. One of floats has a row for each position of its first dimension, and with four
 * dimensions the last two are its image size. One of int32 or int64 is a list of ids. A LoD gives
 * the sequences. Outputs have two dimensions, and hold float32 or int64.
 * Ownership: the inputs keep their values. The next run may overwrite or move the outputs.
 * Errors: FALSE for an input that has no values or does not fit the model. Threads: writes.
 */
PADDLE_CAPI_EXPORT PD_Bool PD_PredictorRun(__pd_keep PD_Predictor *predictor);

/**
 * Both free the working memory of the latest run. The second gives 0, since bytes are not counted.
 * Ownership: inputs and outputs keep their values. Errors: the PD rules. Threads: writes.
 */
PADDLE_CAPI_EXPORT void PD_PredictorClearIntermediateTensor(__pd_keep PD_Predictor *predictor);
PADDLE_CAPI_EXPORT uint64_t PD_PredictorTryShrinkMemory(__pd_keep PD_Predictor *predictor);

/**
 * This library's name and version.
 * Ownership: a static string. Errors: none. Threads: any.
 */
PADDLE_CAPI_EXPORT const char *PD_GetVersion(void);

#ifdef __cplusplus
}
#endif

#endif
