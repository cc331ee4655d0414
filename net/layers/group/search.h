// Beam search over the words that a model proposes. It is all on the host, and runs no layer.
#ifndef PD_NET_LAYERS_GROUP_SEARCH_H
#define PD_NET_LAYERS_GROUP_SEARCH_H

#include "net/list.h"
#include "net/node.h"

enum { PD_MAX_BEAM = 1024, PD_MAX_GENERATED = 65536 };

// A path is its last word. Paths share their beginnings, and each sample's start at an empty one.
typedef struct {
  int id, length, sample;
  int previous;       // the path without this word
  int next_finished;  // of the same sample, or -1
  int unit;           // the one that proposed the word, counted over all steps
  paddle_real word_score, score;
} pd_path;

typedef struct {
  int first_finished;  // or -1
  paddle_real lowest_finished;
} pd_search_sample;

typedef struct pd_search {
  const Pd__GeneratorConfig *config;
  PD_LIST(pd_path) paths, best;
  PD_LIST(pd_search_sample) samples;
  // For each unit of the coming step, by sample: its path, that path's unit in the last step, and
  // its last word.
  pd_int_list live, parents, words;
  pd_int_list extended;  // `live` as it was in the last step
  size_t units_run;
} pd_search;

// What a step proposed: `width` words for each unit.
typedef struct {
  const int *ids, *ends;
  const paddle_real *probabilities;  // not read with a beam of 1
  size_t width;
} pd_proposals;

paddle_error pd_search_check_config(const Pd__GeneratorConfig *config);

static inline size_t pd_search_result_count(const Pd__GeneratorConfig *config) {
  return pd_min((size_t)config->num_results_per_sample, (size_t)config->beam_size);
}

// Makes *search if it is NULL, and otherwise uses its memory again.
paddle_error pd_search_start(pd_search **search, const Pd__GeneratorConfig *config, size_t samples);
void pd_search_free(pd_search *search);

// The search is over when no path is live.
paddle_error pd_search_extend(pd_search *s, const pd_proposals *proposals);

// Removes the sample's best finished path and gives it, or NULL.
const pd_path *pd_search_take_best(pd_search *search, size_t sample);

#endif
