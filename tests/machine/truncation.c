// Every cut of a model's files, through the public calls.
#include <string.h>

#include "tests/machine/fixture.h"

// In memory of exactly that size, so that a sanitizer sees a read past the cut.
static byte_span cut(byte_span whole, size_t size) {
  return (byte_span){memcpy(pool_alloc(size, 1), whole.data, size), size};
}

static void every_cut_of_a_merged_model_is_refused(void) {
  byte_span whole = merged_model(config_bytes(SMALL_CONFIG), joined_weights(&small_case));
  enter_scratch_folder();
  for (size_t size = 0; size <= whole.size; size++) {
    name_row("%zu of %zu bytes", size, whole.size);
    byte_span part = cut(whole, size);
    save_bytes("model", part);
    paddle_error want = size < whole.size ? kPD_PROTOBUF_ERROR : kPD_NO_ERROR;
    paddle_gradient_machine made[3] = {NULL};
    CHECK_CODE(
        paddle_gradient_machine_create_for_inference_with_parameters(&made[0], part.data, size),
        want, "");
    CHECK_CODE(create_from(&made[1], part), want, "");
    CHECK_CODE(paddle_gradient_machine_create_from_file(&made[2], "model", false), want, "model");
    for (size_t i = 0; i < COUNT_OF(made); i++) CHECK_OK(paddle_gradient_machine_destroy(made[i]));
  }
  leave_scratch_folder();
}

static void every_cut_of_the_weights_is_refused(void) {
  rig r = small_rig();
  layer_case other = {.config = SMALL_CONFIG};
  byte_span joined = joined_weights(&other);
  for (size_t size = 0; size < joined.size; size++) {
    name_row("%zu of %zu joined bytes", size, joined.size);
    CHECK_CODE(
        paddle_gradient_machine_load_parameter_from_buffer(r.machine, cut(joined, size).data, size),
        kPD_PROTOBUF_ERROR, "");
  }
  enter_scratch_folder();
  write_file("b", parameter_record(0, 4, 3, 3));
  for (file_bytes *file = parameter_record(0, 4, 6, 6); file->size-- > 0;) {
    name_row("a file of %zu bytes", file->size);
    write_file("w", file);
    CHECK_CODE(paddle_gradient_machine_load_parameter_from_disk(r.machine, "."), kPD_PROTOBUF_ERROR,
               "\"w\"");
  }
  leave_scratch_folder();
  CHECK_BATCH(r.machine, &small_case);
  close_rig(&r);
}

// Protobuf has no end mark, so a cut between two fields can leave a whole model.
static void a_cut_config_is_refused_or_whole(void) {
  static const char *const names[] = {"layers/fc_basic", "layers/group_rnn",
                                      "layers/generate_greedy"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    recording c = recorded(names[i]);
    for (size_t size = 0; size <= c.model.size; size++) {
      name_row("%zu bytes of %s", size, names[i]);
      const void *mark = pool_mark();
      paddle_gradient_machine machine = NULL;
      paddle_error error = create_from(&machine, cut(c.model, size));
      if (error) {
        EXPECT(error == kPD_PROTOBUF_ERROR && size < c.model.size, "%s: %d, %s", row_name(),
               (int)error, paddle_last_error());
      } else {
        CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(machine, c.params));
        CHECK_RECORDED(machine, &c);
        CHECK_OK(paddle_gradient_machine_destroy(machine));
      }
      pool_release(mark);
    }
  }
}

TEST_SUITE(truncation, TEST(every_cut_of_a_merged_model_is_refused),
           TEST(every_cut_of_the_weights_is_refused), TEST(a_cut_config_is_refused_or_whole))
