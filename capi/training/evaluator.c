#include "net/training/evaluator.h"

#include <inttypes.h>
#include <paddle/evaluator.h>

#include "capi/machine_handle.h"

static paddle_error unwrap(pd_evaluator **evaluator, paddle_evaluator pointer) {
  return pd_unwrap_object(evaluator, pointer, PD_KIND_EVALUATOR, "evaluator");
}

paddle_error paddle_evaluator_create(paddle_evaluator *evaluator, paddle_gradient_machine machine) {
  pd_machine *m = NULL;
  pd_evaluator *made = NULL;
  PD_ENSURE(pd_require_pointer(evaluator, "evaluator"));
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  PD_ENSURE(pd_evaluator_create(&made, m));
  paddle_error error = pd_wrap_object(evaluator, PD_KIND_EVALUATOR, made);
  if (error) pd_evaluator_destroy(made);
  return PD_REPORT(error);
}

paddle_error paddle_evaluator_destroy(paddle_evaluator evaluator) {
  pd_evaluator *e = NULL;
  if (!evaluator) return kPD_NO_ERROR;
  PD_ENSURE(unwrap(&e, evaluator));
  pd_evaluator_destroy(e);
  return PD_REPORT(pd_handle_destroy(evaluator, PD_KIND_EVALUATOR, "evaluator"));
}

static paddle_error add(paddle_evaluator evaluator, const char *name, pd_metric_kind kind,
                        const char *output, const char *label, uint64_t top_k) {
  pd_evaluator *e = NULL;
  PD_TRY(unwrap(&e, evaluator));
  PD_TRY(pd_require_pointer(name, "name"));
  PD_TRY(pd_require_pointer(output, "outputLayer"));
  PD_TRY(pd_require_pointer(label, "labelLayer"));
  return pd_evaluator_add(e, name,
                          (pd_metric_settings){kind, 2, {output, label}, top_k, (paddle_real)0.5});
}

paddle_error paddle_evaluator_add_classification_error(paddle_evaluator evaluator, const char *name,
                                                       const char *outputLayer,
                                                       const char *labelLayer, uint64_t topK) {
  return PD_REPORT(add(evaluator, name, PD_CLASSIFICATION_ERROR, outputLayer, labelLayer, topK));
}

paddle_error paddle_evaluator_add_auc(paddle_evaluator evaluator, const char *name,
                                      const char *outputLayer, const char *labelLayer) {
  return PD_REPORT(add(evaluator, name, PD_AUC, outputLayer, labelLayer, 1));
}

paddle_error paddle_evaluator_reset(paddle_evaluator evaluator) {
  pd_evaluator *e = NULL;
  PD_ENSURE(unwrap(&e, evaluator));
  pd_evaluator_reset(e);
  return kPD_NO_ERROR;
}

paddle_error paddle_evaluator_update(paddle_evaluator evaluator, paddle_gradient_machine machine) {
  pd_evaluator *e = NULL;
  pd_machine *m = NULL;
  PD_ENSURE(unwrap(&e, evaluator));
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  return PD_REPORT(pd_evaluator_update(e, m));
}

paddle_error paddle_evaluator_get_count(paddle_evaluator evaluator, uint64_t *count) {
  pd_evaluator *e = NULL;
  PD_ENSURE(unwrap(&e, evaluator));
  PD_ENSURE(pd_require_pointer(count, "count"));
  *count = e->metrics.count;
  return kPD_NO_ERROR;
}

paddle_error paddle_evaluator_get_name(paddle_evaluator evaluator, uint64_t index,
                                       const char **name) {
  pd_evaluator *e = NULL;
  PD_ENSURE(unwrap(&e, evaluator));
  PD_ENSURE(pd_require_pointer(name, "name"));
  if (index >= e->metrics.count) {
    return PD_REPORT(
        PD_FAIL(kPD_OUT_OF_RANGE, "metric %" PRIu64 " of %zu", index, e->metrics.count));
  }
  *name = e->metrics.items[index].name;
  return kPD_NO_ERROR;
}

paddle_error paddle_evaluator_get_value(paddle_evaluator evaluator, const char *name,
                                        double *value) {
  pd_evaluator *e = NULL;
  PD_ENSURE(unwrap(&e, evaluator));
  PD_ENSURE(pd_require_pointer(name, "name"));
  PD_ENSURE(pd_require_pointer(value, "value"));
  return PD_REPORT(pd_evaluator_value(value, e, name));
}
