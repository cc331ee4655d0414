// crf, crf_decoding, ctc and warp_ctc, against a walk over every path.
#include <math.h>

#include "tests/layers/support.h"

enum { CLASSES = 3, LONGEST = 6 };

// Counts through all paths, from all zeros. False after the last.
static bool next_path(int *path, int length) {
  for (int t = 0; t < length; t++) {
    if (++path[t] < CLASSES) return true;
    path[t] = 0;
  }
  return false;
}

static double crf_score(const double *w, const double *x, const int *path, int length) {
  if (length == 0) return 0;
  double score = w[path[0]] + w[CLASSES + path[length - 1]];
  for (int t = 0; t < length; t++) {
    score += x[t * CLASSES + path[t]] + (t > 0 ? w[(2 + path[t - 1]) * CLASSES + path[t]] : 0);
  }
  return score;
}

// Gives the best path, and returns ln of the sum over all of e to their score.
static double walk_crf(int *best, const double *w, const double *x, int length) {
  int path[LONGEST] = {0};
  double top = -INFINITY, sum = 0;
  do {
    if (crf_score(w, x, path, length) <= top) continue;
    top = crf_score(w, x, path, length);
    for (int t = 0; t < length; t++) best[t] = path[t];
  } while (next_path(path, length));
  do sum += exp(crf_score(w, x, path, length) - top);
  while (next_path(path, length));
  return top + log(sum);
}

#define SCORES_AND_LABELS DATA("x", 3) DATA("l", 3)
#define CRF_LAYER(type, ...) LAYER("y", type, 3, WEIGHTED("x", "w") __VA_ARGS__) PARAMETER("w", 15)
#define CRF SCORES_AND_LABELS DATA("v", 1) CRF_LAYER("crf", INPUT("l") INPUT("v"))
#define DECODING DATA("x", 3) CRF_LAYER("crf_decoding", "")
#define CTC SCORES_AND_LABELS LAYER("y", "ctc", 3, INPUT("x") INPUT("l"))
#define WARP(...) SCORES_AND_LABELS LAYER("y", "warp_ctc", 3, INPUT("x") INPUT("l") __VA_ARGS__)

// The larger scores overflow a float's exponential.
static void crf_matches_every_path(void) {
  enum { SEQUENCES = 4, ROWS = 10 };
  static const double scales[] = {1, 150};
  const ints starts = INTS(0, 1, 1, 7, ROWS), labels = INTS(2, 0, 1, 1, 2, 0, 0, 1, 2, 2);
  const reals weights = REALS(2, 3, 0.5, -1);
  for (size_t i = 0; i < COUNT_OF(scales); i++) {
    reals w = seeded_in(15, 1, -scales[i], scales[i]);
    reals x = seeded_in((size_t)ROWS * CLASSES, 2, -scales[i], scales[i]);
    double costs[SEQUENCES];
    int best[ROWS];
    for (size_t s = 0; s < SEQUENCES; s++) {
      int first = starts.data[s], length = starts.data[s + 1] - first;
      const double *scores = x.data + (size_t)first * CLASSES;
      costs[s] = weights.data[s] * (walk_crf(best + first, w.data, scores, length) -
                                    crf_score(w.data, scores, labels.data + first, length));
    }
    const slot in = {ROWS, CLASSES, x, .starts = starts};
    const layer_case cases[] = {{"weighted costs", CRF, .weights = {{"w", w}},
                                 .in = {in, {.ids = labels}, {SEQUENCES, 1, weights}},
                                 .out = {{SEQUENCES, 1, {costs, SEQUENCES}}}},
                                {"best paths", DECODING, .weights = {{"w", w}}, .in = {in},
                                 .out = {{.ids = {best, ROWS}, .starts = starts}}}};
    CHECK_CASES(cases);
  }
}

static bool spells(const int *path, int length, ints labels) {
  size_t count = 0;
  for (int t = 0; t < length; t++) {
    if (path[t] == CLASSES - 1 || (t > 0 && path[t] == path[t - 1])) continue;
    if (count == labels.count || labels.data[count++] != path[t]) return false;
  }
  return count == labels.count;
}

static double ctc_cost(const double *probabilities, int length, ints labels) {
  int path[LONGEST] = {0};
  double sum = 0;
  do {
    double product = spells(path, length, labels);
    for (int t = 0; t < length; t++) product *= probabilities[t * CLASSES + path[t]];
    sum += product;
  } while (next_path(path, length));
  return -log(sum);
}

// Short inputs cannot spell the longer labels, and cost infinity.
static void ctc_matches_every_path(void) {
  const ints spellings[] = {NO_INTS, INTS(1), INTS(0, 0), INTS(0, 1, 1, 0)};
  for (size_t i = 0; i < COUNT_OF(spellings); i++) {
    for (int length = 0; length <= LONGEST; length += 2) {
      ints labels = spellings[i];
      reals p = seeded_in((size_t)length * CLASSES, i, 0.1, 0.5);
      const layer_case c = {pool_printf("%zu labels in %d steps", labels.count, length), CTC,
                            .in = {{(size_t)length, CLASSES, p, .starts = INTS(0, length)},
                                   {.ids = labels, .starts = INTS(0, (int)labels.count)}},
                            .out = {{1, 1, REALS(ctc_cost(p.data, length, labels))}}};
      CHECK_CASE(&c);
    }
  }
}

