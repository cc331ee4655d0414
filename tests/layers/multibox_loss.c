// multibox_loss, on small cases and against its definition.
#include "tests/layers/images.h"

#define MULTIBOX(priors, offsets, scores, fields)                                                 \
  DATA("priors", priors)                                                                          \
  DATA("boxes", 6)                                                                                \
  DATA("offsets", offsets)                                                                        \
  DATA("scores", scores)                                                                          \
  LAYER("y", "multibox_loss", 1,                                                                  \
        INPUT_WITH("priors", "multibox_loss_conf { " fields " }") INPUT("boxes") INPUT("offsets") \
            INPUT("scores"))
#define TWO_PRIORS(fields) MULTIBOX(16, 8, 4, "num_classes: 2 " fields)
#define USUAL TWO_PRIORS("input_num: 1 overlap_threshold: 0.5 neg_overlap: 0.5 neg_pos_ratio: 3")
#define ONE_BOX(...) \
  { 1, 6, REALS(__VA_ARGS__, 0), .starts = INTS(0, 1) }

static void small_cases(void) {
  const slot priors = {1, 16, REALS(0, 0, 0.5, 1, 0.5, 1, 2, 1, 0, 0, 0.25, 1, 1, 1, 1, 1)};
  const slot still = {1, 8, REALS(0, 0, 0, 0, 0, 0, 0, 0)}, even = {1, 4, REALS(0, 0, 0, 0)};
  const slot first = ONE_BOX(1, 0, 0, 0.5, 1);
  const layer_case cases[] = {
      {"an overlap at the threshold matches", USUAL, .in = {priors, first, still, even},
       .out = {{1, 1, REALS((0.125 + M_LN2 * M_LN2 / 2 + 2 * M_LN2) / 2)}}},
      {"a poor match beats none, and the other prior is a negative", USUAL,
       .in = {priors, ONE_BOX(1, 0.375, 0, 0.875, 1), still, even},
       .out = {{1, 1, REALS(1 + 2 * M_LN2)}}},
      {"an overlap at neg_overlap is no negative",
       TWO_PRIORS("input_num: 1 overlap_threshold: 0.75 neg_overlap: 0.5 neg_pos_ratio: 3"),
       .in = {priors, first, still, even}, .out = {{1, 1, REALS(M_LN2)}}},
      {"a box that meets no prior", USUAL, .in = {priors, ONE_BOX(1, 0.75, 0, 1, 1), still, even},
       .out = {{1, 1, REALS(0)}}},
      {"no boxes", USUAL, .in = {priors, {0, 6, .starts = INTS(0, 0)}, still, even},
       .out = {{1, 1, REALS(0)}}},
      {"more sequences than images", USUAL,
       .in = {priors, {1, 6, first.value, .starts = INTS(0, 1, 1)}, still, even},
       BAD_Y_BATCH("2 sequences", "1 images")},
      {"no sequences", USUAL, .in = {priors, {1, 6, first.value}, still, even},
       BAD_Y_BATCH("start")},
      {"short rows", USUAL, .in = {priors, {1, 5, .starts = INTS(0, 1)}, still, even},
       BAD_BATCH("5", "6")},
      {"a class past the last", USUAL, .in = {priors, ONE_BOX(2, 0, 0, 1, 1), still, even},
       BAD_Y_BATCH("class 2", "below 2")},
      {"half a class", USUAL, .in = {priors, ONE_BOX(0.5, 0, 0, 1, 1), still, even},
       BAD_Y_BATCH("class 0.5")},
      {"corners out of order", USUAL, .in = {priors, ONE_BOX(1, 0.5, 0, 0.25, 1), still, even},
       BAD_Y_BATCH("(0.5, 0)", "(0.25, 1)")},
      {"an endless box", USUAL, .in = {priors, ONE_BOX(1, 0, 0, 1, INFINITY), still, even},
       BAD_Y_BATCH("inf")},
      {"too few maps", TWO_PRIORS("input_num: 2"), BAD_Y_MODEL("4", "6")},
      {"no such background", TWO_PRIORS("input_num: 1 background_id: 2"),
       BAD_Y_MODEL("background_id")},
      {"a negative ratio", TWO_PRIORS("input_num: 1 neg_pos_ratio: -1"),
       BAD_Y_MODEL("neg_pos_ratio")}};
  CHECK_CASES(cases);
}

enum { CELLS = 20, PER_CELL = 3, PRIORS = CELLS * PER_CELL, CLASSES = 4, BACKGROUND = 2 };
enum { IMAGES = 4, BOXES = 13, FREE = -1 };
enum { OFFSET_SLOT = 2, SCORE_SLOT };

// Rows of `width`, with a box from column `first` on and `fill` elsewhere.
static double *seeded_boxes(size_t count, size_t width, size_t first, double fill, uint64_t seed) {
  double *rows = pool_alloc(count * width, sizeof *rows);
  reals draws = seeded_in(count * 4, seed, 0.125, 0.5);
  for (size_t i = 0; i < count * width; i++) {
    size_t k = i % width - first;
    rows[i] = k < 4 ? draws.data[i / width * 4 + k] + (k < 2 ? 0 : rows[i - 2]) : fill;
  }
  return rows;
}

static double overlap(const double *a, const double *b) {
  double shared =
      fmax(fmin(a[2], b[2]) - fmax(a[0], b[0]), 0) * fmax(fmin(a[3], b[3]) - fmax(a[1], b[1]), 0);
  return shared / ((a[2] - a[0]) * (a[3] - a[1]) + (b[2] - b[0]) * (b[3] - b[1]) - shared);
}

