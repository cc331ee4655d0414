// The candidates of all classes leave one heap, best first. That keeps the same boxes as
// suppressing class by class and then cutting to keep_top_k, but ends as soon as that many are
// kept.
#include "net/layers/detection/suppression.h"

typedef struct pd_candidate {
  paddle_real score;  // above the threshold, so never NaN
  uint32_t label, prior;
} candidate;

typedef struct pd_kept_box {
  pd_box box;
  paddle_real score;
  struct pd_kept_box *next;  // of its class
} kept_box;

typedef struct pd_class_boxes {
  kept_box *first;
  size_t tries_left;
} class_boxes;

static size_t limited(size_t count, size_t limit) {
  return limit > 0 ? pd_min(count, limit) : count;
}

paddle_error pd_suppression_prepare(pd_suppression *s, pd_layer *layer,
                                    const Pd__DetectionOutputConfig *conf) {
  size_t priors = pd_prior_count(layer), classes = conf->num_classes;
  *s = (pd_suppression){.conf = conf, .priors = (const pd_prior *)layer->in[0]->value.data};
  s->most_tried = limited(priors, conf->nms_top_k);
  s->most_kept = limited(s->most_tried * (classes - 1), conf->keep_top_k);
  PD_TRY(pd_scratch_predictions(layer, &s->predictions, classes));
  PD_TRY(pd_layer_host_scratch(layer, &s->candidates, priors * classes, sizeof(candidate)));
  PD_TRY(pd_layer_host_scratch(layer, &s->kept, s->most_kept, sizeof(kept_box)));
  return pd_layer_host_scratch(layer, &s->classes, classes, sizeof(class_boxes));
}

static bool comes_before(const candidate *a, const candidate *b) {
  if (a->score != b->score) return a->score > b->score;
  return a->label != b->label ? a->label < b->label : a->prior < b->prior;
}

static void sift_down(candidate *heap, size_t count, size_t at) {
  candidate sinking = heap[at];
  for (size_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
    child += child + 1 < count && comes_before(&heap[child + 1], &heap[child]);
    if (!comes_before(&heap[child], &sinking)) break;
    heap[at] = heap[child];
  }
  heap[at] = sinking;
}

// Returns the size of the heap.
static size_t heap_candidates(pd_suppression *s) {
  pd_block scores = s->predictions.scores;
  paddle_real threshold = (paddle_real)s->conf->confidence_threshold;
  size_t count = 0, background = s->conf->background_id;
  for (size_t prior = 0; prior < scores.rows; prior++) {
    for (size_t label = 0; label < scores.cols; label++) {
      paddle_real score = pd_row(scores, prior)[label];
      if (score > threshold && label != background) {
        s->candidates[count++] = (candidate){score, (uint32_t)label, (uint32_t)prior};
      }
    }
  }
  for (size_t at = count / 2; at-- > 0;) sift_down(s->candidates, count, at);
  return count;
}

// Puts the candidate in `place`, at the end of its class, unless a box there covers too much of it.
static bool keep(pd_suppression *s, candidate c, kept_box *place) {
  pd_box box = pd_box_decoded(&s->priors[c.prior], pd_row(s->predictions.offsets, c.prior));
  kept_box **link = &s->classes[c.label].first;
  for (; *link; link = &(*link)->next) {
    if (!(pd_box_overlap(&box, &(*link)->box) <= (paddle_real)s->conf->nms_threshold)) return false;
  }
  *place = (kept_box){box, c.score, NULL};
  *link = place;
  return true;
}

static void choose(pd_suppression *s) {
  size_t waiting = heap_candidates(s), open_classes = s->conf->num_classes - 1, kept = 0;
  while (waiting > 0 && open_classes > 0 && kept < s->most_kept) {
    candidate best = s->candidates[0];
    s->candidates[0] = s->candidates[--waiting];
    sift_down(s->candidates, waiting, 0);
    size_t *tries_left = &s->classes[best.label].tries_left;
    if (*tries_left == 0) continue;
    if (--*tries_left == 0) open_classes--;
    kept += keep(s, best, &s->kept[kept]);
  }
}

size_t pd_suppress(pd_suppression *s, pd_detection *out, size_t image) {
  size_t classes = s->conf->num_classes, count = 0;
  for (size_t label = 0; label < classes; label++) {
    s->classes[label] = (class_boxes){NULL, s->most_tried};
  }
  choose(s);
  for (size_t label = 0; label < classes; label++) {
    for (const kept_box *k = s->classes[label].first; k; k = k->next) {
      out[count++] =
          (pd_detection){(paddle_real)image, (paddle_real)label, k->score, pd_box_clipped(k->box)};
    }
  }
  return count;
}
