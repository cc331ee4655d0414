// Running a group on its own words, and laying out what the search found.
#include "math/transfer.h"
#include "net/layers/group/group.h"
#include "net/layers/group/search.h"
#include "net/layers/sequence/spans.h"

static paddle_error read_proposals(pd_proposals *proposals, pd_layer *layer, size_t units) {
  const pd_group *group = pd_group_of(layer);
  const pd_signal *words = NULL, *ends = NULL;
  PD_TRY(pd_port_view(&words, pd_inner_port(layer, group->out_sources[0]), pd_cpu_backend()));
  PD_TRY(pd_port_view(&ends, pd_inner_port(layer, group->end_marker), pd_cpu_backend()));
  size_t count = words->ids.count;
  bool scored =
      group->config->generator->beam_size == 1 || words->scores.rows * words->scores.cols == count;
  if (count == 0 || count % units != 0 || ends->ids.count != count || !scored) {
    return PD_BAD_BATCH("a step of %zu paths gave %zu words and %zu end marks", units, count,
                        ends->ids.count);
  }
  *proposals = (pd_proposals){words->ids.data, ends->ids.data, words->scores.data, count / units};
  return kPD_NO_ERROR;
}

static pd_ints ints_of(pd_int_list list) { return (pd_ints){list.items, list.count}; }

static paddle_error run_search(pd_layer *layer, pd_search *search) {
  PD_TRY(pd_group_boot(layer, ints_of(search->parents), search->samples.count));
  while (search->live.count > 0) {
    size_t units = search->live.count;
    pd_proposals proposals;
    PD_TRY(pd_group_step(layer, units, 1));
    PD_TRY(read_proposals(&proposals, layer, units));
    PD_TRY(pd_search_extend(search, &proposals));
    if (search->live.count == 0) break;
    PD_TRY(pd_group_remember(layer, ints_of(search->parents), units, search->words.items));
  }
  return kPD_NO_ERROR;
}

typedef struct {
  const pd_path *all;    // what `previous` counts in
  const pd_path **kept;  // `each` for a sample, best first, and NULL where it has fewer
  size_t samples, each, count, words;
} results;

static paddle_error take_results(results *r, pd_layer *layer, pd_search *search) {
  *r = (results){.all = search->paths.items,
                 .samples = search->samples.count,
                 .each = pd_search_result_count(search->config)};
  PD_TRY(pd_layer_host_scratch(layer, &r->kept, r->samples * r->each, sizeof(pd_path *)));
  for (size_t i = 0; i < r->samples * r->each; i++) {
    r->kept[i] = pd_search_take_best(search, i / r->each);
    if (!r->kept[i]) continue;
    r->count++;
    r->words += (size_t)r->kept[i]->length;
  }
  return pd_check_sequence_rows(r->words + 2 * r->count);
}

// With several results to a sample, each is framed: its length before it, and -1 after it.
static void write_ids(int *ids, int *starts, const results *r) {
  int end = 0;
  for (size_t i = 0; i < r->samples * r->each; i++) {
    const pd_path *path = r->kept[i];
    if (i % r->each == 0) starts[i / r->each] = end;
    if (!path) continue;
    if (r->each > 1) ids[end++] = path->length;
    for (const pd_path *p = path; p->length > 0; p = &r->all[p->previous]) {
      ids[end + p->length - 1] = p->id;
    }
    end += path->length;
    if (r->each > 1) ids[end++] = -1;
  }
  starts[r->samples] = end;
}

static paddle_error give_scores(pd_layer *layer, const results *r) {
  paddle_real *word_scores = NULL, *totals = NULL;
  size_t end = 0, count = r->samples * r->each;
  PD_TRY(pd_layer_host_scratch(layer, &word_scores, r->words + r->count, sizeof *word_scores));
  PD_TRY(pd_layer_host_scratch(layer, &totals, count, sizeof *totals));
  for (size_t i = 0; i < count; i++) {
    const pd_path *path = r->kept[i];
    totals[i] = path ? path->score : 0;
    if (!path) continue;
    for (const pd_path *p = path; p->length > 0; p = &r->all[p->previous]) {
      word_scores[end + (size_t)p->length - 1] = p->word_score;
    }
    end += (size_t)path->length;
    word_scores[end++] = -1;
  }
  PD_TRY(pd_copy_bytes(layer->backend, layer->out->value.data, word_scores, end * sizeof *totals));
  return pd_copy_bytes(layer->backend, layer->out->scores.data, totals, count * sizeof *totals);
}

