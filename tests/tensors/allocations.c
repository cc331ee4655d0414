// Counts and fails allocations. All on the CPU, since a GPU driver's would be failed too.
#include "capi/tensor/dlpack_abi.h"
#include "tests/handles/failing_malloc.h"
#include "tests/tensors/checks.h"

#define HIGH_RANK DIMS(2, 1, 1, 1, 1, 1, 1, 1)

static paddle_real values[] = {1, 2};
static paddle_tensor target, source;
static paddle_matrix mat;
static paddle_arguments args;
static paddle_variable var;
static int deletions;

static void set_up(void) {
  target = paddle_tensor_from_blob(values, DIMS(2), kPD_DTYPE_REAL, NULL);
  source = paddle_tensor_create(HIGH_RANK, kPD_DTYPE_REAL, kPD_PLACE_CPU);
  mat = paddle_matrix_create_none();
  args = paddle_arguments_create_none();
  var = paddle_variable_create_none();
  deletions = 0;
  CHECK_OK(set_levels(source, OFFSETS(0, 2), OFFSETS(0, 1, 2)));
  CHECK_OK(paddle_arguments_resize(args, 1));
  CHECK_OK(paddle_arguments_view_tensor(args, 0, source));
  CHECK_OK(paddle_variable_set_tensor(var, source));
}

static void tear_down(void) {
  DESTROY(mat);
  DESTROY_TENSORS(target, source);
  CHECK_OK(paddle_arguments_destroy(args));
  CHECK_OK(paddle_variable_destroy(var));
}

static paddle_error made(paddle_tensor tensor) {
  return tensor ? paddle_tensor_destroy(tensor) : kPD_UNDEFINED_ERROR;
}

static paddle_error export_and_import(void) {
  DLManagedTensor *managed = NULL;
  paddle_error error = paddle_tensor_to_dlpack(source, &managed);
  if (error) return error;
  error = made(paddle_tensor_from_dlpack(managed));
  if (error) managed->deleter(managed);
  return error;
}

enum { CALLS = 13 };

static paddle_error call(int number) {
  paddle_blob_options options = {.deleter = count_deletion, .context = &deletions};
  paddle_tensor_def wide = {.dtype = kPD_DTYPE_COMPLEX128};
  switch (number) {
    case 0: return made(paddle_tensor_create(HIGH_RANK, kPD_DTYPE_INT8, kPD_PLACE_CPU));
    case 1: return made(paddle_tensor_from_blob(values, HIGH_RANK, kPD_DTYPE_INT8, &options));
    case 2: return made(paddle_tensor_make_from_arguments(args, 0));
    case 3: return paddle_tensor_resize(target, DIMS(3, 1, 1, 1, 1, 1, 1));
    case 4: return set_levels(target, OFFSETS(0, 2), NULL, 0);
    case 5: return paddle_tensor_share(target, source);
    case 6: return paddle_tensor_cast(target, source, kPD_DTYPE_INT8);
    case 7: return paddle_tensor_remake_from_arguments(target, args, 0);
    case 8: return paddle_tensor_remake_from_output(target, var, wide);
    case 9: return paddle_matrix_move_tensor(mat, target);
    case 10: return paddle_arguments_move_tensor(args, 0, source);
    case 11: return paddle_variable_set_selected_rows(var, DIMS(0, 1), target, 2);
    default: return export_and_import();
  }
}

static void check_unchanged(void) {
  CHECK(address_of(target) == (char *)values && levels_of(target) == 0 && deletions == 0);
  CHECK_DIMS(target, 2);
  CHECK_OK(paddle_variable_get_tensor(var, target));
  CHECK(address_of(target) == address_of(source) && dtype_of(target) == kPD_DTYPE_REAL);
  CHECK_OK(paddle_tensor_remake_from_arguments(target, args, 0));
  CHECK_LOD(target, 1, 0, 1, 2);
}

static void a_failed_allocation_changes_nothing(void) {
  for (int number = 0; number < CALLS; number++) {
    bool failed = true;
    for (int successes = 0; failed; successes++) {
      name_row("call %d, allocation %d", number, successes);
      set_up();
      fail_allocation_after(successes);
      paddle_error error = call(number);
      failed = stop_failing_allocations();
      CHECK(error == (failed ? kPD_UNDEFINED_ERROR : kPD_NO_ERROR) && (failed || successes > 0));
      if (failed) check_unchanged();
      tear_down();
    }
  }
}

static void a_remake_allocates_nothing(void) {
  set_up();
  paddle_tensor_def def = {.dtype = kPD_DTYPE_REAL};
  paddle_tensor t = paddle_tensor_make_from_input(var, def);
  CHECK_OK(paddle_matrix_view_tensor(mat, target));
  fail_allocation_after(0);
  bool remade = !paddle_tensor_remake_from_matrix(t, mat) &&
                !paddle_tensor_remake_from_arguments(t, args, 0) &&
                !paddle_tensor_remake_from_input(t, var, def) &&
                !paddle_tensor_remake_from_output(t, var, def);
  CHECK(!stop_failing_allocations() && remade);
  DESTROY_TENSORS(t);
  tear_down();
}

TEST_SUITE(allocations, TEST(a_failed_allocation_changes_nothing), TEST(a_remake_allocates_nothing))
