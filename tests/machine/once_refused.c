// Models that the original's CPU library died on.
#include <string.h>

#include "tests/machine/fixture.h"

// The case, with the first `from` in its config's text replaced.
static recording edited(const char *name, const char *from, const char *to) {
  recording c = recorded(pool_printf("layers/%s", name));
  const char *text = (const char *)pool_read(pool_printf("%s/model.txt", c.folder)).data;
  const char *at = text ? strstr(text, from) : NULL;
  CHECK(at != NULL);
  if (at)
    c.model = config_bytes(pool_printf("%.*s%s%s", (int)(at - text), text, to, at + strlen(from)));
  return c;
}

static void configs_written_for_a_gpu_run(void) {
  static const struct {
    const char *name, *model, *from, *to;
  } cases[] = {
      {"model_cudnn_conv", "exconv_3x3", "\"exconv\"", "'cudnn_conv'"},
      {"model_cudnn_batch_norm", "batch_norm_image", "\"batch_norm\"", "'cudnn_batch_norm'"},
      {"model_cudnn_pool", "pool_max_2x2", "max-projection", "cudnn-max-pool"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].name);
    recording c = edited(cases[i].model, cases[i].from, cases[i].to);
    rig r = recorded_rig(&c);
    CHECK_RECORDED(r.machine, &c);
    close_rig(&r);
  }
}

#define CELL(type, width, fields) \
  DATA("x", width)                \
  LAYER("y", type, 2, WEIGHTED("x", "w") "active_gate_type: 'sigmoid' " fields)

static void cells_without_a_bias(void) {
  layer_case gru = {"model_gru_no_bias",
                    CELL("gated_recurrent", 6, BIAS("b")) PARAMETER("w", 12) PARAMETER("b", 6),
                    .weights = {{"b", REALS(0, 0, 0, 0, 0, 0)}},
                    .in = {{3, 6, .starts = INTS(0, 3)}}};
  const slot *with_zeros = run_case(&gru);
  if (with_zeros) gru.out[0] = *with_zeros;
  gru.config = CELL("gated_recurrent", 6, "") PARAMETER("w", 12);
  CHECK_CASE(&gru);

  const layer_case lstm = {"model_lstm_no_bias", CELL("lstmemory", 8, "") PARAMETER("w", 16),
                           REFUSED_MODEL(kPD_PROTOBUF_ERROR, "lstmemory", "bias")};
  CHECK_CASE(&lstm);
}

static void image_layers_run(void) {
  const layer_case cases[] = {
      {"model_conv_projection",
       DATA("x", 4)
           LAYER("y", "mixed", 4,
                 INPUT_WITH("x", WEIGHT("w") "proj_conf { type: 'conv' input_size: 4 output_size: "
                                             "4 num_filters: 1 conv_conf {"
                                             " filter_size: 1 filter_size_y: 1 channels: 1 stride: "
                                             "1 stride_y: 1 groups: 1"
                                             " filter_channels: 1 output_x: 2 img_size: 2 } }"))
               PARAMETER("w", 1),
       .weights = {{"w", REALS(3)}}, .in = {{1, 4, REALS(1, 2, 3, 4)}},
       .out = {{1, 4, REALS(3, 6, 9, 12)}}},
      {"model_crop_one_input",
       DATA("x", 4)
           LAYER("y", "crop", 2,
                 INPUT_WITH("x", "image_conf { channels: 1 img_size: 2 }") "axis: 2 offset: [1, 0] "
                                                                           "shape: [1, 1, 1, 2]"),
       .in = {{1, 4, REALS(1, 2, 3, 4)}}, .out = {{1, 2, REALS(3, 4)}}},
      {"model_spp_odd",
       DATA("x", 35)
           LAYER("y", "spp", 5,
                 INPUT_WITH("x",
                            "spp_conf { image_conf { channels: 1 img_size: 5 img_size_y: 7 }"
                            " pool_type: 'max-projection' pyramid_height: 2 }")),
       .in = {{1, 35, seeded_in(35, 0, 2, 2)}}, .out = {{1, 5, REALS(2, 2, 2, 2, 2)}}},
      {"model_pool3d",
       DATA("x", 8) LAYER(
           "y", "pool3d",
           1,
           INPUT_WITH(
               "x",
               "pool_conf { pool_type: 'max-projection' channels: 1 size_x: 2 size_y: 2 size_z: 2"
               " stride: 2 stride_y: 2 stride_z: 2 img_size: 2 img_size_y: 2 img_size_z: 2"
               " output_x: 1 output_y: 1 output_z: 1 padding: 0 padding_y: 0 padding_z: 0 }")),
       .in = {{1, 8, REALS(1, 2, 3, 4, 5, 9, 7, 8)}}, .out = {{1, 1, REALS(9)}}}};
  CHECK_CASES(cases);
}

TEST_SUITE(once_refused, TEST(configs_written_for_a_gpu_run), TEST(cells_without_a_bias),
           TEST(image_layers_run))