typedef struct {
  const double *priors, *boxes, *offsets, *scores;
  size_t box_count;
  int match[PRIORS];
} image;

static double predicted(const double *map, size_t per_prior, size_t prior, size_t k) {
  return map[(prior % PER_CELL * per_prior + k) * CELLS + prior / PER_CELL];
}

static double probability(const image *m, size_t prior, size_t label) {
  double sum = 0;
  for (size_t c = 0; c < CLASSES; c++) sum += exp(predicted(m->scores, CLASSES, prior, c));
  return exp(predicted(m->scores, CLASSES, prior, label)) / sum;
}

// Of the boxes that are not `taken`, as bits.
static double best_overlap(const image *m, size_t prior, unsigned taken, int *box) {
  double best = 0;
  for (size_t j = 0; j < m->box_count; j++) {
    double iou = overlap(m->priors + 8 * prior, m->boxes + 6 * j + 1);
    if (taken >> j & 1 || iou <= best) continue;
    best = iou;
    *box = (int)j;
  }
  return best;
}

static void match(image *m) {
  unsigned taken = 0;
  int box = 0;
  for (size_t i = 0; i < PRIORS; i++) m->match[i] = FREE;
  for (size_t round = 0; round < m->box_count; round++) {
    size_t prior = 0;
    double best = 0;
    for (size_t i = 0; i < PRIORS; i++) {
      if (m->match[i] != FREE || best_overlap(m, i, taken, &box) <= best) continue;
      best = best_overlap(m, prior = i, taken, &box);
    }
    if (best_overlap(m, prior, taken, &m->match[prior]) > 0) taken |= 1U << m->match[prior];
  }
  for (size_t i = 0; i < PRIORS; i++) {
    if (m->match[i] == FREE && best_overlap(m, i, 0, &box) >= 0.625) m->match[i] = box;
  }
}

static double positive_cost(const image *m, size_t prior) {
  const double *p = m->priors + 8 * prior, *b = m->boxes + 6 * (size_t)m->match[prior] + 1;
  double cost = -log(probability(m, prior, (size_t)b[-1]));
  for (size_t k = 0; k < 4; k++) {
    size_t a = k % 2;
    double side = p[a + 2] - p[a];
    double wanted =
        k < 2 ? (b[a] + b[a + 2] - p[a] - p[a + 2]) / 2 / side : log((b[a + 2] - b[a]) / side);
    double error = fabs(predicted(m->offsets, 4, prior, k) - wanted / p[4 + k]);
    cost += error < 1 ? error * error / 2 : error - 0.5;
  }
  return cost;
}

// -1 for a prior that cannot be a negative.
static double hardness(const image *m, size_t prior) {
  int box = 0;
  if (m->match[prior] != FREE || best_overlap(m, prior, 0, &box) >= 0.375) return -1;
  return fmax(fmax(probability(m, prior, 0), probability(m, prior, 1)), probability(m, prior, 3));
}

static double image_cost(image *m, size_t ratio, size_t *positives) {
  double cost = 0, hard[PRIORS];
  size_t own = 0;
  match(m);
  for (size_t i = 0; i < PRIORS; i++) {
    hard[i] = hardness(m, i);
    if (m->match[i] == FREE) continue;
    cost += positive_cost(m, i);
    own++;
  }
  for (size_t i = 0; i < PRIORS; i++) {
    size_t harder = 0;
    for (size_t j = 0; j < PRIORS; j++) harder += hard[j] > hard[i];
    if (hard[i] >= 0 && harder < own * ratio) cost -= log(probability(m, i, BACKGROUND));
  }
  *positives += own;
  return cost;
}

static void matches_the_definition(void) {
  static const double ratios[] = {0, 1, 2.75, 3, 1000};
  // The second image has an empty sequence, and the last none.
  static const int starts[IMAGES] = {0, 2, 2, BOXES};
  for (size_t t = 0; t < COUNT_OF(ratios); t++) {
    double *priors = seeded_boxes(PRIORS, 8, 0, 0.25, t),
           *boxes = seeded_boxes(BOXES, 6, 1, 0, 10 + t);
    for (size_t j = 0; j < BOXES; j++) boxes[6 * j] = (double)(j % CLASSES);
    layer_case c = {
        pool_printf("a ratio of %g", ratios[t]),
        pool_printf(MULTIBOX(480, 240, 240,
                             "input_num: 1 height: 4 width: 5 num_classes: 4 background_id: 2 "
                             "overlap_threshold: 0.625 neg_overlap: 0.375 neg_pos_ratio: %g"),
                    ratios[t]),
        .in = {{1, 480, {priors, 480}},
               {BOXES, 6, {boxes, (size_t)6 * BOXES}, .starts = {starts, IMAGES}},
               {IMAGES, 240, seeded(960, 20 + t)},
               {IMAGES, 240, seeded_in(960, 30 + t, -3, 3)}}};
    double cost = 0;
    size_t positives = 0;
    for (size_t i = 0; i + 1 < IMAGES; i++) {
      image m = {priors, boxes + 6 * (size_t)starts[i], c.in[OFFSET_SLOT].value.data + i * 240,
                 c.in[SCORE_SLOT].value.data + i * 240, (size_t)(starts[i + 1] - starts[i])};
      cost += image_cost(&m, (size_t)ratios[t], &positives);
    }
    cost /= (double)positives;
    const reals want = REALS(cost, cost, cost, cost);
    c.out[0] = (slot){IMAGES, 1, want};
    CHECK_CASE(&c);
  }
}

TEST_SUITE(multibox_loss, TEST(small_cases), TEST(matches_the_definition))
