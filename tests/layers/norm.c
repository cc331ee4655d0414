// batch_norm and norm.
#include "tests/layers/images.h"

#define BATCH_NORM(type, size, image, fields)                            \
  DATA("x", size)                                                        \
  LAYER("y", type, size,                                                 \
        INPUT_WITH("x", WEIGHT("scale") " " image) WEIGHTED("x", "mean") \
            WEIGHTED("x", "variance") " " fields)                        \
  PARAMETER("scale", 2) PARAMETER("mean", 2) PARAMETER("variance", 2)
#define TWO_BY_TWO(fields) BATCH_NORM("batch_norm", 4, IMAGE_CONF(2, 1, 2), "epsilon: 0 " fields)
#define STATISTICS \
  {"scale", REALS(2, 3)}, {"mean", REALS(1, 2)}, { "variance", REALS(4, 9) }

static void batch_norm_follows_the_formula(void) {
  const layer_case cases[] = {
      {"no shift",
       TWO_BY_TWO(""),
       {STATISTICS},
       {{1, 4, REALS(0, 3, 1, 7)}},
       {{1, 4, REALS(-1, 2, -1, 5)}}},
      {"a shift, relu and dropout",
       TWO_BY_TWO(BIAS("shift") ACTIVATION("relu") "drop_rate: 0.5") PARAMETER("shift", 2),
       {STATISTICS, {"shift", REALS(0.5, 2)}},
       {{1, 4, REALS(0, 3, 1, NAN)}},
       {{1, 4, REALS(0, 1.25, 0.5, NAN)}}},
      {"an activation that is not fused",
       TWO_BY_TWO(ACTIVATION("square")),
       {STATISTICS},
       {{1, 4, REALS(0, 3, 1, 7)}},
       {{1, 4, REALS(1, 4, 1, 25)}}},
      {"another frame size",
       TWO_BY_TWO(""),
       {STATISTICS},
       {{1, 6, REALS(0, 3, 4, 1, 7, 8), FRAME(3, 1)}},
       {{1, 6, REALS(-1, 2, 3, -1, 5, 6), FRAME(3, 1)}}},
      {"a volume",
       BATCH_NORM("mkldnn_batch_norm", 4, "image_conf { channels: 2 img_size: 1 img_size_z: 2 }",
                  "epsilon: 0"),
       {STATISTICS},
       {{1, 4, REALS(0, 3, 1, 7)}},
       {{1, 4, REALS(-1, 2, -1, 5)}}},
      {"a negative variance",
       BATCH_NORM("batch_norm", 2, IMAGE_CONF(2, 1, 1), "epsilon: 0.25"),
       {{"scale", REALS(1, 1)}, {"mean", REALS(0, 0)}, {"variance", REALS(-5, 0.75)}},
       {{1, 2, REALS(1, 1)}},
       {{1, 2, REALS(2, 1)}}},
      {"cuDNN's least epsilon",
       BATCH_NORM("cudnn_batch_norm", 2, IMAGE_CONF(2, 1, 1), "epsilon: 1e-9"),
       {{"scale", REALS(1, 1)}, {"mean", REALS(0, 0)}, {"variance", REALS(0, 9e-5)}},
       {{1, 2, REALS(1, 1)}},
       {{1, 2, REALS(316.22777, 100)}}},
      {"a batch whose mean dwarfs its spread",
       TWO_BY_TWO(""),
       {STATISTICS},
       {{2, 4, REALS(9999, 10001, 0, 4, 9999, 10001, 4, 0)}},
       {{2, 4, REALS(-2, 2, -3, 3, -2, 2, 3, -3)}},
       .train = true},
      {"an empty batch in training", TWO_BY_TWO(""), .in = {{0, 4}}, .out = {{0, 4}},
       .train = true}};
  CHECK_CASES(cases);
}

static void training_moves_only_its_own_machines_statistics(void) {
  // The batch has means of 3 and 6, and variances of 16 and 1.
  const layer_case training = {
      "training",
      TWO_BY_TWO("moving_average_fraction: 0.75"),
      {{"scale", REALS(1, 1)}, {"mean", REALS(-1, 2)}, {"variance", REALS(0, 5)}},
      {{1, 4, REALS(-1, 7, 5, 7)}},
      {{1, 4, REALS(-1, 1, -1, 1)}},
      .train = true};
  const layer_case moved = {"moved", .in = {{1, 4, REALS(0, 2, 3, 5)}},
                            .out = {{1, 4, REALS(0, 1, 0, 1)}}};
  const layer_case loaded = {"as loaded", .in = {{1, 4, REALS(0, -2, 2, 7)}},
                             .out = {{1, 4, REALS(INFINITY, -INFINITY, 0, 2.236068)}}};
  paddle_gradient_machine machine = make_machine(&training), clone = NULL;
  byte_span config = config_bytes(training.config), weights = joined_weights(&training);
  EXPECT_OK(
      paddle_gradient_machine_create_shared_param(machine, config.data, (int)config.size, &clone));
  CHECK_BATCH(machine, &loaded);
  CHECK_BATCH(machine, &training);
  CHECK_BATCH(machine, &moved);
  CHECK_BATCH(clone, &loaded);
  EXPECT_OK(paddle_gradient_machine_load_parameter_from_buffer(clone, weights.data, weights.size));
  CHECK_BATCH(machine, &loaded);
  EXPECT_OK(paddle_gradient_machine_destroy(clone));
  EXPECT_OK(paddle_gradient_machine_destroy(machine));
}