static paddle_error give_words(pd_layer *layer, const results *r) {
  pd_signal *out = layer->out;
  pd_ints ids;
  PD_TRY(pd_layer_host_ints(layer, &ids, r->words + (r->each > 1 ? 2 * r->count : 0)));
  *out = (pd_signal){.parts = pd_group_link_makes(layer->node, 0), .ids.count = ids.count};
  if (r->each > 1) {
    pd_signal_shape(out, r->words + r->count, 1);
    out->scores = (pd_block){NULL, r->samples, r->each, r->each};
  }
  PD_TRY(pd_port_allocate(layer->ports, layer->backend));
  PD_TRY(pd_port_new_starts(layer->ports, 0, r->samples + 1));
  write_ids(ids.data, out->starts[0].data, r);
  PD_TRY(pd_copy_bytes(layer->backend, out->ids.data, ids.data, ids.count * sizeof(int)));
  return r->each > 1 ? give_scores(layer, r) : kPD_NO_ERROR;
}

// The units that proposed the kept words, in order, and where each sample and result starts.
typedef struct {
  pd_ints units, samples, results;
} trail;

static paddle_error trace(trail *t, pd_layer *layer, const results *r) {
  PD_TRY(pd_layer_host_ints(layer, &t->units, r->words));
  PD_TRY(pd_layer_host_ints(layer, &t->samples, r->samples + 1));
  PD_TRY(pd_layer_host_ints(layer, &t->results, r->count + 1));
  int end = 0, *result = t->results.data;
  for (size_t i = 0; i < r->samples * r->each; i++) {
    if (i % r->each == 0) t->samples.data[i / r->each] = end;
    if (!r->kept[i]) continue;
    *result++ = end;
    for (const pd_path *p = r->kept[i]; p->length > 0; p = &r->all[p->previous]) {
      t->units.data[end + p->length - 1] = p->unit;
    }
    end += r->kept[i]->length;
  }
  *result = t->samples.data[r->samples] = end;
  return kPD_NO_ERROR;
}

// A sample is a sequence. Its sub-sequences are the steps if those are sequences, and else the
// results, if it can have several.
static paddle_error give_trail(pd_layer *layer, size_t link, const trail *t, bool several) {
  pd_port *port = &layer->ports[link];
  PD_TRY(pd_group_gather(layer, link, t->units, t->samples));
  if (!several || pd_signal_levels(&port->signal) == 2) return kPD_NO_ERROR;
  port->signal.starts[1] = t->results;
  return pd_port_own_starts(port);
}

paddle_error pd_group_generate(pd_layer *layer) {
  const Pd__SubModelConfig *config = pd_group_of(layer)->config;
  pd_group_state *state = layer->state;
  // No gradient passes through a search, even if its boot layers want one.
  layer->records = false;
  for (size_t i = 0; i < config->n_out_links; i++) layer->ports[i].wants_gradient = false;
  PD_TRY(pd_search_start(&state->search, config->generator, pd_unit_count(layer->in[0])));
  bool training = layer->run->training;
  layer->run->training = false;
  paddle_error error = run_search(layer, state->search);
  layer->run->training = training;
  PD_TRY(error);

  results r;
  trail t;
  PD_TRY(take_results(&r, layer, state->search));
  PD_TRY(give_words(layer, &r));
  if (config->n_out_links > 1) PD_TRY(trace(&t, layer, &r));
  for (size_t i = 1; i < config->n_out_links; i++) PD_TRY(give_trail(layer, i, &t, r.each > 1));
  return kPD_NO_ERROR;
}
