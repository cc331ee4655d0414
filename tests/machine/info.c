// What a machine says of its inputs and outputs.
#include <string.h>

#include "tests/machine/fixture.h"

static void slots_are_described(void) {
  static const struct {
    const char *model;
    bool output;
    uint64_t index;
    paddle_slot_info want;
  } cases[] = {{"layers/fc_basic", false, 0, {"x0", kPD_SLOT_DENSE_OR_SPARSE, 13, 0}},
               {"layers/fc_basic", true, 0, {"__fc_layer_0__", kPD_SLOT_DENSE, 7, 0}},
               {"layers/exconv_3x3", false, 0, {"img0", kPD_SLOT_DENSE, 189, 0}},
               {"layers/embedding_ids", false, 0, {"id0", kPD_SLOT_IDS, 23, 0}},
               {"layers/lstmemory", false, 0, {"x0", kPD_SLOT_DENSE, 20, 1}},
               {"layers/maxid", true, 0, {"__maxid_layer_0__", kPD_SLOT_IDS, 11, 0}},
               {"models/ctr_small", false, 1, {"wide", kPD_SLOT_DENSE_OR_SPARSE, 3000, 0}},
               {"models/sentiment_stacked_lstm", false, 0, {"word", kPD_SLOT_IDS, 500, 1}}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    recording c = recorded(cases[i].model);
    rig r = recorded_rig(&c);
    paddle_slot_info got = {""}, want = cases[i].want;
    CHECK_OK((cases[i].output
                  ? paddle_gradient_machine_get_output_info
                  : paddle_gradient_machine_get_input_info)(r.machine, cases[i].index, &got));
    EXPECT(strcmp(got.name, want.name) == 0 && got.kind == want.kind && got.width == want.width &&
               got.sequence_levels == want.sequence_levels,
           "%s: %s has kind %d, width %zu and %u levels", cases[i].model, got.name, (int)got.kind,
           (size_t)got.width, got.sequence_levels);
    close_rig(&r);
  }
}

static bool fits_input(const slot *s, paddle_slot_info info) {
  uint32_t levels = s->substarts.data ? 2 : s->starts.data != NULL;
  if (levels < info.sequence_levels) return false;
  if (s->ids.data) return info.kind == kPD_SLOT_IDS;
  if (s->cols != info.width && s->frame_width == 0) return false;
  return info.kind == kPD_SLOT_DENSE_OR_SPARSE ||
         info.kind == (s->offsets.data ? kPD_SLOT_SPARSE : kPD_SLOT_DENSE);
}

static void check_description(const recording *c) {
  const recorded_batch *batch = &c->batches[0];
  rig r = recorded_rig(c);
  uint64_t inputs = 0, outputs = 0;
  paddle_slot_info info = {0};
  CHECK_OK(paddle_gradient_machine_get_input_count(r.machine, &inputs));
  CHECK_OK(paddle_gradient_machine_get_output_count(r.machine, &outputs));
  CHECK(inputs == batch->in_count && outputs == batch->out_count);
  for (size_t i = 0; i < inputs && i < batch->in_count; i++) {
    CHECK_OK(paddle_gradient_machine_get_input_info(r.machine, i, &info));
    EXPECT(fits_input(&batch->in[i], info), "%s: input %zu has kind %d, width %zu and %u levels",
           row_name(), i, (int)info.kind, (size_t)info.width, info.sequence_levels);
  }
  for (size_t i = 0; i < outputs && i < batch->out_count; i++) {
    CHECK_OK(paddle_gradient_machine_get_output_info(r.machine, i, &info));
    CHECK(info.kind == kPD_SLOT_IDS ? batch->out[i].ids.data != NULL : has_matrix(&batch->out[i]));
  }
  CHECK_CODE(paddle_gradient_machine_get_input_info(r.machine, inputs, &info), kPD_OUT_OF_RANGE,
             "");
  CHECK_CODE(paddle_gradient_machine_get_output_info(r.machine, POWER_OF_2(32), &info),
             kPD_OUT_OF_RANGE, "4294967296");
  close_rig(&r);
}

static void every_recorded_batch_fits_its_description(void) {
  for_each_recording("layers", check_description);
  for_each_recording("models", check_description);
}

TEST_SUITE(info, TEST(slots_are_described), TEST(every_recorded_batch_fits_its_description))
