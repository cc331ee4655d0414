// Which units of a group's links each step works on.
#include "net/layers/group/group.h"
#include "net/layers/sequence/spans.h"

static const char *link_name(const pd_layer *layer, size_t link) {
  return layer->node->inputs[link].producer->config->name;
}

static paddle_error count_steps(pd_ints *starts, pd_layer *layer, const pd_signal *link) {
  *starts = link->starts[0];
  if (pd_signal_levels(link) < 2) return kPD_NO_ERROR;
  PD_TRY(pd_layer_host_ints(layer, starts, link->starts[0].count));
  pd_count_subsequences(starts->data, link);
  return kPD_NO_ERROR;
}

static paddle_error check_same_steps(pd_layer *layer, size_t link, size_t leader, pd_ints starts) {
  const pd_signal *in = layer->in[link];
  size_t samples = pd_span_count(starts);
  if (pd_unit_count(in) != samples) {
    return PD_BAD_BATCH("its in-link \"%.200s\" has %zu samples, and \"%.200s\" has %zu",
                        link_name(layer, link), pd_unit_count(in), link_name(layer, leader),
                        samples);
  }
  pd_ints own;
  PD_TRY(count_steps(&own, layer, in));
  for (size_t i = 0; i < pd_span_count(own); i++) {
    if (pd_span_length(own, i) == pd_span_length(starts, i)) continue;
    return PD_BAD_BATCH("sample %zu has %zu steps in \"%.200s\", and %zu in \"%.200s\"", i,
                        pd_span_length(own, i), link_name(layer, link), pd_span_length(starts, i),
                        link_name(layer, leader));
  }
  return kPD_NO_ERROR;
}

paddle_error pd_find_route(pd_route *route, pd_layer *layer) {
  const Pd__SubModelConfig *config = pd_group_of(layer)->config;
  size_t leader = 0;
  while (leader < config->n_in_links && pd_signal_levels(layer->in[leader]) == 0) leader++;
  if (leader == config->n_in_links) {
    return PD_BAD_BATCH(
        "its in-link \"%.200s\" has 0 levels of sequence start positions, and one "
        "in-link needs at least 1",
        link_name(layer, 0));
  }
  PD_TRY(count_steps(&route->starts, layer, layer->in[leader]));
  for (size_t i = 0; i < config->n_in_links; i++) {
    if (i != leader) PD_TRY(check_same_steps(layer, i, leader, route->starts));
  }
  PD_TRY(pd_schedule_make(layer, &route->of_sequences, route->starts, false));
  route->of_rows = route->of_sequences;
  return config->reversed ? pd_schedule_make(layer, &route->of_rows, route->starts, true)
                          : kPD_NO_ERROR;
}

pd_ints pd_step_units(const pd_route *route, const pd_signal *outer, size_t step) {
  unsigned levels = pd_signal_levels(outer);
  if (levels == 0) return pd_live_samples(route, step);
  const pd_schedule *schedule = levels == 2 ? &route->of_sequences : &route->of_rows;
  return pd_schedule_rows(schedule, schedule->rows, step);
}
