// The layers that rearrange, resample or slide over images and volumes, and an SSD's cost.
#include "tests/gradients/check.h"
#include "tests/layers/images.h"

// Its input is two planes of 3 x 4.
#define ON_PLANES(type, size, conf, fields) \
  DATA("x", 24) LAYER("y", type, size, INPUT_WITH("x", conf) " " fields)
#define PLANES IMAGE_CONF(2, 3, 4)
#define BLOCKS(fields) "block_expand_conf { channels: 2 img_size_y: 3 img_size_x: 4 " fields " }"

static void rearranging_cases(void) {
  const gradient_case cases[] = {
      {{"pad",
        ON_PLANES("pad", 105,
                  "pad_conf { " PLANES "pad_c: 1 pad_c: 0 pad_h: 0 pad_h: 2 pad_w: 2 pad_w: 1 }",
                  ""),
        .in = {{2, 24}}}},
      {{"crop to a shape",
        ON_PLANES(
            "crop", 6, PLANES,
            "axis: 0 offset: 1 offset: 1 offset: 0 offset: 1 shape: 2 shape: 1 shape: 2 shape: 3"),
        .in = {{3, 24}}}},
      {{"crop like another",
        DATA("like", 6) ON_PLANES("crop", 12, PLANES, INPUT("like") "axis: 2 offset: 1"),
        .in = {{2, 6, FRAME(2, 3)}, {2, 24}}},
       CONSTANT(0)},
      {{"rotate", ON_PLANES("rotate", 24, "", "height: 3 width: 4"), .in = {{2, 24}}}},
      {{"switch_order", ON_PLANES("switch_order", 24, PLANES, ACTIVATION("tanh")),
        .in = {{2, 24}}}},
      {{"switch_order to a row for each pixel",
        ON_PLANES("switch_order", 24, PLANES,
                  "reshape_conf { height_axis: 0 height_axis: 1 height_axis: 2 width_axis: 3 }"),
        .in = {{2, 24}}}},
      {{"blocks that overlap and overhang",
        ON_PLANES("blockexpand", 12,
                  BLOCKS("block_y: 2 block_x: 3 stride_y: 1 stride_x: 2 padding_x: 1"), ""),
        .in = {{2, 24}}}},
      {{"blocks that skip pixels, from a layer",
        DATA("x", 24) LAYER("h", "addto", 24, INPUT("x"))
            LAYER("y", "blockexpand", 8,
                  INPUT_WITH("h", BLOCKS("block_y: 4 block_x: 1 stride_y: 1 stride_x: 2"))),
        .in = {{2, 24}}}},
      {{"scale_sub_region",
        DATA("boxes", 6)
            ON_PLANES("scale_sub_region", 24, "scale_sub_region_conf { value: -2.5 " PLANES "}",
                      INPUT("boxes")),
        .in = {{2, 6, REALS(1, 2, 2, 3, 2, 4, 2, 2, 1, 1, 1, 3)}, {2, 24}}},
       CONSTANT(0)}};
  CHECK_GRADIENTS(cases);
}

#define BILINEAR(size, sides) \
  ON_PLANES("bilinear_interp", size, "bilinear_interp_conf { " sides " " PLANES "}", "")
#define SPP(type) \
  ON_PLANES("spp", 42, "spp_conf { pool_type: '" type "' pyramid_height: 3 " PLANES "}", "")
