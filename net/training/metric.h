// One measure of a model's results, summed over batches.
#ifndef PD_NET_TRAINING_METRIC_H
#define PD_NET_TRAINING_METRIC_H

#include "net/arguments.h"
#include "net/list.h"

typedef enum { PD_CLASSIFICATION_ERROR, PD_AUC } pd_metric_kind;

// The layers that a metric reads. The weight is optional.
enum { PD_METRIC_OUTPUT, PD_METRIC_LABEL, PD_METRIC_WEIGHT, PD_METRIC_INPUTS };

typedef struct {
  pd_metric_kind kind;
  size_t layer_count;
  const char *layers[PD_METRIC_INPUTS];
  uint64_t top_k;
  paddle_real threshold;  // for labels that are a matrix
} pd_metric_settings;

typedef struct {
  paddle_real score;
  paddle_real weight;  // below 0 for a negative row
} pd_ranked_row;

typedef struct {
  double errors, weight;
  size_t ranked;  // how many rows are kept
} pd_tally;

// It starts as zeros, apart from the name and the settings.
typedef struct {
  char *name;
  pd_metric_settings settings;
  pd_tally counted, pending;  // without and with the batch in hand
  pd_ranked_row *ranked;
  size_t ranked_capacity;
  pd_array *copies[PD_METRIC_INPUTS], *errors, *work;  // kept, so that a batch allocates nothing
} pd_metric;

// Sets `pending` from a slot for each layer. The batch counts once that is copied to `counted`.
paddle_error pd_metric_measure(pd_metric *metric, const pd_slot *slots);
paddle_error pd_metric_value(double *value, pd_metric *metric);
void pd_metric_free(pd_metric *metric);

#endif
