#include "net/layers/recurrent/schedule.h"

#include <string.h>

#include "net/layers/sequence/spans.h"

// A counting sort, for which `counts` has a place for each length from 0 to the longest.
static void rank_sequences(pd_ints order, pd_ints counts, pd_ints starts) {
  memset(counts.data, 0, counts.count * sizeof *counts.data);
  for (size_t s = 0; s < order.count; s++) counts.data[pd_span_length(starts, s)]++;
  int longer = 0;
  for (size_t length = counts.count; length-- > 0;) {
    int equal = counts.data[length];
    counts.data[length] = longer;
    longer += equal;
  }
  for (size_t s = 0; s < order.count; s++) {
    order.data[counts.data[pd_span_length(starts, s)]++] = (int)s;
  }
}

static void place_rows(const pd_schedule *schedule, pd_ints starts, bool reversed) {
  int position = 0;
  for (size_t step = 0; step < schedule->steps.count; step++) {
    schedule->steps.data[step] = position;
    for (size_t rank = 0; rank < schedule->order.count; rank++) {
      size_t s = (size_t)schedule->order.data[rank];
      if (pd_span_length(starts, s) <= step) break;
      int row = reversed ? starts.data[s + 1] - 1 - (int)step : starts.data[s] + (int)step;
      schedule->rows.data[position] = row;
      schedule->positions.data[row] = position++;
    }
  }
}

paddle_error pd_schedule_make(pd_layer *layer, pd_schedule *schedule, pd_ints starts,
                              bool reversed) {
  size_t sequences = pd_span_count(starts);
  size_t rows = sequences > 0 ? (size_t)starts.data[sequences] : 0;
  PD_TRY(pd_layer_host_ints(layer, &schedule->order, sequences));
  PD_TRY(pd_layer_host_ints(layer, &schedule->steps, pd_longest_span(starts) + 1));
  PD_TRY(pd_layer_host_ints(layer, &schedule->rows, rows));
  PD_TRY(pd_layer_host_ints(layer, &schedule->positions, rows));
  rank_sequences(schedule->order, schedule->steps, starts);
  place_rows(schedule, starts, reversed);
  return kPD_NO_ERROR;
}
