// priorbox and detection_output.
#include <string.h>

#include "tests/layers/images.h"

#define PRIORBOX(fields)            \
  DATA("map", 2)                    \
  FRAMED_DATA("image", 200, 10, 20) \
  LAYER("y", "priorbox", 16, INPUT_WITH("map", "priorbox_conf { " fields " }") INPUT("image"))
#define VARIANCES "variance: 1 variance: 2 variance: 3 variance: 4 "

static void priorbox_cases(void) {
  const slot map = {3, 2, FRAME(1, 2)}, image = {3, 200};
  const layer_case cases[] = {
      {"a ratio of 1 adds nothing, and corners are clamped",
       PRIORBOX(VARIANCES "min_size: 12 aspect_ratio: 1"), .in = {map, image},
       .out = {{1, 16, REALS(0, 0, 0.55, 1, 1, 2, 3, 4, 0.45, 0, 1, 1, 1, 2, 3, 4)}}},
      {"no min_size", PRIORBOX(VARIANCES), BAD_MODEL("min_size")},
      {"too few max_size", PRIORBOX(VARIANCES "min_size: 1 min_size: 2 max_size: 3"),
       BAD_MODEL("max_size", "1", "2")},
      {"too few variances", PRIORBOX("min_size: 1 variance: 1"), BAD_MODEL("variance", "1", "4")},
      {"a ratio of 0", PRIORBOX(VARIANCES "min_size: 1 aspect_ratio: 0"),
       BAD_MODEL("aspect_ratio")},
      {"no frame size", PRIORBOX(VARIANCES "min_size: 1"), .in = {{3, 2}, image},
       BAD_BATCH("frame size")},
      {"too many cells", PRIORBOX(VARIANCES "min_size: 1"),
       .in = {{3, 2, FRAME(50000, 50000)}, image}, BAD_BATCH("limit")}};
  CHECK_CASES(cases);
}

// Two priors in one cell, and two classes.
#define DETECTION(fields)                                                             \
  DATA("priors", 16)                                                                  \
  DATA("offsets", 8)                                                                  \
  DATA("scores", 4)                                                                   \
  LAYER("y", "detection_output", 14,                                                  \
        INPUT_WITH("priors", "detection_output_conf { " fields " }") INPUT("offsets") \
            INPUT("scores"))
#define USUAL "num_classes: 2 input_num: 1 nms_threshold: 0.5 confidence_threshold: 0.25"

static void detection_output_cases(void) {
  const slot apart = {1, 16, REALS(0, 0, 0.25, 0.5, 1, 1, 1, 1, 0.5, 0.5, 1.5, 1, 1, 1, 1, 1)};
  const slot half_shared = {1, 16, REALS(0, 0, 1, 1, 1, 1, 1, 1, 0, 0, 1, 0.5, 1, 1, 1, 1)};
  const slot still = {1, 8, REALS(0, 0, 0, 0, 0, 0, 0, 0)}, even = {1, 4, REALS(0, 0, 0, 0)};
  const layer_case cases[] = {
      {"ties keep the priors' order", DETECTION(USUAL), .in = {apart, still, even},
       .out = {{2, 7, REALS(0, 1, 0.5, 0, 0, 0.25, 0.5, 0, 1, 0.5, 0.5, 0.5, 1, 1)}}},
      {"an overlap at the threshold stays", DETECTION(USUAL), .in = {half_shared, still, even},
       .out = {{2, 7, REALS(0, 1, 0.5, 0, 0, 1, 1, 0, 1, 0.5, 0, 0, 1, 0.5)}}},
      {"a NaN score is no detection", DETECTION(USUAL),
       .in = {apart, still, {1, 4, REALS(0, NAN, 0, 0)}},
       .out = {{1, 7, REALS(0, 1, 0.5, 0.5, 0.5, 1, 1)}}},
      {"a NaN offset shows", DETECTION(USUAL " keep_top_k: 1"),
       .in = {apart, {1, 8, REALS(NAN, 0, 0, 0, 0, 0, 0, 0)}, even},
       .out = {{1, 7, REALS(0, 1, 0.5, NAN, 0, NAN, 0.5)}}},
      {"nothing is found", DETECTION(USUAL), .in = {apart, still, {1, 4, REALS(9, 0, 9, 0)}},
       .out = {{0, 0, seeded(0, 1)}}},
      {"an empty batch", DETECTION(USUAL), .in = {apart, {0, 8}, {0, 4}},
       .out = {{0, 0, seeded(0, 1)}}},
      {"no classes", DETECTION("input_num: 1"), BAD_MODEL("num_classes")},
      {"more maps than inputs", DETECTION("num_classes: 2 input_num: 2"), BAD_MODEL("3", "5")},
      {"a background past the classes", DETECTION(USUAL " background_id: 7"), BAD_MODEL("7", "2")},
      {"scores for other classes", DETECTION("num_classes: 3 input_num: 1"),
       .in = {apart, still, even}, BAD_BATCH("4", "6")},
      {"no priors", DETECTION(USUAL), .in = {{0, 16}, still, even}, BAD_BATCH("0 x 16")},
      {"too few priors", DETECTION(USUAL), .in = {{1, 8}, still, even}, BAD_BATCH("1 x 8", "16")},
      {"unequal batches", DETECTION(USUAL), .in = {apart, still, {2, 4}},
       BAD_BATCH("1 and 2 rows")},
      {"half a box in a cell", DETECTION(USUAL), .in = {apart, {1, 8, FRAME(2, 2)}, even},
       BAD_BATCH("2 channels")},
      {"a frame that does not divide the row", DETECTION(USUAL),
       .in = {apart, {1, 8, FRAME(3, 1)}, even}, BAD_BATCH("8", "3 x 1")}};
  CHECK_CASES(cases);
}

