// maxout, bilinear_interp, spp, roi_pool and scale_sub_region.
#include "tests/layers/images.h"

#define MAXOUT(size, groups) \
  DATA("x", 4)               \
  LAYER("y", "maxout", size, \
        INPUT_WITH("x", "maxout_conf { groups: " #groups " " IMAGE_CONF(4, 1, 1) "}"))

static void maxout_cases(void) {
  const layer_case cases[] = {
      {"another frame size", MAXOUT(2, 2),
       .in = {{1, 8, REALS(1, 4, 3, 2, -5, NAN, -7, 0), FRAME(2, 1)}},
       .out = {{1, 4, REALS(3, 4, -5, NAN), FRAME(2, 1)}}},
      {"no groups", MAXOUT(2, 0), BAD_MODEL("groups", "0")},
      {"a group that is cut short", MAXOUT(1, 3), BAD_MODEL("3", "4 channels")},
      {"another size", MAXOUT(3, 2), BAD_MODEL("3", "2")},
      {"a frame that does not fill the row", MAXOUT(2, 2), .in = {{1, 4, FRAME(2, 1)}},
       BAD_BATCH("2 x 1")}};
  CHECK_CASES(cases);
}

#define BILINEAR(size, height, width)                                                        \
  DATA("x", 4)                                                                               \
  LAYER("y", "bilinear_interp", size,                                                        \
        INPUT_WITH("x", "bilinear_interp_conf { out_size_y: " #height " out_size_x: " #width \
                        " " IMAGE_CONF(1, 2, 2) "}"))

static void bilinear_interp_cases(void) {
  const layer_case cases[] = {
      {"to one row", BILINEAR(3, 1, 3), .in = {{1, 4, REALS(1, 2, 3, 4)}},
       .out = {{1, 3, REALS(1, 1.5, 2), FRAME(1, 3)}}},
      {"from one column", BILINEAR(6, 3, 2), .in = {{1, 4, REALS(1, 2, 4, 8), FRAME(4, 1)}},
       .out = {{1, 6, REALS(1, 1, 3, 3, 8, 8)}}},
      {"to nothing", BILINEAR(3, 0, 3), BAD_MODEL("out_size_y")},
      {"another size", BILINEAR(5, 2, 3), BAD_MODEL("5", "6")},
      {"a frame that does not fill the row", BILINEAR(3, 1, 3), .in = {{1, 4, FRAME(3, 3)}},
       BAD_BATCH("3 x 3")}};
  CHECK_CASES(cases);
}

#define SPP(size, type, levels, image) \
  DATA("x", 9)                         \
  LAYER(                               \
      "y", "spp", size,                \
      INPUT_WITH("x", "spp_conf { pool_type: '" type "' pyramid_height: " #levels " " image "}"))
#define SQUARE IMAGE_CONF(1, 3, 3)

static void spp_cases(void) {
  const slot x = {1, 9, REALS(1, 2, 3, 4, 5, 6, 7, 8, 9)};
  const layer_case cases[] = {
      {"maxima of odd sides", SPP(5, "max-projection", 2, SQUARE), .in = {x},
       .out = {{1, 5, REALS(9, 1, 3, 7, 9)}}},
      {"averages of odd sides", SPP(5, "avg-projection", 2, SQUARE), .in = {x},
       .out = {{1, 5, REALS(5, 1, 2.5, 5.5, 7)}}},
      {"a smaller image under the same windows", SPP(5, "max-projection", 2, SQUARE),
       .in = {{1, 6, REALS(1, 2, 3, 4, 5, 6), FRAME(2, 3)}}, .out = {{1, 5, REALS(6, 1, 3, 4, 6)}}},
      {"another type", SPP(5, "median", 2, SQUARE), REFUSED_MODEL(kPD_NOT_SUPPORTED, "median")},
      {"no levels", SPP(5, "max-projection", 0, SQUARE), BAD_MODEL("pyramid_height", "0")},
      {"too many levels", SPP(5, "max-projection", 32, SQUARE), BAD_MODEL("pyramid_height", "32")},
      {"no image size", SPP(5, "max-projection", 2, IMAGE_CONF(1, 0, 0)), BAD_MODEL("window", "0")},
      {"another size", SPP(4, "max-projection", 2, SQUARE), BAD_MODEL("4", "5")},
      {"a larger image", SPP(5, "max-projection", 2, SQUARE), .in = {{1, 16, FRAME(4, 4)}},
       BAD_BATCH("3 x 3", "4 x 4")}};
  CHECK_CASES(cases);
}

#define ROI_POOL(size, region, fields)                                                      \
  DATA("x", 4)                                                                              \
  DATA("regions", region)                                                                   \
  LAYER("y", "roi_pool", size,                                                              \
        INPUT_WITH("x", "roi_pool_conf { height: 2 width: 2 pooled_height: 1 " fields " }") \
            INPUT("regions"))
#define TWO_BINS ROI_POOL(2, 5, "pooled_width: 2 spatial_scale: 1")

static void roi_pool_cases(void) {
  const slot x = {2, 4, REALS(1, 2, 3, 4, -5, -6, -7, -8)};
  const layer_case cases[] = {
      {"whole, reversed, across the edge and outside", TWO_BINS,
       .in = {x, {4, 5, REALS(1, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0, -1, -1, 0, 0, 1, 5, 5, 9, 9)}},
       .out = {{4, 2, REALS(-5, -6, 4, 4, 0, 1, 0, 0)}}},
      {"corners that overflow", ROI_POOL(2, 5, "pooled_width: 2 spatial_scale: 1e30"),
       .in = {x, {1, 5, REALS(0, 1e30, 0, 3e38, 0)}}, .out = {{1, 2, REALS(0, 0)}}},
      {"no regions", TWO_BINS, .in = {x, {0, 5}}, .out = {{0, 2}}},
      {"no bins", ROI_POOL(2, 5, "spatial_scale: 1"), BAD_MODEL("1 x 0")},
      {"part of a grid", ROI_POOL(3, 5, "pooled_width: 2"), BAD_MODEL("3", "1 x 2")},
      {"short regions", ROI_POOL(2, 4, "pooled_width: 2"), BAD_MODEL("4", "5")},
      {"other channels", ROI_POOL(4, 5, "pooled_width: 2"), .in = {x, {1, 5}},
       BAD_BATCH("2 channels")},
      {"an image past the batch", TWO_BINS, .in = {x, {1, 5, REALS(2, 0, 0, 1, 1)}},
       BAD_BATCH("image 2")},
      {"a negative image", TWO_BINS, .in = {x, {1, 5, REALS(-1, 0, 0, 1, 1)}},
       BAD_BATCH("image -1")},
      {"a NaN image", TWO_BINS, .in = {x, {1, 5, REALS(NAN, 0, 0, 1, 1)}}, BAD_BATCH("image nan")},
      {"a NaN corner", TWO_BINS, .in = {x, {1, 5, REALS(0, 0, NAN, 1, 1)}}, BAD_BATCH("corner")}};
  CHECK_CASES(cases);
}

#define SCALE_BOX(box)                                                                \
  DATA("x", 4)                                                                        \
  DATA("boxes", box)                                                                  \
  LAYER("y", "scale_sub_region", 4,                                                   \
        INPUT_WITH("x", "scale_sub_region_conf { value: 10 " IMAGE_CONF(2, 1, 2) "}") \
            INPUT("boxes"))

static void scale_sub_region_cases(void) {
  const slot x = {1, 4, REALS(1, 2, 3, 4)};
  const layer_case cases[] = {
      {"the last cell", SCALE_BOX(6), .in = {x, {1, 6, REALS(2, 2, 1, 1, 2, 2)}},
       .out = {{1, 4, REALS(1, 2, 3, 40), FRAME(1, 2)}}},
      {"an empty box", SCALE_BOX(6), .in = {x, {1, 6, REALS(INFINITY, -1, 1, 1, 1, 2)}},
       .out = {x}},
      {"short boxes", SCALE_BOX(5), BAD_MODEL("5", "6")},
      {"counted from 0", SCALE_BOX(6), .in = {x, {1, 6, REALS(0, 1, 1, 1, 1, 1)}},
       BAD_BATCH("channels 0 to 1")},
      {"past the edge", SCALE_BOX(6), .in = {x, {1, 6, REALS(1, 1, 1, 1, 1, 3)}},
       BAD_BATCH("columns 1 to 3", "2")},
      {"NaN", SCALE_BOX(6), .in = {x, {1, 6, REALS(1, 1, 1, NAN, 1, 1)}},
       BAD_BATCH("rows 1 to nan")},
      {"too few boxes", SCALE_BOX(6), .in = {{2, 4}, {1, 6}}, BAD_BATCH("1 rows", "2")}};
  CHECK_CASES(cases);
}

TEST_SUITE(resampling, TEST(maxout_cases), TEST(bilinear_interp_cases), TEST(spp_cases),
           TEST(roi_pool_cases), TEST(scale_sub_region_cases))
