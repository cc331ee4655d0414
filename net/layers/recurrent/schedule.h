// The order in which a batch of sequences is walked. They are ranked by falling length, so those
// that are still live at a step come first, and each keeps its rank from step to step.
#ifndef PD_NET_LAYERS_RECURRENT_SCHEDULE_H
#define PD_NET_LAYERS_RECURRENT_SCHEDULE_H

#include "net/layer.h"

// All on the host. The sequence of rank r has position steps.data[t] + r at step t.
typedef struct {
  pd_ints order;      // the sequence of each rank; equally long ones keep their order
  pd_ints steps;      // the first position of each step, and then the number of rows
  pd_ints rows;       // the row at each position
  pd_ints positions;  // the position of each row
} pd_schedule;

// In time linear in the rows and sequences, and in the layer's working memory. `starts` may count
// anything, such as sub-sequences. With `reversed`, step 0 has each sequence's last row.
paddle_error pd_schedule_make(pd_layer *layer, pd_schedule *schedule, pd_ints starts,
                              bool reversed);

// Over the outer sequences of input 0, in the config's direction.
static inline paddle_error pd_schedule_along_input(pd_layer *layer, pd_schedule *schedule) {
  return pd_schedule_make(layer, schedule, layer->in[0]->starts[0], layer->node->config->reversed);
}

static inline size_t pd_schedule_steps(const pd_schedule *schedule) {
  return pd_span_count(schedule->steps);
}

// How many sequences have more than `step` rows.
static inline size_t pd_schedule_live(const pd_schedule *schedule, size_t step) {
  return step < pd_schedule_steps(schedule) ? pd_span_length(schedule->steps, step) : 0;
}

// One step's part of schedule->rows, or of a copy of them on a device.
static inline pd_ints pd_schedule_rows(const pd_schedule *schedule, pd_ints rows, size_t step) {
  return (pd_ints){rows.data + schedule->steps.data[step], pd_schedule_live(schedule, step)};
}

#endif
