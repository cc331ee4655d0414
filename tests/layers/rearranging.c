// The layers that only move an image's values: pad, crop, rotate, switch_order and blockexpand.
#include "tests/layers/images.h"

#define ONE_TO_SIX REALS(1, 2, 3, 4, 5, 6)
#define ONE_TO_TWELVE REALS(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12)

#define PAD(size, fields) \
  DATA("x", 2)            \
  LAYER("y", "pad", size, INPUT_WITH("x", "pad_conf { " IMAGE_CONF(1, 1, 2) fields " }"))
#define MARGINS "pad_c: 1 pad_c: 0 pad_h: 0 pad_h: 0 pad_w: 0 "

static void pad_cases(void) {
  const layer_case cases[] = {
      {"another frame size", PAD(6, MARGINS "pad_w: 1"), .in = {{1, 2, REALS(1, 2), FRAME(2, 1)}},
       .out = {{1, 8, REALS(0, 0, 0, 0, 1, 0, 2, 0)}}},
      {"one margin", PAD(6, MARGINS), BAD_MODEL("pad_w", "1", "2")},
      {"another size", PAD(7, MARGINS "pad_w: 1"), BAD_MODEL("7", "6")},
      {"a margin of -1", PAD(2, MARGINS "pad_w: 4294967295"), BAD_MODEL("limit")},
      {"a frame that does not fill the row", PAD(6, MARGINS "pad_w: 1"),
       .in = {{1, 2, FRAME(2, 2)}}, BAD_BATCH("2 x 2")}};
  CHECK_CASES(cases);
}

#define CROP(size, fields) \
  DATA("x", 12) LAYER("y", "crop", size, INPUT_WITH("x", IMAGE_CONF(2, 2, 3)) " " fields)
#define SHAPE(n, c, h, w) " shape: " #n " shape: " #c " shape: " #h " shape: " #w " "
#define CROP_LIKE(fields) \
  DATA("x", 12)           \
  DATA("like", 2)         \
  LAYER("y", "crop", 2, INPUT_WITH("x", IMAGE_CONF(2, 2, 3)) INPUT("like") " " fields)

static void crop_cases(void) {
  const slot x = {1, 12, ONE_TO_TWELVE};
  const layer_case cases[] = {
      {"a shape, and one offset for all", CROP(4, "offset: 1" SHAPE(0, 2, 1, 2)), .in = {x},
       .out = {{1, 4, REALS(5, 6, 11, 12), FRAME(1, 2)}}},
      {"channels too", CROP(4, "axis: 1 offset: 1 offset: 0 offset: 1" SHAPE(0, 1, 2, 2)),
       .in = {x}, .out = {{1, 4, REALS(8, 9, 11, 12)}}},
      {"columns alone", CROP(4, "axis: 3 offset: 2" SHAPE(0, 2, 2, 1)), .in = {x},
       .out = {{1, 4, REALS(3, 6, 9, 12)}}},
      {"images too", CROP(2, "axis: 0 offset: 1 offset: 0 offset: 0 offset: 0" SHAPE(1, 2, 1, 1)),
       .in = {{2, 6, ONE_TO_TWELVE, FRAME(1, 3)}}, .out = {{1, 2, REALS(7, 10)}}},
      {"a reference with other channels", CROP_LIKE("offset: 0 offset: 2"),
       .in = {x, {1, 2, FRAME(2, 1)}}, .out = {{1, 4, REALS(3, 6, 9, 12), FRAME(2, 1)}}},
      {"no shape", CROP(4, "offset: 1"), BAD_MODEL("shape", "0", "4")},
      {"an empty shape", CROP(4, "offset: 1" SHAPE(0, 2, 0, 2)), BAD_MODEL("shape", "0")},
      {"no offset", CROP(4, SHAPE(0, 2, 1, 2)), BAD_MODEL("0 offsets", "2 axes")},
      {"a negative axis", CROP(4, "axis: -1 offset: 0" SHAPE(0, 2, 1, 2)), BAD_MODEL("axis", "-1")},
      {"a shape past the edge", CROP(4, "offset: 4294967295" SHAPE(0, 2, 1, 2)),
       BAD_MODEL("4294967295", "2")},
      {"more images than the batch", CROP(12, "axis: 0 offset: 0" SHAPE(3, 2, 2, 3)), .in = {x},
       BAD_BATCH("3 images", "1")},
      {"a reference past the edge", CROP_LIKE("offset: 1"), .in = {x, {1, 2, FRAME(2, 1)}},
       BAD_BATCH("2 rows", "offset 1")},
      {"a reference of unknown size", CROP_LIKE("offset: 1"), .in = {x, {1, 2}},
       BAD_BATCH("input 1", "frame size")}};
  CHECK_CASES(cases);
}

