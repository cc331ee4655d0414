// Making machines from buffers and files, and the handles that calls are given.
#include <string.h>

#include "tests/handles/fresh_process.h"
#include "tests/machine/fixture.h"

static byte_span file_of(const char *name) { return pool_read(golden_path(name)); }
static byte_span first_bytes(byte_span bytes, size_t size) { return (byte_span){bytes.data, size}; }

static paddle_error from_config(paddle_gradient_machine *machine, byte_span bytes) {
  return paddle_gradient_machine_create_for_inference(machine, bytes.data, (int)bytes.size);
}

static paddle_error from_merged(paddle_gradient_machine *machine, byte_span bytes) {
  return paddle_gradient_machine_create_for_inference_with_parameters(machine, bytes.data,
                                                                      bytes.size);
}

static void bad_bytes_make_no_machine(void) {
  byte_span config = file_of("models/ctr_small/model.pb");
  byte_span merged = file_of("models/ctr_small/model.merged");
  const struct {
    const char *name;
    paddle_error (*create)(paddle_gradient_machine *machine, byte_span bytes);
    byte_span bytes;
    paddle_error want;
    const char *cause;
  } cases[] = {
      {"gm_create_null_config", from_config, {0}, kPD_NULLPTR, ""},
      {"gm_create_empty", from_config, first_bytes(config, 0), kPD_PROTOBUF_ERROR, "empty"},
      {"gm_create_text", from_config, file_of("models/ctr_small/model.txt"), kPD_PROTOBUF_ERROR,
       "text"},
      {"gm_create_truncated", from_config, first_bytes(config, config.size - 1), kPD_PROTOBUF_ERROR,
       ""},
      {"a negative size", from_config, first_bytes(config, SIZE_MAX), kPD_PROTOBUF_ERROR, ""},
      {"gm_merged_null", from_merged, {0}, kPD_NULLPTR, ""},
      {"gm_merged_empty", from_merged, first_bytes(merged, 0), kPD_PROTOBUF_ERROR, "empty"},
      {"gm_merged_plain_config", from_merged, config, kPD_PROTOBUF_ERROR, "config"},
      {"gm_merged_cut_config", from_merged, first_bytes(merged, 100), kPD_PROTOBUF_ERROR, ""},
      {"gm_merged_cut_weights", from_merged, first_bytes(merged, merged.size - 2),
       kPD_PROTOBUF_ERROR, "___fc_layer_4__"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].name);
    paddle_gradient_machine machine = &config;
    CHECK_CODE(cases[i].create(&machine, cases[i].bytes), cases[i].want, cases[i].cause);
    CHECK(machine == &config);
  }
  name_row("gm_create_null_out");
  CHECK_CODE(from_config(NULL, config), kPD_NULLPTR, "");
  CHECK_CODE(from_merged(NULL, merged), kPD_NULLPTR, "");
}

static void check_and_destroy(paddle_gradient_machine machine, const recording *c) {
  CHECK_RECORDED(machine, c);
  CHECK_OK(paddle_gradient_machine_destroy(machine));
}

static void each_container_gives_the_same_machine(void) {
  recording c = recorded("models/text_cnn_trainer_config");
  paddle_gradient_machine machine = NULL;
  name_row("gm_create_trainer_config");
  CHECK_OK(from_config(&machine, file_of("models/text_cnn_trainer_config/trainer_config.pb")));
  CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(machine, c.params));
  check_and_destroy(machine, &c);

  name_row("gm_merged_trailing");
  byte_span longer = {pool_alloc(c.merged.size + 9, 1), c.merged.size + 9};
  memcpy(longer.data, c.merged.data, c.merged.size);
  CHECK_OK(from_merged(&machine, longer));
  // Programs free the buffer at once.
  memset(longer.data, 0xff, longer.size);
  check_and_destroy(machine, &c);

  name_row("a buffer at an odd address");
  memcpy(longer.data + 1, c.merged.data, c.merged.size);
  CHECK_OK(create_from(&machine, (byte_span){longer.data + 1, c.merged.size}));
  check_and_destroy(machine, &c);

  enter_scratch_folder();
  static file_bytes bytes;
  append_bytes(&bytes, c.merged.data, c.merged.size);
  for (int gzipped = 0; gzipped <= 1; gzipped++) {
    name_row("a file, gzipped: %d", gzipped);
    if (gzipped) gzip_in_place(&bytes, 6);
    write_file("my model", &bytes);
    CHECK_OK(paddle_gradient_machine_create_from_file(&machine, "my model", test_use_gpu()));
    check_and_destroy(machine, &c);
    CHECK_OK(from_merged(&machine, (byte_span){(void *)bytes.data, bytes.size}));
    check_and_destroy(machine, &c);
  }
  CHECK_CODE(paddle_gradient_machine_create_from_file(&machine, "absent", false),
             kPD_UNDEFINED_ERROR, "absent");
  CHECK_CODE(paddle_gradient_machine_create_from_file(&machine, NULL, false), kPD_NULLPTR, "");
  leave_scratch_folder();
}

