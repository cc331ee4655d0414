// What nce and hsigmoid share: each row of the batch is scored against a few rows of some tables.
//
// The host picks those rows and turns their scores into costs. The products run where the tables
// are, so that no table ever moves.
#ifndef PD_NET_LAYERS_COST_PICKS_H
#define PD_NET_LAYERS_COST_PICKS_H

#include "net/layers/cost/cost.h"

// It lasts from forward to backward, apart from the first two fields.
typedef struct {
  int *offsets, *rows;  // on the host: each row's first pick, and each pick's row in the tables
  paddle_real *values;  // on the host, for each pick: its score, and later its cost's derivative
  pd_csr scores;        // on the layer's device
  size_t table_count;
} pd_picks;

// The first `table_count` inputs have a table with `rows` rows, and the bias a value for each.
paddle_error pd_node_use_tables(pd_node *node, size_t table_count, size_t rows);

// Makes room for up to `most` picks, which the caller then lists in `offsets` and `rows`.
paddle_error pd_picks_open(pd_layer *layer, pd_picks *picks, size_t table_count, size_t table_rows,
                           size_t most);

// Computes the scores on the device.
paddle_error pd_picks_score(pd_layer *layer, pd_picks *picks);

static inline pd_block pd_picks_column(const pd_picks *picks) {
  return (pd_block){picks->scores.values, picks->scores.nnz, 1, 1};
}

// From the device's scores to `values`, and the other way.
paddle_error pd_picks_download(pd_layer *layer, const pd_picks *picks);
paddle_error pd_picks_upload(pd_layer *layer, const pd_picks *picks);

// Makes a host cost for each row the layer's output.
paddle_error pd_picks_give_costs(pd_layer *layer, const paddle_real *costs);

// The device's scores have been replaced by their gradient.
paddle_error pd_picks_backward(pd_layer *layer, const pd_picks *picks);

#endif
