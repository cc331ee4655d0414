// Running a group along the sequences of its in-links.
#include "net/layers/group/group.h"

static paddle_error scatter(pd_layer *layer, const pd_route *r, size_t step) {
  const pd_group *group = pd_group_of(layer);
  for (size_t i = 0; i < group->config->n_in_links; i++) {
    const pd_signal *in = layer->in[i];
    pd_port *agent = pd_inner_port(layer, group->in_agents[i]);
    PD_TRY(pd_pick_units(layer, agent, 0, in, in->starts[1], pd_step_units(r, in, step)));
    agent->wants_gradient = pd_layer_records(layer) && pd_input_wants_gradient(layer, i);
  }
  return kPD_NO_ERROR;
}

static paddle_error gather(pd_layer *layer, const pd_route *r, size_t link) {
  const pd_group_state *state = layer->state;
  bool nested = pd_signal_levels(&state->logs[link].signal) > 0;
  return pd_group_gather(layer, link, (nested ? r->of_sequences : r->of_rows).positions, r->starts);
}

paddle_error pd_group_scan(pd_layer *layer) {
  pd_route r;
  pd_ints ranks;
  PD_TRY(pd_find_route(&r, layer));
  PD_TRY(pd_layer_host_ints(layer, &ranks, pd_span_count(r.starts)));
  for (size_t i = 0; i < ranks.count; i++) ranks.data[i] = (int)i;

  PD_TRY(pd_group_boot(layer, pd_live_samples(&r, 0), ranks.count));
  for (size_t step = 0; step < pd_schedule_steps(&r.of_rows); step++) {
    size_t live = pd_live_samples(&r, step).count, next = pd_live_samples(&r, step + 1).count;
    PD_TRY(scatter(layer, &r, step));
    PD_TRY(pd_group_step(layer, live, 0));
    if (next == 0) break;
    PD_TRY(pd_layer_records(layer)
               ? pd_group_advance(layer, next, live)
               : pd_group_remember(layer, (pd_ints){ranks.data, next}, live, NULL));
  }
  for (size_t i = 0; i < pd_group_of(layer)->config->n_out_links; i++) PD_TRY(gather(layer, &r, i));
  return kPD_NO_ERROR;
}
