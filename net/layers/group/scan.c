// Running a group along the sequences of its in-links.
#include "net/layers/group/group.h"
#include "net/layers/recurrent/schedule.h"
#include "net/layers/sequence/spans.h"

typedef struct {
  pd_ints starts;  // of the samples, counted in steps
  // For units that are sequences, which are never reversed, and for those that are rows.
  pd_schedule of_sequences, of_rows;
} route;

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

static paddle_error find_route(route *r, pd_layer *layer) {
  const Pd__SubModelConfig *config = pd_group_of(layer)->config;
  size_t leader = 0;
  while (leader < config->n_in_links && pd_signal_levels(layer->in[leader]) == 0) leader++;
  if (leader == config->n_in_links) {
    return PD_BAD_BATCH(
        "its in-link \"%.200s\" has 0 levels of sequence start positions, and one "
        "in-link needs at least 1",
        link_name(layer, 0));
  }
  PD_TRY(count_steps(&r->starts, layer, layer->in[leader]));
  for (size_t i = 0; i < config->n_in_links; i++) {
    if (i != leader) PD_TRY(check_same_steps(layer, i, leader, r->starts));
  }
  PD_TRY(pd_schedule_make(layer, &r->of_sequences, r->starts, false));
  r->of_rows = r->of_sequences;
  return config->reversed ? pd_schedule_make(layer, &r->of_rows, r->starts, true) : kPD_NO_ERROR;
}

static pd_ints live_samples(const route *r, size_t step) {
  return (pd_ints){r->of_rows.order.data, pd_schedule_live(&r->of_rows, step)};
}

static paddle_error scatter(pd_layer *layer, const route *r, size_t step) {
  const pd_group *group = pd_group_of(layer);
  for (size_t i = 0; i < group->config->n_in_links; i++) {
    const pd_signal *in = layer->in[i];
    unsigned levels = pd_signal_levels(in);
    const pd_schedule *schedule = levels == 2 ? &r->of_sequences : &r->of_rows;
    pd_ints units =
        levels == 0 ? live_samples(r, step) : pd_schedule_rows(schedule, schedule->rows, step);
    PD_TRY(pd_pick_units(layer, pd_inner_port(layer, group->in_agents[i]), 0, in, in->starts[1],
                         units));
  }
  return kPD_NO_ERROR;
}

static paddle_error gather(pd_layer *layer, const route *r, size_t link) {
  const pd_group_state *state = layer->state;
  bool nested = pd_signal_levels(&state->logs[link].signal) > 0;
  return pd_group_gather(layer, link, (nested ? r->of_sequences : r->of_rows).positions, r->starts);
}

paddle_error pd_group_scan(pd_layer *layer) {
  route r;
  pd_ints ranks;
  PD_TRY(find_route(&r, layer));
  PD_TRY(pd_layer_host_ints(layer, &ranks, pd_span_count(r.starts)));
  for (size_t i = 0; i < ranks.count; i++) ranks.data[i] = (int)i;

  PD_TRY(pd_group_boot(layer, live_samples(&r, 0), ranks.count));
  for (size_t step = 0; step < pd_schedule_steps(&r.of_rows); step++) {
    size_t live = live_samples(&r, step).count, next = live_samples(&r, step + 1).count;
    PD_TRY(scatter(layer, &r, step));
    PD_TRY(pd_group_step(layer, live, 0));
    if (next > 0) PD_TRY(pd_group_remember(layer, (pd_ints){ranks.data, next}, live, NULL));
  }
  for (size_t i = 0; i < pd_group_of(layer)->config->n_out_links; i++) PD_TRY(gather(layer, &r, i));
  return kPD_NO_ERROR;
}
