// A server's life: random calls on whatever its tables hold, so that many are refused for a shape,
// a kind or a NULL. Some objects live throughout, and the memory in use must not grow.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/faces/checks.h"
#include "tests/handles/failing_malloc.h"
#include "tests/handles/files.h"
#include "tests/support/recording.h"

// The first machines and the first updater are never destroyed.
enum { HELD = 8, MODELS = 4, SIDE = 4, READINGS = 10 };

typedef struct {
  const recording *model;
  paddle_gradient_machine handle;
} machine;

static recording *models;
static machine machines[HELD];
static paddle_updater updaters[2];
static void *arrays[HELD];
static paddle_tensor tensors[HELD];
static paddle_arguments arguments[HELD];

static uint64_t seed = 1;
static size_t calls, refusals;

static size_t pick(size_t count) { return (size_t)test_random(&seed, 0, (double)count); }
#define ANY(table) ((table)[pick(COUNT_OF(table))])

// Now and then too large to address.
static uint64_t side(void) { return pick(50) == 0 ? UINT64_MAX : 1 + pick(SIDE); }

static bool counted(bool succeeded) {
  calls++;
  refusals += !succeeded;
  return succeeded;
}
#define CALL(call) counted((call) == 0)

// Takes an array, or NULL.
static void hold_array(void *array) {
  void **place = &ANY(arrays);
  CALL(paddle_matrix_destroy(*place));
  counted((*place = array) != NULL);
}

static void hold_tensor(paddle_tensor tensor) {
  paddle_tensor *place = &ANY(tensors);
  CALL(paddle_tensor_destroy(*place));
  counted((*place = tensor) != NULL);
}

static void change_arrays(void) {
  void *out = ANY(arrays), *a = ANY(arrays), *b = ANY(arrays);
  uint64_t rows = side(), cols = side();
  switch (pick(14)) {
    case 0: hold_array(paddle_matrix_create(rows, cols, false)); break;
    case 1: hold_array(paddle_matrix_create_sparse(rows, cols, 2, false, false)); break;
    case 2: hold_array(paddle_ivector_create_zeros(rows, false)); break;
    case 3: hold_array(paddle_matrix_create_none()); break;
    case 4: CALL(paddle_matrix_resize(out, rows, cols)); break;
    case 5: CALL(paddle_matrix_view_rows(out, a, 0, rows)); break;
    case 6: CALL(paddle_matrix_view_columns(out, a, 1, cols)); break;
    case 7: CALL(paddle_matrix_fill(out, 1)); break;
    case 8: CALL(paddle_matrix_copy(out, a)); break;
    case 9: CALL(paddle_matrix_mul(out, a, rows == 1, b, cols == 1, 1, 0)); break;
    case 10: CALL(paddle_matrix_activate(out, a, kPD_ACT_SOFTMAX)); break;
    case 11: CALL(paddle_matrix_select_rows(out, a, b, 0)); break;
    case 12: CALL(paddle_matrix_row_max(out, b, a, cols)); break;
    default: CALL(paddle_matrix_load(out, rows == 1 ? "matrix" : "absent")); break;
  }
}

static void free_blob(void *data, void *context) {
  (void)context;
  free(data);
}

static paddle_tensor wrap_blob(int64_t count) {
  void *data = calloc(SIDE, sizeof(paddle_real));
  paddle_tensor t = paddle_tensor_from_blob(data, &count, 1, kPD_DTYPE_REAL,
                                            &(paddle_blob_options){.deleter = free_blob});
  if (!t) free(data);
  return t;
}

static paddle_tensor through_dlpack(paddle_tensor t) {
  struct DLManagedTensor *managed = NULL;
  return CALL(paddle_tensor_to_dlpack(t, &managed)) ? paddle_tensor_from_dlpack(managed) : NULL;
}

static paddle_tensor through_ov(paddle_tensor t) {
  ov_tensor_t *ov = NULL;
  CALL(paddle_tensor_to_ov(t, &ov));
  paddle_tensor back = paddle_tensor_from_ov(ov);
  ov_tensor_free(ov);
  return back;
}

static paddle_tensor through_pd(paddle_tensor t) {
  PD_Tensor *pd = PD_TensorCreate("x", PD_PLACE_CPU);
  CALL(paddle_tensor_to_pd(t, pd));
  paddle_tensor back = paddle_tensor_from_pd(pd);
  PD_TensorDestroy(pd);
  return back;
}

