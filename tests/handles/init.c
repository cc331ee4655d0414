// paddle_init, its flags, and a machine with no usable GPU.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/handles/fresh_process.h"
#include "tests/handles/kinds.h"
#include "tests/handles/workload.h"

#define NO_GPU "CUDA_VISIBLE_DEVICES="

// As old programs pass them: no final NULL, and strings that are gone straight after.
static paddle_error init_with(const char *line) {
  char *text = strdup(line), *words[16], *rest = NULL;
  size_t count = 0;
  for (char *word = strtok_r(text, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
    words[count++] = word;
  }
  char **exact = (char **)malloc(count * sizeof *exact + 1);
  if (!exact) abort();
  for (size_t i = 0; i < count; i++) exact[i] = words[i];
  paddle_error error = paddle_init((int)count, exact);
  free((void *)exact);
  free(text);
  return error;
}

static void accepted_flags_make_the_first_call_count(void) {
  static const char *const lines[] = {
      "--use_gpu=False",
      "--use_gpu=false --use_gpu=F --use_gpu=no --use_gpu=N --use_gpu=0",
      "--use_gpu --nouse_gpu",
      "-use_gpu=true -nouse_gpu",
      "--use_gpu=true --use-gpu=false",
      "-- --use_gpu=true",
      "use_gpu=true ---use_gpu --use_gpux --use_gp --USE_GPU --no - --=",
      "--nope=1",
      "prog input.bin --seed=3",
      "--pool_limit_size=0 --use_mkldnn=True --gpu_id=0 --trainer_count=4 --seed=0",
      "--pool_limit_size=18446744073709551615 --pool_limit_size 0x100 --seed=-1",
      "--gpu_id 7 --trainer_count 2 --load_missing_parameter_strategy rand",
      "--load_missing_parameter_strategy=zero --load_missing_parameter_strategy=fail",
      "--log_period 100 --cudnn_dir=/opt --use_nnpack --logtostderr --v=3 --port=7164 --help"};
  for (size_t i = 0; i < COUNT_OF(lines); i++) {
    if (!in_fresh_process(lines[i], NO_GPU)) continue;
    CHECK_OK(init_with(lines[i]));
    CHECK_OK(init_with("--use_gpu=true --seed=x --nope"));
    CHECK_OK(paddle_init(1, NULL));
    CHECK_OK(paddle_init_thread());
  }
}

static void a_refused_call_does_not_count_as_the_first(void) {
  static const struct {
    const char *line;
    paddle_error want;
    const char *cause;
  } cases[] = {
      {"--use_gpu=True", kPD_NOT_SUPPORTED, "no usable GPU"},
      {"--use_gpu=t", kPD_NOT_SUPPORTED, "no usable GPU"},
      {"--use_gpu=YES", kPD_NOT_SUPPORTED, "no usable GPU"},
      {"--use_gpu=y", kPD_NOT_SUPPORTED, "no usable GPU"},
      {"-use_gpu=1", kPD_NOT_SUPPORTED, "no usable GPU"},
      {"--use_gpu", kPD_NOT_SUPPORTED, "no usable GPU"},
      {"--use_gpu false", kPD_NOT_SUPPORTED, "no usable GPU"},  // a switch takes no next word
      {"prog --nope --nouse_gpu --use-gpu", kPD_NOT_SUPPORTED, "no usable GPU"},
      {"--use_gpu=maybe", kPD_OUT_OF_RANGE, "--use_gpu is \"maybe\""},
      {"--use_gpu=", kPD_OUT_OF_RANGE, "--use_gpu is \"\""},
      {"--use_gpu=%s%n", kPD_OUT_OF_RANGE, "%s%n"},
      {"--seed", kPD_OUT_OF_RANGE, "--seed needs a value"},
      {"--seed --use_gpu=false", kPD_OUT_OF_RANGE, "--seed is \"--use_gpu=false\""},
      {"--seed=1.5", kPD_OUT_OF_RANGE, "--seed"},
      {"--seed=0x", kPD_OUT_OF_RANGE, "--seed"},
      {"--seed=99999999999999999999", kPD_OUT_OF_RANGE, "--seed"},
      {"--gpu_id=4294967296", kPD_OUT_OF_RANGE, "--gpu_id"},
      {"--trainer_count=-1", kPD_OUT_OF_RANGE, "--trainer_count"},
      {"--beam_size=0", kPD_OUT_OF_RANGE, "a positive count"},
      {"--pool_limit_size=-1", kPD_OUT_OF_RANGE, "--pool_limit_size"},
      {"--pool_limit_size=1G", kPD_OUT_OF_RANGE, "--pool_limit_size"},
      {"--pool_limit_size=18446744073709551616", kPD_OUT_OF_RANGE, "--pool_limit_size"},
      {"--load_missing_parameter_strategy=skip", kPD_OUT_OF_RANGE, "fail, rand or zero"}};
  if (!in_fresh_process("all rows", NO_GPU)) return;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].line);
    CHECK_CODE(init_with(cases[i].line), cases[i].want, cases[i].cause);
    CHECK_OK(paddle_init_thread());
  }
  CHECK_CODE(paddle_init(1, NULL), kPD_NULLPTR, "argv");
  CHECK_OK(paddle_init(0, NULL));
  CHECK_OK(init_with("--use_gpu=true"));
}