// The textbook method, class by class, on one map of CELLS x 1 with a prior in each cell.

enum { IMAGES = 2, CELLS = 60, CLASSES = 5, BACKGROUND = 2, ROW = 7 };
static const double least_score = 0.125, most_overlap = 0.375;

typedef struct {
  double row[ROW];
  bool waiting, kept;
} box;

static box predicted(const layer_case *c, size_t image, size_t label, size_t cell) {
  const double *prior = c->in[0].value.data + 8 * cell;
  const double *offsets = c->in[1].value.data + image * 4 * CELLS + cell;
  const double *logits = c->in[2].value.data + image * CLASSES * CELLS + cell;
  double sum = 0;
  for (size_t k = 0; k < CLASSES; k++) sum += exp(logits[k * CELLS]);
  box b = {{(double)image, (double)label, exp(logits[label * CELLS]) / sum}};
  for (size_t axis = 0; axis < 2; axis++) {
    double side = prior[axis + 2] - prior[axis];
    double middle = prior[axis] + side / 2 + prior[4 + axis] * offsets[axis * CELLS] * side;
    side *= exp(prior[6 + axis] * offsets[(axis + 2) * CELLS]);
    b.row[3 + axis] = middle - side / 2;
    b.row[5 + axis] = middle + side / 2;
  }
  b.waiting = label != BACKGROUND && b.row[2] > least_score;
  return b;
}

static double overlap(const double *a, const double *b) {
  double shared =
      fmax(fmin(a[5], b[5]) - fmax(a[3], b[3]), 0) * fmax(fmin(a[6], b[6]) - fmax(a[4], b[4]), 0);
  return shared / ((a[5] - a[3]) * (a[6] - a[4]) + (b[5] - b[3]) * (b[6] - b[4]) - shared);
}

static box *take_best(box *boxes, size_t count) {
  box *best = NULL;
  for (box *b = boxes; b < boxes + count; b++) {
    if (b->waiting && (!best || b->row[2] > best->row[2])) best = b;
  }
  if (best) best->waiting = false;
  return best;
}

static void suppress(box *boxes, size_t tries) {
  for (box *best; tries-- > 0 && (best = take_best(boxes, CELLS));) {
    bool clear = true;
    for (box *b = boxes; b < boxes + CELLS; b++)
      clear &= !b->kept || overlap(b->row, best->row) <= most_overlap;
    best->kept = clear;
  }
}

// Appends the image's rows to `out`, and returns their end.
static double *detect(double *out, const layer_case *c, size_t image, size_t tries, size_t keeps) {
  const size_t count = (size_t)CLASSES * CELLS;
  box *boxes = pool_alloc(count, sizeof *boxes);
  for (size_t i = 0; i < count; i++) boxes[i] = predicted(c, image, i / CELLS, i % CELLS);
  for (size_t i = 0; i < count; i += CELLS) suppress(boxes + i, tries);
  for (size_t i = 0; i < count; i++) boxes[i].waiting = boxes[i].kept;
  while (keeps > 0 && take_best(boxes, count)) keeps--;
  for (size_t i = 0; i < count; i++) boxes[i].waiting = boxes[i].kept && !boxes[i].waiting;
  for (size_t i = 0; i < count; i += CELLS) {
    for (box *b; (b = take_best(boxes + i, CELLS));) {
      for (size_t k = 0; k < ROW; k++) *out++ = k < 3 ? b->row[k] : fmin(fmax(b->row[k], 0), 1);
    }
  }
  return out;
}

static reals seeded_priors(uint64_t seed) {
  const size_t count = (size_t)8 * CELLS;
  double *priors = memcpy(pool_alloc(count, sizeof *priors), seeded_in(count, seed, 0, 0.5).data,
                          count * sizeof *priors);
  for (size_t i = 0; i < count; i++) priors[i] += i % 8 == 2 || i % 8 == 3 ? 0.5 : 0;
  return (reals){priors, count};
}

static void matches_suppression_by_class(void) {
  static const size_t limits[][2] = {{0, 0}, {5, 0}, {0, 9}, {12, 20}, {1, 1}, {1000, 1000}};
  for (size_t i = 0; i < COUNT_OF(limits); i++) {
    size_t tries = limits[i][0], keeps = limits[i][1];
    layer_case c = {
        pool_printf("nms_top_k %zu, keep_top_k %zu", tries, keeps),
        pool_printf(
            DATA("priors", 480) DATA("offsets", 240) DATA("scores", 300) LAYER(
                "y", "detection_output", 7,
                INPUT_WITH(
                    "priors",
                    "detection_output_conf { input_num: 1 height: %d num_classes: %d "
                    "background_id: %d "
                    "confidence_threshold: %g nms_threshold: %g nms_top_k: %zu keep_top_k: %zu }")
                    INPUT("offsets") INPUT("scores")),
            CELLS, CLASSES, BACKGROUND, least_score, most_overlap, tries, keeps),
        .in = {{1, 480, seeded_priors(i)},
               {IMAGES, 240, seeded(480, 10 + i)},
               {IMAGES, 300, seeded_in(600, 20 + i, -2, 2)}}};
    double *want = pool_alloc(600, ROW * sizeof *want), *end = want;
    for (size_t image = 0; image < IMAGES; image++) {
      end = detect(end, &c, image, tries ? tries : SIZE_MAX, keeps ? keeps : SIZE_MAX);
    }
    size_t count = (size_t)(end - want);
    c.out[0] = (slot){count / ROW, ROW, {want, count}};
    CHECK_CASE(&c);
  }
}

TEST_SUITE(detection, TEST(priorbox_cases), TEST(detection_output_cases),
           TEST(matches_suppression_by_class))
