// batch_norm and norm.
#include <string.h>

#include "tests/gradients/check.h"
#include "tests/layers/images.h"

#define STATIC(name, size) "parameters { name: '" name "' size: " #size " is_static: true } "
#define BATCH_NORM(type, input, size, image, fields)                         \
  LAYER("y", type, size,                                                     \
        INPUT_WITH(input, WEIGHT("scale") " " image) WEIGHTED(input, "mean") \
            WEIGHTED(input, "variance") " " fields)                          \
  STATIC("mean", 3) STATIC("variance", 3)
#define SHIFTED(type, input, size, image, fields) \
  BATCH_NORM(type, input, size, image, BIAS("b") " " fields) PARAMETER("scale", 3) PARAMETER("b", 3)
// A layer that nothing else reads, so that its gradient starts unwritten.
#define BENT(size) DATA("x", size) LAYER("h", "addto", size, INPUT("x") ACTIVATION("tanh"))

static void batch_norm_cases(void) {
  const gradient_case cases[] = {
      {{"one pixel after an fc",
        DATA("x", 4) LAYER("h", "fc", 3, WEIGHTED("x", "w")) PARAMETER("w", 12)
            SHIFTED("batch_norm", "h", 3, IMAGE_CONF(3, 1, 1), ACTIVATION("tanh")),
        .in = {{7, 4}}}},
      {{"small planes, and a fused relu",
        DATA("x", 18) SHIFTED("batch_norm", "x", 18, IMAGE_CONF(3, 2, 3), ACTIVATION("relu")),
        .in = {{2, 18}}}},
      {{"long planes, a large epsilon and dropout",
        BENT(105) SHIFTED("cudnn_batch_norm", "h", 105, IMAGE_CONF(3, 5, 7),
                          "epsilon: 0.25 drop_rate: 0.3"),
        .in = {{2, 105}}}},
      {{"one image of another size, and no shift",
        DATA("x", 6) BATCH_NORM("batch_norm", "x", 6, IMAGE_CONF(3, 1, 2), "use_global_stats: true")
            PARAMETER("scale", 3),
        .in = {{1, 30, FRAME(2, 5)}}}},
      {{"frozen statistics",
        BENT(18) SHIFTED("batch_norm", "h", 18, IMAGE_CONF(3, 2, 3),
                         "use_global_stats: true moving_average_fraction: 1"),
        .weights = {{"variance", REALS(0.5, 2, 3)}}, .in = {{2, 18}}}},
      {{"volumes, and a static scale",
        DATA("x", 12)
            BATCH_NORM("batch_norm", "x", 12,
                       "image_conf { channels: 3 img_size: 2 img_size_y: 1 img_size_z: 2 }", "")
                STATIC("scale", 3),
        .in = {{3, 12}}}}};
  CHECK_GRADIENTS(cases);
}

#define FITTED                                                                                   \
  DATA("x", 3)                                                                                   \
  DATA("label", 3)                                                                               \
  SHIFTED("batch_norm", "x", 3, IMAGE_CONF(3, 1, 1), "epsilon: 0 moving_average_fraction: 0.75") \
  LAYER("cost", "square_error", 1, INPUT("y") INPUT("label"))
#define START                                                                   \
  {"scale", REALS(1, 1, 1)}, {"b", REALS(0, 0, 0)}, {"mean", REALS(4, 8, 0)}, { \
    "variance", REALS(4, 8, 12)                                                 \
  }

static void expect_values(const char *name, reals got, reals want) {
  const char *fault = slot_mismatch(&(slot){1, got.count, got}, &(slot){1, want.count, want},
                                    (tolerance){1e-6, 1e-6});
  EXPECT(!fault, "%s: %s", name, fault ? fault : "");
}

static void only_a_sound_training_batch_moves_the_statistics(void) {
  const double huge = sizeof(paddle_real) == sizeof(float) ? 1e30 : 1e200;
  const slot sound = {2, 3, REALS(1, 2, -4, 3, 6, 4)}, labels = {2, 3};
  const struct {
    layer_case model;
    bool moves;
  } cases[] = {{{"training", FITTED, {START}, .in = {sound, labels}, .train = true}, true},
               {{"testing", FITTED, {START}, .in = {sound, labels}}},
               {{"a NaN value",
                 FITTED,
                 {START},
                 .in = {{2, 3, REALS(1, 2, -4, 3, NAN, 4)}, labels},
                 .train = true,
                 .batch_error = kPD_OUT_OF_RANGE}},
               {{"a NaN label, which fails after the move",
                 FITTED,
                 {START},
                 .in = {sound, {2, 3, REALS(0, 0, NAN, 0, 0, 0)}},
                 .train = true,
                 .batch_error = kPD_OUT_OF_RANGE}},
               {{"a variance that overflows under a finite cost",
                 FITTED,
                 {START},
                 .in = {{2, 3, REALS(1, 2, -huge, 3, 6, huge)}, labels},
                 .train = true}}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const layer_case *c = &cases[i].model;
    paddle_gradient_machine machine = make_training_machine(c, test_use_gpu());
    paddle_arguments args = make_inputs(c, false);
    EXPECT(paddle_gradient_machine_forward(machine, args, args, c->train) == c->batch_error,
           "%s: the code", c->name);
    expect_values(c->name, parameter_values(machine, "mean"),
                  cases[i].moves ? (reals)REALS(3.5, 7, 0) : c->weights[2].values);
    expect_values(c->name, parameter_values(machine, "variance"),
                  cases[i].moves ? (reals)REALS(3.25, 7, 13) : c->weights[3].values);
    paddle_arguments_destroy(args);
    paddle_gradient_machine_destroy(machine);
  }
}

