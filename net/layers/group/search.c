#include "net/layers/group/search.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

paddle_error pd_search_check_config(const Pd__GeneratorConfig *config) {
  if (config->beam_size < 1 || config->num_results_per_sample < 1 || config->max_num_frames < 1) {
    return PD_BAD_MODEL(
        "its beam_size %d, num_results_per_sample %d and max_num_frames %u must be positive",
        config->beam_size, config->num_results_per_sample, config->max_num_frames);
  }
  if (config->beam_size > PD_MAX_BEAM) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "its beam_size %d is past the limit of %d", config->beam_size,
                   PD_MAX_BEAM);
  }
  if (config->max_num_frames > PD_MAX_GENERATED) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "its max_num_frames %u is past the limit of %d",
                   config->max_num_frames, PD_MAX_GENERATED);
  }
  return kPD_NO_ERROR;
}

static paddle_error add_path(int *index, pd_search *s, pd_path path) {
  if (s->paths.count == INT_MAX) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "the search's paths are past the limit of %d", INT_MAX);
  }
  PD_TRY(PD_LIST_RESERVE(s->paths, 1));
  *index = (int)s->paths.count++;
  s->paths.items[*index] = path;
  return kPD_NO_ERROR;
}

static paddle_error push(pd_int_list *list, int value) {
  PD_TRY(PD_LIST_RESERVE(*list, 1));
  list->items[list->count++] = value;
  return kPD_NO_ERROR;
}

static paddle_error add_live(pd_search *s, pd_path path, int parent) {
  int index = 0;
  PD_TRY(add_path(&index, s, path));
  PD_TRY(push(&s->live, index));
  PD_TRY(push(&s->parents, parent));
  return push(&s->words, path.id);
}

static paddle_error add_finished(pd_search *s, pd_path path) {
  int *first = &s->samples.items[path.sample].first_finished;
  path.next_finished = *first;
  return add_path(first, s, path);
}

paddle_error pd_search_start(pd_search **search, const Pd__GeneratorConfig *config,
                             size_t samples) {
  if (!*search) PD_TRY(PD_NEW_ARRAY(*search, 1));
  pd_search *s = *search;
  s->config = config;
  s->paths.count = s->best.count = s->samples.count = s->units_run = 0;
  s->live.count = s->parents.count = s->words.count = 0;
  PD_TRY(PD_LIST_RESERVE(s->best, (size_t)config->beam_size));
  PD_TRY(PD_LIST_RESERVE(s->samples, samples));
  for (size_t i = 0; i < samples; i++) {
    s->samples.items[s->samples.count++] = (pd_search_sample){.first_finished = -1};
    PD_TRY(add_live(s, (pd_path){.sample = (int)i}, (int)i));
  }
  return kPD_NO_ERROR;
}

void pd_search_free(pd_search *search) {
  if (!search) return;
  free(search->paths.items);
  free(search->best.items);
  free(search->samples.items);
  free(search->live.items);
  free(search->parents.items);
  free(search->words.items);
  free(search->extended.items);
  free(search);
}

// s->best holds a sample's best unfinished paths, best first.
static void offer(pd_search *s, pd_path path) {
  size_t place = s->best.count, beam = (size_t)s->config->beam_size;
  while (place > 0 && path.score > s->best.items[place - 1].score) place--;
  if (place == beam) return;
  if (s->best.count < beam) s->best.count++;
  memmove(&s->best.items[place + 1], &s->best.items[place],
          (s->best.count - 1 - place) * sizeof path);
  s->best.items[place] = path;
}

static paddle_error extend_unit(pd_search *s, const pd_proposals *proposals, size_t unit) {
  int previous = s->extended.items[unit];
  const pd_path before = s->paths.items[previous];
  bool greedy = s->config->beam_size == 1;
  size_t first = unit * proposals->width, end = first + (greedy ? 1 : proposals->width);
  for (size_t i = first; i < end && proposals->ids[i] != -1; i++) {
    pd_path path = {.id = proposals->ids[i],
                    .length = before.length + 1,
                    .sample = before.sample,
                    .previous = previous,
                    .unit = (int)(s->units_run + unit)};
    if (!greedy) {
      paddle_real p = proposals->probabilities[i];
      path.word_score = s->config->log_prob ? log(p) : p;
      path.score = before.score + path.word_score;
    }
    if (isinf(path.score) && path.score < 0) continue;
    if (proposals->ends[i] || (uint32_t)path.length == s->config->max_num_frames) {
      PD_TRY(add_finished(s, path));
    } else {
      offer(s, path);
    }
  }
  return kPD_NO_ERROR;
}

// Drops the finished paths that every live one beats, and says whether the sample can stop.
static bool prune(pd_search *s, pd_search_sample *sample) {
  paddle_real best = s->best.items[0].score, worst = s->best.items[s->best.count - 1].score;
  int finished = 0;
  for (int *link = &sample->first_finished; *link >= 0;) {
    pd_path *path = &s->paths.items[*link];
    if (path->score < worst) {
      *link = path->next_finished;
      continue;
    }
    if (path->score < sample->lowest_finished) sample->lowest_finished = path->score;
    finished++;
    link = &path->next_finished;
  }
  return finished >= s->config->beam_size && sample->lowest_finished >= best;
}

paddle_error pd_search_extend(pd_search *s, const pd_proposals *proposals) {
  size_t units = s->live.count;
  s->extended.count = 0;
  for (size_t i = 0; i < units; i++) PD_TRY(push(&s->extended, s->live.items[i]));
  s->live.count = s->parents.count = s->words.count = 0;

  for (size_t unit = 0; unit < units;) {
    int sample = s->paths.items[s->extended.items[unit]].sample;
    s->best.count = 0;
    for (; unit < units && s->paths.items[s->extended.items[unit]].sample == sample; unit++) {
      PD_TRY(extend_unit(s, proposals, unit));
    }
    if (s->best.count == 0 || prune(s, &s->samples.items[sample])) continue;
    for (size_t i = 0; i < s->best.count; i++) {
      PD_TRY(add_live(s, s->best.items[i], s->best.items[i].unit - (int)s->units_run));
    }
  }
  s->units_run += units;
  return kPD_NO_ERROR;
}

const pd_path *pd_search_take_best(pd_search *search, size_t sample) {
  pd_path *paths = search->paths.items;
  int *best = &search->samples.items[sample].first_finished;
  if (*best < 0) return NULL;
  // The list is latest first, so of equals the earliest wins.
  for (int *link = best; *link >= 0; link = &paths[*link].next_finished) {
    if (paths[*link].score >= paths[*best].score) best = link;
  }
  const pd_path *taken = &paths[*best];
  *best = taken->next_finished;
  return taken;
}