// Each class has the next number here, so that the blank is 0. Scores are shifted logarithms.
static void warp_ctc_matches_every_path(void) {
  enum { VALUES = LONGEST * CLASSES };
  double p[VALUES], scores[VALUES];
  reals shares = seeded_in(VALUES, 3, 0.1, 0.5);
  for (size_t i = 0; i < VALUES; i++) {
    size_t first = i / CLASSES * CLASSES;
    p[i] = shares.data[i] / (shares.data[first] + shares.data[first + 1] + shares.data[first + 2]);
    scores[first + (i + 1) % CLASSES] = log(p[i]) + 8 * (double)first;
  }
  const layer_case c = {"repeated labels", WARP("norm_by_times: true"),
                        .in = {{LONGEST, CLASSES, {scores, VALUES}, .starts = INTS(0, LONGEST)},
                               {.ids = INTS(1, 2, 2), .starts = INTS(0, 3)}},
                        .out = {{1, 1, REALS(ctc_cost(p, LONGEST, (ints)INTS(0, 1, 1)))}}};
  CHECK_CASE(&c);
}

static void edges_and_refusals(void) {
  const reals zeros = {(const double[15]){0}, 15};
  const slot two = {2, 3, .starts = INTS(0, 2)};
  const layer_case cases[] = {
      {"ties go to the lowest class", DECODING, .weights = {{"w", zeros}},
       .in = {{2, 3, REALS(0, 1, 1, 5, 5, 5), .starts = INTS(0, 2)}}, .out = {{.ids = INTS(1, 0)}}},
      {"NaN still gives classes", DECODING, .weights = {{"w", zeros}},
       .in = {{2, 3, REALS(0, NAN, 1, 5, 5, 5), .starts = INTS(0, 2)}},
       .out = {{.ids = INTS(1, 0)}}},
      {"a label that is no class differs", SCORES_AND_LABELS CRF_LAYER("crf_decoding", INPUT("l")),
       .weights = {{"w", zeros}},
       .in = {{2, 3, REALS(0, 0, 1, 0, 1, 0), .starts = INTS(0, 2)}, {.ids = INTS(2, 99)}},
       .out = {{2, 1, REALS(0, 1), .ids = INTS(2, 1)}}},
      {"a CTC cost past the range of a float's exponential", CTC,
       .in = {{2, 3, REALS(1e-30, 1, 0, 0, 1, 1e-30), .starts = INTS(0, 2)},
              {.ids = INTS(0), .starts = INTS(0, 1)}},
       .out = {{1, 1, REALS(60 * M_LN10)}}},
      {"labels that repeat across sequences", CTC,
       .in = {{2, 3, REALS(0.5, 0, 0.5, 0.25, 0.5, 0.25), .starts = INTS(0, 1, 1, 2)},
              {.ids = INTS(0, 0), .starts = INTS(0, 1, 1, 2)}},
       .out = {{3, 1, REALS(M_LN2, 0, 2 * M_LN2)}}},
      {"decoding plain rows", DECODING, .in = {{2, 3}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "start positions")},
      {"too few labels to compare", SCORES_AND_LABELS CRF_LAYER("crf_decoding", INPUT("l")),
       .in = {two, {.ids = INTS(0)}}, REFUSED_BATCH(kPD_OUT_OF_RANGE, "1 rows", "2")},
      {"a parameter for other classes", DATA("x", 4) CRF_LAYER("crf_decoding", ""),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "15", "24")},
      {"a label past the classes", CRF, .in = {two, {.ids = INTS(0, 3)}, {1, 1}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "is 3", "below 3")},
      {"a weight for each row", CRF, .in = {two, {.ids = INTS(0, 0)}, {2, 1}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "2 weights", "1 sequences")},
      {"the blank as a label", CTC, .in = {two, {.ids = INTS(2), .starts = INTS(0, 1)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "is 2", "below 2")},
      {"labels for another batch", CTC, .in = {two, {.ids = INTS(0), .starts = INTS(0, 0, 1)}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "2 label sequences", "1 sequences")},
      {"a chosen blank as a label", WARP("blank: 1"),
       .in = {two, {.ids = INTS(2, 1), .starts = INTS(0, 2)}},
       BAD_Y_BATCH("label 1 of sequence 0", "blank")},
      {"a blank past the classes", WARP("blank: 3"), BAD_Y_MODEL("blank is 3", "3 classes")},
      {"only a blank", DATA("x", 1) DATA("l", 1) LAYER("y", "ctc", 1, INPUT("x") INPUT("l")),
       REFUSED_MODEL(kPD_PROTOBUF_ERROR, "blank")}};
  CHECK_CASES(cases);
}

TEST_SUITE(paths, TEST(crf_matches_every_path), TEST(ctc_matches_every_path),
           TEST(warp_ctc_matches_every_path), TEST(edges_and_refusals))