static void a_large_mean_costs_the_gradient_no_digits(void) {
  // The normalised values z are -1 and 1, and each adds 2 * (z - label) * z.
  const layer_case c = {"far from 0",
                        FITTED,
                        {START},
                        .in = {{4, 3, REALS(99999, 1, 1, 100001, 3, 3, 99999, 1, 1, 100001, 3, 3)},
                               {4, 3, REALS(0.1, 0.1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)}}};
  paddle_gradient_machine machine = make_training_machine(&c, test_use_gpu());
  paddle_arguments args = make_inputs(&c, false);
  EXPECT_OK(paddle_gradient_machine_forward_backward(machine, args, args, NULL, NULL));
  expect_values(c.name, parameter_gradient(machine, "scale"), (reals)REALS(8.2, 8.2, 8));
  paddle_arguments_destroy(args);
  paddle_gradient_machine_destroy(machine);
}

#define NORM(type, input, size, weight, fields) \
  LAYER("y", type, size, INPUT_WITH(input, weight "norm_conf { " fields " }"))
#define FIVE_PLANES "channels: 5 img_size_y: 2 img_size: 3 "
#define LOCAL "norm_type: 'cmrnorm-projection' "
#define ACROSS "norm_type: 'cross-channel-norm' "

static void norm_cases(void) {
  const gradient_case cases[] = {
      {{"an odd window",
        DATA("x", 30) NORM("norm", "x", 30, "", LOCAL FIVE_PLANES "size: 3 scale: 0.7 pow: 0.75"),
        .in = {{3, 30}}}},
      {{"an even window",
        BENT(30) NORM("mkldnn_lrn", "h", 30, "", LOCAL FIVE_PLANES "size: 4 scale: 3 pow: 1.25"),
        .in = {{2, 30}}}},
      {{"a window that just misses one end",
        DATA("x", 30) NORM("norm", "x", 30, "", LOCAL FIVE_PLANES "size: 8 scale: 1 pow: 0.5"),
        .in = {{2, 20, FRAME(4, 1)}}}},
      {{"the largest window",
        DATA("x", 30)
            NORM("norm", "x", 30, "", LOCAL FIVE_PLANES "size: 4294967295 scale: 1 pow: 1"),
        .in = {{2, 30}}}},
      {{"across channels, with a weight of 0",
        DATA("x", 30) NORM("norm", "x", 30, WEIGHT("w"), ACROSS FIVE_PLANES) PARAMETER("w", 5),
        {{"w", REALS(2, 0, -1, 0.5, 3)}},
        .in = {{3, 30}}}},
      {{"across channels, with static weights",
        BENT(30) NORM("norm", "h", 30, WEIGHT("w"), ACROSS FIVE_PLANES) STATIC("w", 5),
        .in = {{2, 30}}}}};
  CHECK_GRADIENTS(cases);
}

static void a_large_batch_goes_back_in_parts(void) {
  // Three images make a part of two and a part of one. All are equal.
  enum { WIDTH = 90000 };
  double *values = pool_alloc(3, WIDTH * sizeof *values);
  reals image = seeded(WIDTH, 1);
  for (size_t i = 0; i < 3; i++) memcpy(values + i * WIDTH, image.data, WIDTH * sizeof *values);
  const layer_case c = {
      "in parts",
      DATA("x", 90000)
          NORM("norm", "x", 90000, "", LOCAL "channels: 4 img_size: 150 size: 3 scale: 1 pow: 0.75")
              DATA("label", 90000) LAYER("cost", "square_error", 1, INPUT("y") INPUT("label")),
      .in = {{3, WIDTH, {values, (size_t)3 * WIDTH}},
             {3, WIDTH, {pool_alloc(3, WIDTH * sizeof *values), (size_t)3 * WIDTH}}}};
  reals gradient = input_gradient_of(&c, 0);
  if (!EXPECT(gradient.count == (size_t)3 * WIDTH && gradient.data[0] != 0, "no gradient")) return;
  for (size_t i = 1; i < 3; i++) {
    expect_values(c.name, (reals){gradient.data + i * WIDTH, WIDTH}, (reals){gradient.data, WIDTH});
  }
}

TEST_SUITE(norm, TEST(batch_norm_cases), TEST(only_a_sound_training_batch_moves_the_statistics),
           TEST(a_large_mean_costs_the_gradient_no_digits), TEST(norm_cases),
           TEST(a_large_batch_goes_back_in_parts))