static void argv_may_hold_literals_and_a_final_null(void) {
  static const char *const words[] = {"prog", "--use-gpu=False", "--seed", "5", NULL};
  if (in_fresh_process("read-only memory", NULL)) CHECK_OK(paddle_init(5, (char **)words));
}

// The first seed that a child of this process draws after both calls.
static uint64_t seed_after(const char *first_line, const char *second_line) {
  uint64_t seed = 0;
  int ends[2];
  if (pipe(ends) != 0) abort();
  pid_t child = fork();
  if (child == 0) {
    init_with(first_line);
    init_with(second_line);
    seed = paddle_next_seed();
    _exit(write(ends[1], &seed, sizeof seed) == sizeof seed ? 0 : 1);
  }
  CHECK(exits_with_success(child) && read(ends[0], &seed, sizeof seed) == sizeof seed);
  close(ends[0]);
  close(ends[1]);
  return seed;
}

static void the_seed_flag_of_the_first_call_decides_the_series(void) {
  static const struct {
    const char *first, *second, *other;
    bool same;
  } cases[] = {{"", "", "--seed=1", true},
               {"--seed 16", "", "-seed=0x10", true},
               {"--seed=010", "", "--seed=10", true},
               {"--seed=3 --seed=4", "", "--seed=4", true},
               {"--seed=3", "--seed=4", "--seed=3", true},
               {"--seed=3 --gpu_id=x", "", "--seed=1", true},
               {"--seed=3 --use_gpu", "--seed=4", "--seed=4", true},
               {"--seed=18446744073709551615", "", "--seed=-1", true},
               {"--seed=3", "", "--seed=4", false},
               {"--seed=0", "", "--seed=0", false}};
  if (!in_fresh_process("all rows", NO_GPU)) return;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("\"%s\" then \"%s\", and \"%s\"", cases[i].first, cases[i].second, cases[i].other);
    uint64_t seed = seed_after(cases[i].first, cases[i].second);
    CHECK((seed == seed_after(cases[i].other, "")) == cases[i].same);
  }
}

static void init_and_report(void *error) {
  *(paddle_error *)error = init_with("--use_gpu=false --seed=7");
  if (*(paddle_error *)error == kPD_NO_ERROR) *(paddle_error *)error = paddle_init_thread();
}

static void threads_may_race_to_be_first(void) {
  if (!in_fresh_process("16 threads", NULL)) return;
  uint64_t want = seed_after("--seed=7", "");
  paddle_error errors[16];
  run_at_once(COUNT_OF(errors), init_and_report, errors, sizeof *errors);
  for (size_t i = 0; i < COUNT_OF(errors); i++) CHECK_OK(errors[i]);
  CHECK(paddle_next_seed() == want);
}

static void cpu_work_needs_no_init(void) {
  if (!in_fresh_process("each kind", NULL)) return;
  CHECK_OK(paddle_init_thread());
  FOR_EACH_KIND(kind) {
    void *array = kind->create_zeros(5, false);
    overwrite_counting(kind, array, 5, 1);
    CHECK(value_at(kind, address_of(kind, array), 4) == 5);
    DESTROY(array);
  }
}

static void with_no_gpu_nothing_is_quietly_made_on_the_cpu(void) {
  if (!in_fresh_process("each create call", NO_GPU)) return;
  const char *cause = "no usable GPU";
  int ints[6] = {0};
  paddle_real reals[6] = {0};
  for (int copy = 0; copy < 2; copy++) {
    CHECK_NOT_CREATED(paddle_ivector_create(ints, 6, copy, true), cause);
    CHECK_NOT_CREATED(paddle_vector_create_from(reals, 6, copy, true), cause);
    CHECK_NOT_CREATED(paddle_matrix_create_from(reals, 2, 3, copy, true), cause);
  }
  CHECK_NOT_CREATED(paddle_ivector_create_zeros(6, true), cause);
  CHECK_NOT_CREATED(paddle_vector_create(6, true), cause);
  CHECK_NOT_CREATED(paddle_matrix_create(2, 3, true), cause);
  CHECK_NOT_CREATED(paddle_matrix_create(0, 0, true), cause);
  CHECK_NOT_CREATED(paddle_matrix_create_sparse(2, 3, 1, false, true), cause);
  CHECK_NOT_CREATED(paddle_matrix_create_sparse_csc(2, 3, 1, true, true), cause);
  DESTROY(paddle_matrix_create(2, 3, false));
}

static void the_device_of_an_object_is_independent_of_the_flag(void) {
  if (!in_fresh_process("the device under test", NULL)) return;
  CHECK_OK(init_with(test_use_gpu() ? "--use_gpu=true" : "--use_gpu=false"));
  CHECK_OK(paddle_init_thread());
  paddle_matrix host = paddle_matrix_create(1, 2, false), device = counting_matrix(1, 2);
  CHECK_OK(paddle_matrix_copy(host, device));
  CHECK(buffer_of(host)[1] == 2);
  DESTROY(host, device);
}

TEST_SUITE(init, TEST(accepted_flags_make_the_first_call_count),
           TEST(a_refused_call_does_not_count_as_the_first),
           TEST(argv_may_hold_literals_and_a_final_null),
           TEST(the_seed_flag_of_the_first_call_decides_the_series),
           TEST(threads_may_race_to_be_first), TEST(cpu_work_needs_no_init),
           TEST(with_no_gpu_nothing_is_quietly_made_on_the_cpu),
           TEST(the_device_of_an_object_is_independent_of_the_flag))
