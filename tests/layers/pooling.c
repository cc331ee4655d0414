// Pooling as a layer and a projection, on cases worked out from its definition.
#include <float.h>
#include <math.h>

#include "tests/handles/fresh_process.h"
#include "tests/layers/support.h"

#define ROW_CONF(type, fields)    \
  "pool_conf { pool_type: '" type \
  "' channels: 1 img_size: 4 img_size_y: 1 size_y: 1 padding_y: 0 " fields " }"
#define ROW_POOL(layer, size, type, fields) \
  DATA("x", 4) LAYER("y", layer, size, INPUT_WITH("x", ROW_CONF(type, fields)))

// The windows are (padding, 6, 12), (12, 3, 18) and (18, padding, past the padding).
#define THREES "size_x: 3 stride: 2 padding: 1 "
#define ROW .in = {{1, 4, REALS(6, 12, 3, 18)}}
#define MAXIMA ROW, .out = {{1, 3, REALS(12, 18, 18)}}
#define OVER_THE_IMAGE ROW, .out = {{1, 3, REALS(9, 11, 18)}}
#define OVER_THE_WINDOW ROW, .out = {{1, 3, REALS(6, 11, 6)}}
#define OVER_THE_PADDING ROW, .out = {{1, 3, REALS(6, 11, 9)}}
#define NAMED(type) type, ROW_POOL("pool", 3, type, THREES)

static void each_type_has_its_rule(void) {
  const layer_case cases[] = {
      {NAMED("cudnn-max-pool"), MAXIMA},
      {NAMED("avg-projection"), OVER_THE_IMAGE},
      {NAMED("cudnn-avg-pool"), OVER_THE_IMAGE},
      {NAMED("cudnn-avg-excl-pad-pool"), OVER_THE_IMAGE},
      {NAMED("cudnn-avg-incl-pad-pool"), OVER_THE_WINDOW},
      {"exclude_mode off", ROW_POOL("pool", 3, "avg-projection", THREES "exclude_mode: false"),
       OVER_THE_WINDOW},
      {"MKL-DNN", ROW_POOL("mkldnn_pool", 3, "avg-projection", THREES "exclude_mode: false"),
       OVER_THE_IMAGE},
      {"the average of nothing",
       ROW_POOL("pool", 3, "avg-projection", "size_x: 2 stride: 3 padding: 2"), ROW,
       .out = {{1, 3, REALS(0, 7.5, 0)}}},
      {"the maximum of nothing",
       ROW_POOL("pool", 3, "max-projection", "size_x: 2 stride: 3 padding: 2"), ROW,
       .out = {{1, 3, REALS(-FLT_MAX, 12, -FLT_MAX)}}},
      {"a window that spans too much to stage",
       ROW_POOL("pool", 1, "max-projection", "size_x: 2000004 stride: 1 padding: 1000000"), ROW,
       .out = {{1, 1, REALS(18)}}},
      {"NaN shows", ROW_POOL("pool", 3, "max-projection", THREES),
       .in = {{1, 4, REALS(NAN, 1, 2, 3)}}, .out = {{1, 3, REALS(NAN, 3, 3)}}},
      {"a mask",
       ROW_POOL("pool", 3, "max-pool-with-mask", THREES)
           LAYER("mask", "get_output", 3, INPUT_WITH("y", "input_layer_argument: 'mask'"))
               OUTPUT("y") OUTPUT("mask"),
       .in = {{2, 4, REALS(1, 5, 5, 2, -1, -2, 4, -3)}},
       .out = {{2, 3, REALS(5, 5, 2, 0, 4, 0)}, {2, 3, REALS(1, 1, 3, 0, 2, 0)}}}};
  CHECK_CASES(cases);
}

static void a_flag_restores_the_old_averages(void) {
  if (!in_fresh_process("the flag", NULL)) return;
  char flag[] = "--legacy_avg_pool", *argv[] = {flag};
  EXPECT_OK(paddle_init(1, argv));
  const layer_case cases[] = {
      {NAMED("avg-projection"), OVER_THE_PADDING},
      {NAMED("cudnn-avg-pool"), OVER_THE_WINDOW},
      {NAMED("cudnn-avg-excl-pad-pool"), OVER_THE_IMAGE},
      {NAMED("max-projection"), MAXIMA},
      {"a pyramid, whose second level has windows of 2 x 2 and a padding of 1",
       DATA("x", 9) LAYER("y", "spp", 5,
                          INPUT_WITH("x",
                                     "spp_conf { pool_type: 'avg-projection' "
                                     "pyramid_height: 2 image_conf { channels: 1 img_size: 3 } }")),
       .in = {{1, 9, REALS(4, 4, 4, 4, 4, 4, 4, 4, 4)}}, .out = {{1, 5, REALS(4, 1, 2, 2, 4)}}},
      {"a later config", ROW_POOL("pool", 3, "avg-projection", THREES "exclude_mode: true"),
       OVER_THE_IMAGE}};
  CHECK_CASES(cases);
}

#define PROJECTED(type) \
  INPUT_WITH("x",       \
             "proj_conf { type: 'pool' input_size: 4 output_size: 3 " ROW_CONF(type, THREES) "}")
#define TWO_PROJECTIONS(layer, size) \
  DATA("x", 4) LAYER("y", layer, size, PROJECTED("max-projection") PROJECTED("avg-projection"))

static void projections_pool(void) {
  const layer_case cases[] = {{"the last one counts", TWO_PROJECTIONS("mixed", 3), OVER_THE_IMAGE},
                              {"side by side", TWO_PROJECTIONS("concat2", 6),
                               .in = {{2, 4, REALS(6, 12, 3, 18, 1, 3, 5, 7)}},
                               .out = {{2, 6, REALS(12, 18, 18, 9, 11, 18, 3, 7, 7, 2, 5, 7)}}}};
  CHECK_CASES(cases);
}

#define BAD(...) REFUSED_MODEL(kPD_PROTOBUF_ERROR, __VA_ARGS__)
#define MAX_POOL(size, fields) ROW_POOL("pool", size, "max-projection", fields)

static void what_does_not_fit_is_refused(void) {
  const layer_case cases[] = {
      {"no settings", DATA("x", 4) LAYER("y", "pool", 2, INPUT("x")), BAD("pool_conf")},
      {NAMED("median"), REFUSED_MODEL(kPD_NOT_SUPPORTED, "median")},
      {"no stride", MAX_POOL(3, THREES "stride_y: 0"), BAD("stride along y is 0")},
      {"no window", MAX_POOL(3, "size_x: 0"), BAD("window along x is 0")},
      {"a huge stride", MAX_POOL(1, "size_x: 1 stride: 4294967295"), BAD("4294967295")},
      {"a window wider than the image", MAX_POOL(1, "size_x: 6 stride: 2"),
       BAD("window of 6", "image of 4")},
      {"another size", MAX_POOL(4, THREES), BAD("4", "3")},
      {"a mask of a plain maximum",
       MAX_POOL(3, THREES)
           LAYER("mask", "get_output", 3, INPUT_WITH("y", "input_layer_argument: 'mask'")),
       BAD("mask")},
      {"a frame that does not fill the row", MAX_POOL(3, THREES),
       .in = {{1, 4, .frame_height = 3, .frame_width = 3}},
       REFUSED_BATCH(kPD_OUT_OF_RANGE, "width 4", "3 x 3")}};
  CHECK_CASES(cases);
}

TEST_SUITE(pooling, TEST(each_type_has_its_rule), TEST(a_flag_restores_the_old_averages),
           TEST(projections_pool), TEST(what_does_not_fit_is_refused))