static void change_tensors(void) {
  paddle_tensor out = ANY(tensors), t = ANY(tensors);
  int64_t rows = (int64_t)side(), cols = (int64_t)side(), dims[] = {rows, cols};
  switch (pick(12)) {
    case 0: hold_tensor(paddle_tensor_create(dims, 2, kPD_DTYPE_REAL, kPD_PLACE_CPU)); break;
    case 1: hold_tensor(wrap_blob(rows)); break;
    case 2: hold_tensor(paddle_tensor_make_from_matrix(ANY(arrays))); break;
    case 3: hold_tensor(through_dlpack(t)); break;
    case 4: hold_tensor(through_ov(t)); break;
    case 5: hold_tensor(through_pd(t)); break;
    case 6: CALL(paddle_tensor_resize(out, dims, 2)); break;
    case 7: CALL(paddle_tensor_slice(out, t, 1, 0, (uint64_t)cols)); break;
    case 8: CALL(paddle_tensor_cast(out, t, kPD_DTYPE_INT32)); break;
    case 9:
      CALL(paddle_tensor_set_lod(out, (const uint64_t *[]){(uint64_t[]){0, (uint64_t)rows}},
                                 &(uint64_t){2}, 1));
      break;
    case 10: CALL(paddle_arguments_view_tensor(ANY(arguments), 0, t)); break;
    default: CALL(paddle_matrix_view_tensor(ANY(arrays), t)); break;
  }
}

// The model's own batch, which is sometimes spoilt.
static paddle_arguments batch_for(const machine *m) {
  paddle_arguments in = ANY(arguments);
  if (!m->model || pick(8) == 0) return in;
  const recorded_batch *batch = &m->model->batches[pick(m->model->batch_count)];
  CALL(put_slots(in, batch->in, batch->in_count, false));
  if (pick(8) == 0) CALL(paddle_arguments_set_value(in, 0, ANY(arrays)));
  if (pick(8) == 0) CALL(paddle_arguments_set_sequence_start_pos(in, 0, 0, ANY(arrays)));
  return in;
}

static void use_machine(void) {
  const machine *m = &ANY(machines);
  paddle_arguments out = ANY(arguments);
  switch (pick(8)) {
    case 0:
    case 1: CALL(paddle_gradient_machine_forward(m->handle, batch_for(m), out, false)); break;
    case 2:
      CALL(paddle_gradient_machine_forward_backward(m->handle, batch_for(m), out, NULL, NULL));
      break;
    case 3: CALL(paddle_updater_step(ANY(updaters), 1)); break;
    case 4: CALL(paddle_gradient_machine_get_layer_output(m->handle, "__conv_0__", out)); break;
    case 5: CALL(paddle_gradient_machine_get_parameter_gradient(m->handle, 0, ANY(arrays))); break;
    case 6: CALL(paddle_arguments_get_value(out, 0, ANY(arrays))); break;
    default: CALL(paddle_arguments_resize(out, side())); break;
  }
}

static machine open_machine(const recording *model, size_t size, bool for_training) {
  machine m = {model, NULL};
  CALL((for_training ? paddle_gradient_machine_create_for_training_from_buffer
                     : paddle_gradient_machine_create_from_buffer)(&m.handle, model->model.data,
                                                                   size, false));
  CALL(paddle_gradient_machine_load_parameter_from_disk(m.handle, model->params));
  return m;
}

static void open_updater(paddle_updater *updater, const machine *m) {
  paddle_updater_settings settings;
  CALL(paddle_updater_settings_init(&settings, kPD_METHOD_ADAM));
  CALL(paddle_updater_destroy(*updater));
  *updater = NULL;
  CALL(paddle_updater_create(updater, m->handle, &settings));
}

static void *use_machine_and_end(void *unused) {
  use_machine();
  return unused;
}