#define ROTATE(fields) DATA("x", 6) LAYER("y", "rotate", 6, INPUT("x") " " fields)

static void rotate_cases(void) {
  const layer_case cases[] = {
      {"clockwise", ROTATE("height: 2 width: 3"), .in = {{1, 6, ONE_TO_SIX}},
       .out = {{1, 6, REALS(4, 1, 5, 2, 6, 3)}}},
      {"no plane", ROTATE(""), BAD_MODEL("0 x 0")},
      {"part of a plane", ROTATE("height: 2 width: 2"), BAD_MODEL("6", "2 x 2")},
      {"a plane that overflows", ROTATE("height: 9223372036854775811 width: 2"),
       BAD_MODEL("planes")},
      {"another width", ROTATE("height: 2 width: 3"), .in = {{1, 12}}, BAD_BATCH("12", "6")}};
  CHECK_CASES(cases);
}

#define SWITCH_ORDER(fields) DATA("x", 6) LAYER("y", "switch_order", 6, INPUT("x") " " fields)
#define RESHAPE(axes) "reshape_conf { " axes " }"

static void switch_order_cases(void) {
  const slot x = {1, 6, ONE_TO_SIX, FRAME(3, 1)};
  const layer_case cases[] = {
      {"no reshape, and an activation", SWITCH_ORDER(ACTIVATION("square")), .in = {x},
       .out = {{1, 6, REALS(1, 16, 4, 25, 9, 36)}}},
      {"rows of the image",
       SWITCH_ORDER(RESHAPE("height_axis: 0 height_axis: 1 width_axis: 2 width_axis: 3")),
       .in = {x}, .out = {{3, 2, REALS(1, 4, 2, 5, 3, 6), FRAME(3, 2)}}},
      {"after a layer that drops the frame size",
       FRAMED_DATA("x", 6, 3, 1) LAYER("a", "addto", 6, INPUT("x") "height: 3 width: 1")
           LAYER("y", "switch_order", 6, INPUT("a")),
       .in = {x}, .out = {{1, 6, REALS(1, 4, 2, 5, 3, 6)}}},
      {"a fifth axis", SWITCH_ORDER(RESHAPE("height_axis: 4")), BAD_MODEL("axis 4")},
      {"an axis twice", SWITCH_ORDER(RESHAPE("height_axis: 1 width_axis: 1")), BAD_MODEL("axis 1")},
      {"an axis left out", SWITCH_ORDER(RESHAPE("height_axis: 0 width_axis: 3")), .in = {x},
       BAD_BATCH("1 x 2", "6")},
      {"no frame size", SWITCH_ORDER(""), .in = {{1, 6}}, BAD_BATCH("frame size")}};
  CHECK_CASES(cases);
}

#define BLOCKS(size, fields)      \
  DATA("x", 6)                    \
  LAYER("y", "blockexpand", size, \
        INPUT_WITH("x", "block_expand_conf { channels: 1 stride_y: 1 " fields " }"))

static void blockexpand_cases(void) {
  const slot x = {1, 6, ONE_TO_SIX, FRAME(2, 3)};
  const layer_case cases[] = {
      {"the config's size, and a last window that overhangs",
       BLOCKS(4, "block_y: 2 block_x: 2 stride_x: 2 img_size_y: 2 img_size_x: 3"),
       .in = {{2, 6, ONE_TO_TWELVE}},
       .out = {{4, 4, REALS(1, 2, 4, 5, 3, 0, 6, 0, 7, 8, 10, 11, 9, 0, 12, 0),
                .starts = INTS(0, 2, 4)}}},
      {"a block wider than the image", BLOCKS(5, "block_y: 1 block_x: 5 stride_x: 1"), .in = {x},
       .out = {{2, 5, REALS(1, 2, 3, 0, 0, 4, 5, 6, 0, 0), .starts = INTS(0, 2)}}},
      {"a stride of 0", BLOCKS(1, "block_y: 1 block_x: 1"), BAD_MODEL("stride", "0")},
      {"another size", BLOCKS(5, "block_y: 2 block_x: 2 stride_x: 1"), BAD_MODEL("5", "4")},
      {"no frame size", BLOCKS(1, "block_y: 1 block_x: 1 stride_x: 1"), .in = {{1, 6}},
       BAD_BATCH("frame size")},
      {"too many windows", BLOCKS(1, "block_y: 1 block_x: 1 stride_x: 1 padding_x: 2000000000"),
       .in = {x}, BAD_BATCH("limit")}};
  CHECK_CASES(cases);
}

TEST_SUITE(rearranging, TEST(pad_cases), TEST(crop_cases), TEST(rotate_cases),
           TEST(switch_order_cases), TEST(blockexpand_cases))
