#include "net/layers/recurrent/walk.h"

#include "net/backward.h"
#include "net/layers/sequence/spans.h"

paddle_error pd_walk_again(pd_layer *layer, pd_walk *walk, pd_block states) {
  walk->states = states;
  walk->records = pd_layer_records(layer);
  PD_TRY(pd_schedule_along_input(layer, &walk->schedule));
  return pd_layer_upload_ints(layer, &walk->rows, walk->schedule.rows);
}

paddle_error pd_walk_start(pd_layer *layer, pd_walk *walk) {
  PD_TRY(pd_walk_again(layer, walk, (pd_block){0}));
  size_t sequences = pd_schedule_live(&walk->schedule, 0);
  PD_TRY(pd_layer_keep(layer, &walk->states, sequences + (walk->records ? walk->rows.count : 0),
                       layer->node->size));
  return pd_fill(layer->backend, pd_block_rows(walk->states, 0, sequences), 0);
}

// The first row of the states from which `step` starts.
static size_t first_state(const pd_walk *walk, size_t step) {
  if (step == 0 || !walk->records) return 0;
  return pd_schedule_live(&walk->schedule, 0) + (size_t)walk->schedule.steps.data[step - 1];
}

pd_walk_step pd_walk_at(const pd_walk *walk, size_t step) {
  pd_ints live = pd_schedule_rows(&walk->schedule, walk->rows, step);
  return (pd_walk_step){live.data, pd_block_rows(walk->states, first_state(walk, step), live.count),
                        pd_block_rows(walk->states, first_state(walk, step + 1), live.count)};
}

paddle_error pd_walk_zeros(pd_layer *layer, const pd_walk *walk, pd_block *block, size_t cols) {
  PD_TRY(pd_layer_scratch(layer, block, pd_schedule_live(&walk->schedule, 0), cols));
  return pd_fill(layer->backend, *block, 0);
}

paddle_error pd_pick_earlier_rows(pd_layer *layer, pd_block out, pd_block values) {
  pd_ints starts = layer->in[0]->starts[0], earlier;
  int back = layer->node->config->reversed ? 1 : -1;
  PD_TRY(pd_layer_host_ints(layer, &earlier, out.rows));
  for (size_t s = 0; s < pd_span_count(starts); s++) {
    int first = starts.data[s], end = starts.data[s + 1];
    for (int row = first; row < end; row++) {
      earlier.data[row] = row + back >= first && row + back < end ? row + back : -1;
    }
  }
  return pd_layer_pick_rows(layer, out, values, earlier, 0);
}