static void batch_norm_refuses(void) {
  const layer_case cases[] = {
      {"no image_conf", BATCH_NORM("batch_norm", 4, "", ""), BAD_MODEL("image_conf")},
      {"no channels", BATCH_NORM("batch_norm", 4, IMAGE_CONF(0, 1, 2), ""), BAD_MODEL("channels")},
      {"another image size", BATCH_NORM("batch_norm", 4, IMAGE_CONF(2, 3, 5), ""),
       BAD_MODEL("4", "30")},
      {"sizes that overflow",
       BATCH_NORM("batch_norm", 4, IMAGE_CONF(2147483648, 2147483648, 4), ""), BAD_MODEL("limit")},
      {"parameters for other channels", BATCH_NORM("batch_norm", 4, IMAGE_CONF(4, 1, 1), ""),
       BAD_MODEL("scale", "2", "4")},
      {"a negative epsilon", BATCH_NORM("batch_norm", 4, IMAGE_CONF(2, 1, 2), "epsilon: -1"),
       BAD_MODEL("epsilon", "-1")},
      {"a fraction above 1", TWO_BY_TWO("moving_average_fraction: 2"),
       BAD_MODEL("moving_average_fraction", "2")},
      {"another width", TWO_BY_TWO(""), .in = {{1, 6}}, BAD_BATCH("6")},
      {"a frame that does not fill the row", TWO_BY_TWO(""), .in = {{1, 4, FRAME(3, 5)}},
       BAD_BATCH("4", "3 x 5")}};
  CHECK_CASES(cases);
}

#define NORM(type, norm_type, fields)                                          \
  DATA("x", 3)                                                                 \
  LAYER("y", type, 3,                                                          \
        INPUT_WITH("x", WEIGHT("w") "norm_conf { norm_type: '" norm_type       \
                                    "' channels: 3 img_size: 1 " fields " }")) \
  PARAMETER("w", 3)
#define LOCAL_RESPONSE(fields) NORM("norm", "cmrnorm-projection", fields)

static void norm_follows_the_formula(void) {
  const slot in = {1, 3, REALS(1, 2, 3)};
  const layer_case cases[] = {
      {"a power that is no root", LOCAL_RESPONSE("size: 3 scale: 1 pow: 1"), .in = {in},
       .out = {{1, 3, REALS(1.0 / 6, 2.0 / 15, 3.0 / 14), FRAME(1, 1)}}},
      {"the largest window", LOCAL_RESPONSE("size: 4294967295 scale: 0.5 pow: 2"), .in = {in},
       .out = {{1, 3, REALS(1.0 / 64, 2.0 / 64, 3.0 / 64)}}},
      {"MKL-DNN's undivided scale",
       NORM("mkldnn_lrn", "cmrnorm-projection", "size: 2 scale: 2 pow: 1"), .in = {in},
       .out = {{1, 3, REALS(1.0 / 6, 2.0 / 14, 3.0 / 10)}}},
      {"across all channels, at another frame size",
       NORM("norm", "cross-channel-norm", ""),
       {{"w", REALS(3, 6, 9)}},
       {{1, 6, REALS(1, 0, 2, 0, -2, 0), FRAME(1, 2)}},
       {{1, 6, REALS(1, 0, 4, 0, -6, 0)}}}};
  CHECK_CASES(cases);
}

static void norm_refuses(void) {
  const layer_case cases[] = {
      {"rnorm", NORM("norm", "rnorm", "size: 3"), REFUSED_MODEL(kPD_NOT_SUPPORTED, "rnorm")},
      {"no norm_conf", DATA("x", 3) LAYER("y", "norm", 3, INPUT("x")), BAD_MODEL("norm_conf")},
      {"no window", LOCAL_RESPONSE("size: 0"), BAD_MODEL("window")},
      {"a negative scale", LOCAL_RESPONSE("size: 3 scale: -2"), BAD_MODEL("scale", "-2")},
      {"another image size", LOCAL_RESPONSE("size: 3 img_size_y: 2"), BAD_MODEL("3", "6")},
      {"a frame that does not fill the row", LOCAL_RESPONSE("size: 3"), .in = {{1, 3, FRAME(2, 2)}},
       BAD_BATCH("3", "2 x 2")}};
  CHECK_CASES(cases);
}

TEST_SUITE(norm, TEST(batch_norm_follows_the_formula),
           TEST(training_moves_only_its_own_machines_statistics), TEST(batch_norm_refuses),
           TEST(norm_follows_the_formula), TEST(norm_refuses))
