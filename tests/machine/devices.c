// Where outputs are, for each place of the machine and of its inputs.
#include "tests/handles/fresh_process.h"
#include "tests/machine/fixture.h"

static void place(paddle_arguments args, uint64_t index, paddle_real value, bool use_gpu) {
  paddle_matrix matrix = paddle_matrix_create_from(&value, 1, 1, true, use_gpu);
  CHECK_OK(paddle_arguments_set_value(args, index, matrix));
  DESTROY(matrix);
}

static void check_output(paddle_arguments out, uint64_t index, paddle_real want, bool on_gpu) {
  paddle_matrix value = value_of(out, index);
  bool device = !on_gpu;
  CHECK_OK(paddle_matrix_get_device(value, &device));
  CHECK(device == on_gpu);
  CHECK_MATRIX(value, 1, 1, want);
  if (!device) CHECK(*buffer_of(value) == want);
  DESTROY(value);
}

static void outputs_follow_inputs_to_the_host(void) {
  byte_span config =
      config_bytes(DATA("a", 1) DATA("b", 1) LAYER("sum", "addto", 1, INPUT("a") INPUT("b"))
                       LAYER("twice", "addto", 1, INPUT("sum") INPUT("sum")));
  for (int gpu_machine = 0; gpu_machine <= test_use_gpu(); gpu_machine++) {
    rig r = {NULL, paddle_arguments_create_none(), paddle_arguments_create_none()};
    CHECK_OK(paddle_gradient_machine_create_from_buffer(&r.machine, config.data, config.size,
                                                        gpu_machine));
    CHECK_OK(paddle_arguments_resize(r.in, 2));
    // The last round is back on the host.
    for (int round = 0; round < (test_use_gpu() ? 5 : 1); round++) {
      bool a_on_gpu = round & 1, b_on_gpu = round & 2;
      name_row("on the GPU: machine %d, a %d, b %d", gpu_machine, a_on_gpu, b_on_gpu);
      place(r.in, 0, (paddle_real)round, a_on_gpu);
      place(r.in, 1, 10, b_on_gpu);
      CHECK_OK(run(&r));
      CHECK_OK(paddle_gradient_machine_get_layer_output(r.machine, "sum", r.out));
      bool on_gpu = gpu_machine && (a_on_gpu || b_on_gpu);
      check_output(r.out, 0, (paddle_real)(2 * (round + 10)), on_gpu);
      check_output(r.out, 1, (paddle_real)(round + 10), on_gpu);
    }
    close_rig(&r);
  }
}

static void the_flag_places_legacy_machines(void) {
  if (!test_use_gpu() || !in_fresh_process("--use_gpu", NULL)) return;
  char flag[] = "--use_gpu=true";
  CHECK_OK(paddle_init(1, (char *[]){flag}));
  byte_span config = config_bytes(DATA("a", 1) LAYER("twice", "addto", 1, INPUT("a") INPUT("a")));
  rig r = {NULL, paddle_arguments_create_none(), paddle_arguments_create_none()};
  CHECK_OK(paddle_gradient_machine_create_for_inference(&r.machine, config.data, (int)config.size));
  CHECK_OK(paddle_arguments_resize(r.in, 1));
  place(r.in, 0, 4, true);
  CHECK_OK(run(&r));
  check_output(r.out, 0, 8, true);
  close_rig(&r);
}

static void no_gpu_is_an_error(void) {
  if (!in_fresh_process("no module", "PADDLE_CUDA_MODULE=/dev/null")) return;
  byte_span config = config_bytes(SMALL_CONFIG);
  paddle_gradient_machine machine = NULL;
  CHECK_CODE(paddle_gradient_machine_create_from_buffer(&machine, config.data, config.size, true),
             kPD_NOT_SUPPORTED, "GPU");
  CHECK(!machine);
}

TEST_SUITE(devices, TEST(outputs_follow_inputs_to_the_host), TEST(the_flag_places_legacy_machines),
           TEST(no_gpu_is_an_error))
