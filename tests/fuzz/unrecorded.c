// Models for the target `fields` with what no recorded case has. Their values are repeated to fill
// each input.
#include "tests/fuzz/unrecorded.h"

#include "tests/layers/term_config.h"

#define ROWS(count) (count), 0, REALS(0.25, 0.5, 0.125, 0.75, 0.375)
#define SPARSE_ROWS 2, 5, .offsets = INTS(0, 2, 4), .columns = INTS(3, 1, 0, 3)
#define TWO_IDS .ids = INTS(2, 0)

#define COST(type, size, ...) \
  DATA("x", size)             \
  DATA("l", size) DATA("v", 1) LAYER("y", type, 1, INPUT("x") INPUT("l") __VA_ARGS__)

#define NCE(fields)                                                            \
  DATA("x", 2)                                                                 \
  DATA("l", 5)                                                                 \
  DATA("v", 1)                                                                 \
  LAYER("y", "nce", 1,                                                         \
        WEIGHTED("x", "w") INPUT("l") INPUT("v") BIAS("b")                     \
            ACTIVATION("sigmoid") "num_classes: 5 num_neg_samples: 3 " fields) \
  PARAMETER("w", 10) PARAMETER("b", 5)

#define SELECTIVE(...)                                                                  \
  DATA("x", 2)                                                                          \
  DATA("mask", 5)                                                                       \
  LAYER("y", "selective_fc", 5, WEIGHTED("x", "w") INPUT("mask") BIAS("b") __VA_ARGS__) \
  PARAMETER("w", 10) PARAMETER("b", 5)

// Between 2 channels of 3 x 3 and 2 channels of 2 x 2.
#define FILTERS                                                                         \
  "num_filters: 2 conv_conf { channels: 2 groups: 1 filter_channels: 2 filter_size: 2 " \
  "filter_size_y: 2 stride: 1 stride_y: 1 img_size: 3 img_size_y: 3 output_x: 2 output_y: 2 } "
#define WINDOWS(type, fields)                                \
  "pool_conf { pool_type: '" type                            \
  "' channels: 2 size_x: 2 size_y: 2 stride: 1 stride_y: 1 " \
  "img_size: 3 img_size_y: 3 output_x: 2 output_y: 2 padding: 0 padding_y: 0 " fields " } "
#define CONV_OPERATOR(type, in, out)                                       \
  DATA("x", in)                                                            \
  DATA("f", 16)                                                            \
  LAYER("y", "mixed", out,                                                 \
        INPUT("x") INPUT("f") "operator_confs { type: '" type              \
                              "' input_indices: [0, 1] input_sizes: [" #in \
                              ", 16] output_size: " #out " " FILTERS "}")
#define POOL_3D(type)     \
  DATA("x", 36)           \
  LAYER("y", "pool3d", 8, \
        INPUT_WITH("x", WINDOWS(type, "img_size_z: 2 size_z: 2 stride_z: 1 padding_z: 0")))

const unrecorded_case unrecorded_cases[] = {
    {"selfnorm",
     COST("multi_class_cross_entropy_with_selfnorm", 3, INPUT("v")),
     3,
     {{ROWS(2)}, {TWO_IDS}, {ROWS(2)}}},
    {"soft_binary", COST("soft_binary_class_cross_entropy", 3, ""), 1, {{ROWS(2)}}},
    {"lambda",
     COST("lambda_cost", 1, "NDCG_num: 2 max_sort_size: 3"),
     1,
     {{ROWS(7), .starts = INTS(0, 4, 7)}}},
    {"warp_ctc",
     COST("warp_ctc", 3, "blank: 1 norm_by_times: true"),
     2,
     {{ROWS(7), .starts = INTS(0, 4, 7)}, {.ids = INTS(2, 2, 0), .starts = INTS(0, 2, 3)}}},
    {"nce", NCE(""), 2, {{ROWS(2)}, {TWO_IDS}}},
    {"nce_uneven",
     NCE("neg_sampling_dist: [0.1, 0.4, 0.2, 0.3, 0]"),
     2,
     {{ROWS(2)}, {SPARSE_ROWS}}},
    {"selective_packed", SELECTIVE(ACTIVATION("softmax")), 2, {{ROWS(2)}, {SPARSE_ROWS}}},
    {"selective_sparse",
     SELECTIVE("selective_fc_pass_generation: true") LAYER("z", "fc", 1, WEIGHTED("y", "b")),
     2,
     {{ROWS(2)}, {SPARSE_ROWS}}},
    {"conv_projection",
     MIXED(18, 8, TERM_W("conv", 18, 8, FILTERS)) PARAMETER("w", 16),
     1,
     {{ROWS(2)}}},
    {"convt_projection",
     MIXED(8, 18, TERM_W("convt", 8, 18, FILTERS)) PARAMETER("w", 16),
     1,
     {{ROWS(2)}}},
    {"conv_operator", CONV_OPERATOR("conv", 18, 8), 1, {{ROWS(2)}}},
    {"convt_operator", CONV_OPERATOR("convt", 8, 18), 1, {{ROWS(2)}}},
    {"pool_projection",
     MIXED(18, 8, TERM("pool", 18, 8, WINDOWS("max-projection", ""))),
     1,
     {{ROWS(2)}}},
    {"pool3d_max", POOL_3D("max"), 1, {{ROWS(2)}}},
    {"pool3d_avg", POOL_3D("avg"), 1, {{ROWS(2)}}},
    {"multibox_loss",
     DATA("priors", 16) DATA("boxes", 6) DATA("offsets", 8) DATA("scores", 4)
         LAYER("y", "multibox_loss", 1,
               INPUT_WITH("priors",
                          "multibox_loss_conf { num_classes: 2 input_num: 1 height: 1 width: 1 "
                          "overlap_threshold: 0.5 neg_overlap: 0.5 neg_pos_ratio: 3 }")
                   INPUT("boxes") INPUT("offsets") INPUT("scores")),
     4,
     {{1, 16, REALS(0, 0, 0.5, 1, 0.5, 1, 2, 1, 0, 0, 0.25, 1, 1, 1, 1, 1)},
      {1, 6, REALS(1, 0.375, 0, 0.875, 1, 0), .starts = INTS(0, 1)},
      {ROWS(1)},
      {ROWS(1)}}},
    {NULL}};