#define MAXOUT(size, groups, image) \
  ON_PLANES("maxout", size, "maxout_conf { groups: " #groups " " image "}", "")

static void resampling_cases(void) {
  const gradient_case cases[] = {
      {{"larger", BILINEAR(60, "out_size_y: 5 out_size_x: 6"), .in = {{2, 24}}}},
      {{"smaller", BILINEAR(6, "out_size_y: 1 out_size_x: 3"), .in = {{2, 24}}}},
      {{"maxout", MAXOUT(8, 3, IMAGE_CONF(6, 1, 4)), .in = {{3, 24}}}},
      {{"maxout of one pixel", MAXOUT(12, 2, IMAGE_CONF(24, 1, 1)), .in = {{3, 24}}}},
      {{"a pyramid of averages", SPP("avg-projection"), .in = {{2, 24}}}},
      {{"a pyramid of maxima",
        ON_PLANES("spp", 10, "spp_conf { pool_type: 'max-projection' pyramid_height: 2 " PLANES "}",
                  ""),
        .in = {{2, 24}}}},
      {{"regions that overlap, take the first pixel and leave the map",
        DATA("x", 24) DATA("regions", 5)
            LAYER("y", "roi_pool", 12,
                  INPUT_WITH("x",
                             "roi_pool_conf { height: 3 width: 4 pooled_height: 2 "
                             "pooled_width: 3 spatial_scale: 0.5 }") INPUT("regions")),
        .in = {{2, 24},
               {4, 5, REALS(1, 0, 0, 6, 4, 0, 0, 0, 0, 0, 1, 2, 2, 12, 8, 0, 20, 20, 30, 30)}}},
       CONSTANT(1)}};
  CHECK_GRADIENTS(cases);
}

static void expect_gradient(const layer_case *c, size_t input, reals want) {
  reals got = input_gradient_of(c, input);
  const char *fault = slot_mismatch(&(slot){1, got.count, got}, &(slot){1, want.count, want},
                                    (tolerance){1e-6, 1e-6});
  EXPECT(!fault, "%s, input %zu: %s", c->name, input, fault ? fault : "");
}

#define TIED(type, conf)                     \
  DATA("x", 4)                               \
  DATA("label", 1)                           \
  LAYER("y", type, 1, INPUT_WITH("x", conf)) \
  LAYER("cost", "square_error", 1, INPUT("y") INPUT("label"))

static void ties(void) {
  const slot x = {1, 4, REALS(1, 3, 2, 3)}, label = {1, 1, REALS(0)};
  const layer_case maxout = {"maxout",
                             TIED("maxout", "maxout_conf { groups: 4 " IMAGE_CONF(4, 1, 1) "}"),
                             .in = {x, label}};
  const layer_case pool3d = {
      "pool3d",
      TIED("pool3d",
           "pool_conf { pool_type: 'max' channels: 1 img_size_z: 2 img_size_y: 1 img_size: 2 "
           "size_z: 2 size_y: 1 size_x: 2 stride: 1 padding_z: 0 }"),
      .in = {x, label}};
  expect_gradient(&maxout, 0, (reals)REALS(0, 6, 0, 0));
  expect_gradient(&pool3d, 0, (reals)REALS(0, 6, 0, 6));
}

// Windows of 2 x 1 x 3 go over a volume of 4 x 2 x 5, and there are 3 x 2 x 2 of them.
#define SLIDE(taps, x_taps)                                                                       \
  taps "_z: 2 " taps "_y: 1 " x_taps                                                              \
       ": 3 stride_z: 2 stride_y: 1 stride: 2 padding_z: 1 "                                      \
       "padding_y: 0 padding: 0 img_size_z: 4 img_size_y: 2 img_size: 5 output_z: 3 output_y: 2 " \
       "output_x: 2 "
#define FILTERED(input, filters, fields)                                                      \
  INPUT_WITH(input, WEIGHT(filters) "conv_conf { " SLIDE("filter_size", "filter_size") fields \
             " "                                                                              \
             "}")
#define POOL3D(type, fields)                                        \
  DATA("x", 80)                                                     \
  LAYER("y", "pool3d", 24,                                          \
        INPUT_WITH("x", "pool_conf { channels: 2 pool_type: '" type \
                        "' " SLIDE("size", "size_x") "}") " " fields)
#define TWO_WHOLE "channels: 2 groups: 1 filter_channels: 2"

static void volume_cases(void) {
  const gradient_case cases[] = {
      {{"conv3d in groups, with a bias for each filter",
        DATA("x", 160) LAYER("y", "conv3d", 72,
                             FILTERED("x", "w", "channels: 4 groups: 2 filter_channels: 2")
                                 BIAS("b") ACTIVATION("tanh") "num_filters: 6 shared_biases: true")
            PARAMETER("w", 72) PARAMETER("b", 6),
        .in = {{2, 160}}}},
      {{"conv3d of one input twice, with a bias for each value",
        DATA("x", 80) LAYER("y", "conv3d", 36,
                            FILTERED("x", "w", TWO_WHOLE) FILTERED("x", "fixed", TWO_WHOLE)
                                BIAS("b") "num_filters: 3") PARAMETER("w", 36)
            PARAMETER("b", 36) "parameters { name: 'fixed' size: 36 is_static: true }",
        .in = {{2, 80}}}},
      {{"deconv3d in groups",
        DATA("x", 72) LAYER("y", "deconv3d", 160,
                            FILTERED("x", "w", "channels: 6 groups: 2 filter_channels: 3") BIAS("b")
                                ACTIVATION("tanh") "num_filters: 4 shared_biases: true")
            PARAMETER("w", 72) PARAMETER("b", 4),
        .in = {{2, 72}}}},
      {{"deconv3d with weights to spare, and with channels to spare",
        DATA("x", 24)
            LAYER("y", "deconv3d", 120,
                  FILTERED("x", "w", "channels: 2 groups: 1 filter_channels: 3") FILTERED(
                      "x", "v", "channels: 2 groups: 1 filter_channels: 1") "num_filters: 3")
                PARAMETER("w", 54) PARAMETER("v", 18),
        .in = {{2, 24}}}},
      {{"maxima under an activation", POOL3D("max", ACTIVATION("tanh")), .in = {{2, 80}}}},
      {{"averages", POOL3D("avg", ""), .in = {{2, 80}}}}};
  CHECK_GRADIENTS(cases);
}

#define MULTIBOX(priors, fields, maps)                                                         \
  DATA("priors", priors)                                                                       \
  DATA("boxes", 6)                                                                             \
  maps "layers { name: 'y' type: 'multibox_loss' size: 1 coeff: 3 inputs { input_layer_name: " \
       "'priors' "                                                                             \
       "multibox_loss_conf { overlap_threshold: 0.5 neg_overlap: 0.5 " fields                  \
       " } } " INPUT("boxes")
#define PRIOR(x0, y0, x1, y1) x0, y0, x1, y1, 0.25, 0.25, 0.5, 0.5

// With one image, the gradient is the derivative of the output.
static void multibox_loss_of_one_image(void) {
  const gradient_case cases[] = {
      {{"two maps",
        MULTIBOX(48, "num_classes: 3 background_id: 1 input_num: 2 neg_pos_ratio: 1",
                 FRAMED_DATA("near", 16, 1, 2) FRAMED_DATA("far", 8, 2, 1) DATA("near_scores", 12)
                     DATA("far_scores", 6)) INPUT("near") INPUT("far") INPUT("near_scores")
            INPUT("far_scores") "}",
        .in = {{1, 48,
                REALS(PRIOR(0, 0, 0.4, 0.4), PRIOR(0, 0, 0.5, 0.4), PRIOR(0.6, 0, 1, 0.3),
                      PRIOR(0.7, 0, 1, 0.4), PRIOR(0, 0.7, 0.2, 1), PRIOR(0.3, 0.3, 1, 1))},
               {2, 6, REALS(2, 0.05, 0, 0.45, 0.35, 0, 0, 0.6, 0.6, 0.9, 1, 1),
                .starts = INTS(0, 2)},
               {1, 16},
               {1, 8},
               {1, 12},
               {1, 6}}},
       CONSTANT(0) | CONSTANT(1)}};
  CHECK_GRADIENTS(cases);
}

static void multibox_loss_has_the_gradient_of_one_row(void) {
  // Two of the three images have a box, on the first prior, and one negative each. The maps are
  // [channel][prior]. Probabilities are 1/2 each for the first prior, and 1/4 and 3/4 for the
  // second.
  const double l = log(3);
  const layer_case c = {
      "three images",
      MULTIBOX(16, "num_classes: 2 input_num: 1 neg_pos_ratio: 1 width: 2",
               DATA("offsets", 8) DATA("scores", 4)) INPUT("offsets") INPUT("scores") "}",
      .in = {{1, 16, REALS(PRIOR(0, 0, 0.5, 0.5), PRIOR(0.5, 0.5, 1, 1))},
             {2, 6, REALS(1, 0, 0, 0.5, 0.5, 0, 1, 0, 0, 0.5, 0.5, 0), .starts = INTS(0, 1, 1, 2)},
             {3, 8,
              REALS(0.5, 9, -3, 9, 0, 9, 2, 9, 9, 9, 9, 9, 9, 9, 9, 9, 0, 9, 0, 9, -0.25, 9, 0, 9)},
             {3, 4, REALS(0, 0, 0, l, 0, 0, 0, l, 0, 0, 0, l)}}};
  expect_gradient(&c, 2,
                  (reals)REALS(0.25, 0, -0.5, 0, 0, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                               -0.125, 0, 0, 0));
  expect_gradient(&c, 3,
                  (reals)REALS(0.25, -0.375, -0.25, 0.375, 0, 0, 0, 0, 0.25, -0.375, -0.25, 0.375));
}

TEST_SUITE(spatial, TEST(rearranging_cases), TEST(resampling_cases), TEST(ties), TEST(volume_cases),
           TEST(multibox_loss_of_one_image), TEST(multibox_loss_has_the_gradient_of_one_row))
