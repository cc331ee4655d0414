// The object behind a paddle_evaluator: named metrics over the layers of a model.
#ifndef PD_NET_TRAINING_EVALUATOR_H
#define PD_NET_TRAINING_EVALUATOR_H

#include "net/machine.h"
#include "net/training/metric.h"

typedef struct {
  pd_lease lease;  // the metrics' layer names are those of its config
  PD_LIST(pd_metric) metrics;
} pd_evaluator;

// With the metrics that the config asks for.
paddle_error pd_evaluator_create(pd_evaluator **evaluator, const pd_machine *machine);
void pd_evaluator_destroy(pd_evaluator *evaluator);

// It keeps none of the caller's names.
paddle_error pd_evaluator_add(pd_evaluator *evaluator, const char *name,
                              pd_metric_settings settings);

void pd_evaluator_reset(pd_evaluator *evaluator);
paddle_error pd_evaluator_update(pd_evaluator *evaluator, pd_machine *machine);
paddle_error pd_evaluator_value(double *value, pd_evaluator *evaluator, const char *name);

#endif