static void change_machines(void) {
  machine *place = &machines[MODELS + pick(HELD - MODELS)], old = *place, other = ANY(machines);
  const recording *model = &models[pick(MODELS)];
  size_t cut = pick(model->model.size);
  pthread_t thread;
  switch (pick(9)) {
    case 0: *place = open_machine(model, model->model.size, cut % 2); break;
    case 1: *place = open_machine(model, cut, cut % 2); break;
    case 2:
      if (CALL(paddle_gradient_machine_clone(&other.handle, other.handle))) *place = other;
      break;
    case 3:
      CALL(paddle_gradient_machine_load_parameter_from_disk(other.handle, model->params));
      break;
    case 4:
      CALL(
          paddle_gradient_machine_load_parameter_from_buffer(other.handle, model->model.data, cut));
      break;
    case 5: CALL(paddle_gradient_machine_release_layer_output(place->handle)); break;
    case 6: open_updater(&updaters[1], &other); break;
    case 7:
      CALL(paddle_gradient_machine_save_archive(other.handle, cut % 20 ? "absent/saved" : "saved",
                                                true));
      break;
    default:
      CHECK(!pthread_create(&thread, NULL, use_machine_and_end, NULL) &&
            !pthread_join(thread, NULL));
      break;
  }
  if (place->handle != old.handle) CALL(paddle_gradient_machine_destroy(old.handle));
}

static void drop_machines(size_t first_machine, size_t first_updater) {
  for (size_t i = first_machine; i < HELD; i++) {
    CHECK_OK(paddle_gradient_machine_destroy(machines[i].handle));
    machines[i] = (machine){0};
  }
  for (size_t i = first_updater; i < COUNT_OF(updaters); i++) {
    paddle_updater_destroy(updaters[i]);
    updaters[i] = NULL;
  }
}

// Gives the bytes in use once only the lasting objects are left.
static size_t live_for(size_t count) {
  for (size_t i = 0; i < HELD; i++) arguments[i] = paddle_arguments_create_none();
  for (size_t end = calls + count; calls < end;) {
    const void *mark = pool_mark();
    static void (*const usual[])(void) = {change_arrays, change_arrays, change_tensors,
                                          use_machine};
    (pick(50) == 0 ? change_machines : ANY(usual))();
    pool_release(mark);
  }
  for (size_t i = 0; i < HELD; i++) {
    paddle_matrix_destroy(arrays[i]);
    paddle_tensor_destroy(tensors[i]);
    CHECK_OK(paddle_arguments_destroy(arguments[i]));
    arrays[i] = tensors[i] = NULL;
  }
  drop_machines(MODELS, 1);
  return bytes_allocated();
}

static void open_lasting_objects(void) {
  for (size_t i = 0; i < MODELS; i++) {
    machines[i] = open_machine(&models[i], models[i].model.size, models[i].kind == CASE_GRADIENT);
    CHECK(machines[i].handle != NULL);
  }
  open_updater(&updaters[0], &machines[0]);
  CHECK(updaters[0] != NULL);
}

static void set_up(void) {
  static const char *const names[MODELS] = {"gradients/embedding", "gradients/group_rnn",
                                            "layers/batch_norm_after_conv", "layers/generate_beam"};
  models = pool_alloc(MODELS, sizeof *models);
  for (size_t i = 0; i < MODELS; i++) {
    if (read_recording(&models[i], golden_path(names[i]))) abort();
  }
  enter_scratch_folder();
  write_file("matrix", parameter_record(0, 4, 4, 4));
}

// What a lasting machine holds depends a little on its latest calls. The final reading is exact.
static void memory_stays_flat(void) {
  enum { WARM_UP = 20000, SLACK_BYTES = 32 << 10 };
  const char *wanted = getenv("PADDLE_TEST_CALLS");
  size_t count = wanted ? strtoul(wanted, NULL, 10) : 200000;
  set_up();
  size_t files = entries_in_folder("/proc/self/fd");
  open_lasting_objects();
  live_for(WARM_UP);
  drop_machines(0, 0);
  size_t bare = bytes_allocated();

  open_lasting_objects();
  size_t first = live_for(WARM_UP), most = first;
  calls = refusals = 0;
  for (int i = 0; i < READINGS; i++) {
    size_t bytes = live_for(count / READINGS);
    if (bytes > most) most = bytes;
  }
  drop_machines(0, 0);
  long long kept = (long long)(bytes_allocated() - bare);
  printf("(%zu calls, %zu refused; lasting objects took %zu bytes, then at most %zu) ", calls,
         refusals, first - bare, most - bare);
  CHECK(most <= first + SLACK_BYTES && refusals > calls / 10 && refusals < calls - calls / 4);
  EXPECT(kept == 0, "%lld bytes are kept", kept);
  CHECK(entries_in_folder("/proc/self/fd") == files);
  leave_scratch_folder();
}

TEST_SUITE(soak, TEST(memory_stays_flat))