static void a_machine_needs_no_init(void) {
  if (!in_fresh_process("no_init_machine", NULL)) return;
  recording c = recorded("layers/fc_basic");
  paddle_gradient_machine machine = NULL;
  CHECK_OK(from_config(&machine, c.model));
  memset(c.model.data, 0xff, c.model.size);
  CHECK_OK(paddle_gradient_machine_load_parameter_from_disk(machine, c.params));
  check_and_destroy(machine, &c);
}

static void check_no_machine(void *handle, const rig *r) {
  byte_span config = config_bytes(SMALL_CONFIG);
  paddle_gradient_machine made = NULL;
  uint64_t count = 0;
  paddle_slot_info info;
  paddle_weights_state state;
#define REFUSED(name, ...) CHECK_CODE(paddle_gradient_machine_##name(__VA_ARGS__), kPD_NULLPTR, "")
  REFUSED(load_parameter_from_disk, handle, ".");  // gm_load_null_machine
  REFUSED(load_parameter_from_buffer, handle, config.data, config.size);
  REFUSED(randomize_param, handle);                // gm_randomize_null
  REFUSED(forward, handle, r->in, r->out, false);  // gm_forward_null_machine
  REFUSED(get_layer_output, handle, "y", r->out);
  REFUSED(release_layer_output, handle);  // gm_release_null
  REFUSED(create_shared_param, handle, config.data, (int)config.size,
          &made);  // gm_shared_null_origin
  REFUSED(clone, &made, handle);
  REFUSED(get_input_count, handle, &count);
  REFUSED(get_output_count, handle, &count);
  REFUSED(get_input_info, handle, 0, &info);
  REFUSED(get_output_info, handle, 0, &info);
  REFUSED(get_weights_state, handle, &state);
  if (handle) REFUSED(destroy, handle);
  CHECK(!made);
}

static void bad_handles_are_refused(void) {
  rig r = small_rig();
  void *address[4] = {r.machine};
  void *handles[] = {NULL, r.in, (void *)address};
  for (size_t i = 0; i < COUNT_OF(handles); i++) {
    name_row("handle %zu", i);
    check_no_machine(handles[i], &r);
  }
  name_row("null arguments");
  CHECK_OK(paddle_gradient_machine_destroy(NULL));     // gm_destroy_null
  REFUSED(load_parameter_from_disk, r.machine, NULL);  // gm_load_null_path
  REFUSED(load_parameter_from_buffer, r.machine, NULL, 8);
  REFUSED(forward, r.machine, NULL, r.out, false);  // gm_forward_null_in
  REFUSED(forward, r.machine, r.in, NULL, false);   // gm_forward_null_out
  REFUSED(forward, r.machine, r.machine, r.out, false);
  REFUSED(get_layer_output, r.machine, NULL, r.out);  // gm_layer_null_name
  REFUSED(get_layer_output, r.machine, "y", NULL);
  REFUSED(create_shared_param, r.machine, address, 1, NULL);  // gm_shared_null_out
  REFUSED(clone, NULL, r.machine);
  REFUSED(get_input_count, r.machine, NULL);
  REFUSED(get_output_count, r.machine, NULL);
  REFUSED(get_input_info, r.machine, 0, NULL);
  REFUSED(get_output_info, r.machine, 0, NULL);
  REFUSED(get_weights_state, r.machine, NULL);
  CHECK_CODE(paddle_matrix_destroy(r.machine), kPD_NULLPTR, "");
  CHECK_CODE(paddle_arguments_destroy(r.machine), kPD_NULLPTR, "");
  CHECK_BATCH(r.machine, &small_case);
  close_rig(&r);
}

TEST_SUITE(creation, TEST(bad_bytes_make_no_machine), TEST(each_container_gives_the_same_machine),
           TEST(a_machine_needs_no_init), TEST(bad_handles_are_refused))
