#include "net/layers/detection/matching.h"

#define LEAST_OVERLAP 1e-6

// The best partner of a box among the priors, or the reverse. With none, the overlap is 0.
typedef struct pd_claim {
  size_t partner;
  paddle_real overlap;
} claim;

paddle_error pd_matching_prepare(pd_matching *m, pd_layer *layer,
                                 const Pd__MultiBoxLossConfig *conf, size_t most_boxes) {
  *m = (pd_matching){.conf = conf,
                     .priors = (const pd_prior *)layer->in[0]->value.data,
                     .count = pd_prior_count(layer)};
  PD_TRY(pd_layer_scratch(layer, &m->probabilities, m->count, conf->num_classes));
  PD_TRY(pd_layer_scratch(layer, &m->hardness, 1, m->count));
  PD_TRY(pd_layer_host_scratch(layer, &m->hardest, m->count, sizeof(int)));
  return pd_layer_host_scratch(layer, &m->claims, most_boxes, sizeof(claim));
}

static void consider(claim *best, size_t partner, const pd_box *prior, const pd_box *box) {
  paddle_real overlap = pd_box_overlap(prior, box);
  if ((double)overlap > LEAST_OVERLAP && overlap > best->overlap) *best = (claim){partner, overlap};
}

static claim best_free_prior(const pd_matching *m, const int *roles, const pd_box *box) {
  claim best = {0};
  for (size_t i = 0; i < m->count; i++) {
    if (roles[i] == PD_PRIOR_UNUSED) consider(&best, i, &m->priors[i].box, box);
  }
  return best;
}

static claim *strongest(claim *claims, size_t count) {
  claim *best = claims;
  for (claim *c = claims + 1; c < claims + count; c++) {
    if (pd_picked_before(c->overlap, c->partner, best->overlap, best->partner)) best = c;
  }
  return best;
}

// Gives each box one prior, the closest pair first. A claim on a prior that has gone is renewed
// only when it comes to the top, since it can only get weaker.
static void pair_off(pd_matching *m, int *roles, const pd_true_box *boxes, size_t count) {
  for (size_t j = 0; j < count; j++) m->claims[j] = best_free_prior(m, roles, &boxes[j].box);
  for (claim *c = strongest(m->claims, count); c->overlap > 0; c = strongest(m->claims, count)) {
    if (roles[c->partner] == PD_PRIOR_UNUSED) {
      roles[c->partner] = (int)(c - m->claims);
      *c = (claim){0};
    } else {
      *c = best_free_prior(m, roles, &boxes[c - m->claims].box);
    }
  }
}

// How sure the model is of some object where there is none.
static paddle_real hardness_of(const pd_matching *m, size_t prior) {
  const paddle_real *probabilities = pd_row(m->probabilities, prior);
  paddle_real most = 0;
  for (size_t c = 0; c < m->probabilities.cols; c++) {
    if (c != m->conf->background_id && pd_ranks_above(probabilities[c], most)) {
      most = probabilities[c];
    }
  }
  return most;
}

// For a prior that pairing left free. Gives it a box, or says whether it may be a negative.
static bool settle(const pd_matching *m, int *role, const pd_box *prior, const pd_true_box *boxes,
                   size_t count) {
  claim best = {0};
  for (size_t j = 0; j < count; j++) consider(&best, j, prior, &boxes[j].box);
  if (best.overlap > 0 && best.overlap >= (paddle_real)m->conf->overlap_threshold) {
    *role = (int)best.partner;
    return false;
  }
  return best.overlap < (paddle_real)m->conf->neg_overlap;
}

paddle_error pd_match_priors(pd_matching *m, int *roles, size_t *positives,
                             const pd_true_box *boxes, size_t box_count) {
  size_t matched = 0, candidates = 0;
  for (size_t i = 0; i < m->count; i++) roles[i] = PD_PRIOR_UNUSED;
  if (box_count == 0) return kPD_NO_ERROR;
  pair_off(m, roles, boxes, box_count);
  for (size_t i = 0; i < m->count; i++) {
    bool candidate =
        roles[i] == PD_PRIOR_UNUSED && settle(m, &roles[i], &m->priors[i].box, boxes, box_count);
    m->hardness.data[i] = candidate ? hardness_of(m, i) : -1;
    candidates += candidate;
    matched += roles[i] >= 0;
  }
  *positives += matched;
  double allowed = (double)matched * trunc((double)m->conf->neg_pos_ratio);
  size_t negatives = (size_t)fmin(allowed, (double)candidates);
  if (negatives == 0) return kPD_NO_ERROR;
  PD_TRY(pd_row_max(pd_cpu_backend(), (pd_block){NULL, 1, negatives, negatives}, m->hardest,
                    m->hardness));
  for (size_t k = 0; k < negatives; k++) roles[m->hardest[k]] = PD_PRIOR_NEGATIVE;
  return kPD_NO_ERROR;
}
