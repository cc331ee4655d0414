// Every handle and pointer parameter, given everything that is not what it needs.
#include <string.h>

#include "tests/handles/kinds.h"

#define REFUSED(call) CHECK_CODE(call, kPD_NULLPTR, cause)

// Sound operands for the other parameters, and outputs that no refused call may write.
static paddle_ivector ints;
static paddle_vector reals;
static paddle_matrix dense, sparse;
static paddle_arguments args;
static struct {
  uint64_t size;
  bool flag;
  paddle_matrix_format format;
  int ints[4], *int_buffer;
  paddle_real reals[4], *real_buffer;
} out;
static unsigned char untouched[sizeof out];
static const char path[] = "absent/file";

static void set_up(void) {
  ints = counting_array(&kinds[IVECTOR], 3);
  reals = counting_array(&kinds[VECTOR], 3);
  dense = counting_matrix(1, 3);
  sparse = sparse_example(kPD_MATRIX_CSR, false);
  args = paddle_arguments_create_none();
  CHECK_OK(paddle_arguments_resize(args, 1));
  CHECK_OK(paddle_arguments_set_sequence_start_pos(args, 0, 0, ints));
  memset(&out, 1, sizeof out);
  memset(untouched, 1, sizeof untouched);
}

static void check_unchanged_and_tear_down(void) {
  CHECK(memcmp((const unsigned char *)&out, untouched, sizeof untouched) == 0);
  CHECK_COUNTS(&kinds[IVECTOR], ints, 3, 1, 3);
  CHECK_COUNTS(&kinds[VECTOR], reals, 3, 1, 3);
  CHECK_MATRIX(dense, 1, 3, 1, 2, 3);
  CHECK_MATRIX(sparse, 3, 4, EXAMPLE_VALUES);
  DESTROY(ints, reals, dense, sparse);
  CHECK_OK(paddle_arguments_destroy(args));
}

static void as_array_object(const array_kind *kind, void *bad, const char *cause) {
  REFUSED(kind->get_buffer(bad, (void *)&out.real_buffer));
  REFUSED(kind->resize(bad, 3));
  REFUSED(kind->get_size(bad, &out.size));
  REFUSED(kind->get_device(bad, &out.flag));
  REFUSED(kind->get_element(bad, 0, out.reals));
  REFUSED(kind->set_value(bad, out.reals));
  REFUSED(kind->get_value(bad, out.reals));
}

static void as_ivector_object(void *bad, const char *cause) {
  as_array_object(&kinds[IVECTOR], bad, cause);
  REFUSED(paddle_ivector_view_range(ints, bad, 0, 1));
  REFUSED(paddle_ivector_copy(ints, bad));
  REFUSED(paddle_ivector_copy(bad, ints));
  REFUSED(paddle_arguments_set_ids(args, 0, bad));
  REFUSED(paddle_arguments_set_sequence_start_pos(args, 0, 0, bad));
}

static void as_ivector_to_repoint(void *bad, const char *cause) {
  REFUSED(paddle_ivector_view_range(bad, ints, 0, 1));
  REFUSED(paddle_arguments_get_ids(args, 0, bad));
  REFUSED(paddle_arguments_get_sequence_start_pos(args, 0, 0, bad));
}

static void as_vector_object(void *bad, const char *cause) {
  as_array_object(&kinds[VECTOR], bad, cause);
  REFUSED(paddle_vector_save(bad, path));
}

static void as_vector_to_repoint(void *bad, const char *cause) {
  REFUSED(paddle_vector_view_range(bad, reals, 0, 1));
  REFUSED(paddle_vector_load(bad, path));
}

static void as_matrix_object(void *bad, const char *cause) {
  as_array_object(&kinds[MATRIX], bad, cause);
  REFUSED(paddle_matrix_get_stride(bad, &out.size));
  REFUSED(paddle_matrix_get_format(bad, &out.format, &out.flag));
  REFUSED(paddle_matrix_get_row(bad, 0, &out.real_buffer));
  REFUSED(paddle_matrix_set_row(bad, 0, out.reals));
  REFUSED(paddle_matrix_reshape(bad, 3, 1));
  REFUSED(paddle_matrix_set_data(bad, out.reals, 1, 3));
  REFUSED(paddle_matrix_save(bad, path));
  REFUSED(paddle_matrix_sparse_copy_from(bad, out.ints, 2, out.ints, 0, NULL, 0));
  REFUSED(paddle_matrix_sparse_resize(bad, 1, 1, 1));
  REFUSED(paddle_matrix_sparse_get_buffers(bad, &out.int_buffer, NULL, NULL, &out.size));
  REFUSED(paddle_arguments_set_value(args, 0, bad));
}

static void as_matrix_to_repoint(void *bad, const char *cause) {
  REFUSED(paddle_matrix_view_rows(bad, dense, 0, 1));
  REFUSED(paddle_matrix_view_columns(bad, dense, 0, 1));
  REFUSED(paddle_matrix_load(bad, path));
  REFUSED(paddle_arguments_get_value(args, 0, bad));
  REFUSED(paddle_arguments_get_prob(args, 0, bad));
}

static void as_real_object(void *bad, const char *cause) {
  REFUSED(paddle_vector_view_range(reals, bad, 0, 1));
  REFUSED(paddle_matrix_view_rows(dense, bad, 0, 1));
  REFUSED(paddle_matrix_view_columns(dense, bad, 0, 1));
  REFUSED(paddle_vector_copy(reals, bad));
  REFUSED(paddle_vector_copy(bad, reals));
  REFUSED(paddle_matrix_copy(dense, bad));
  REFUSED(paddle_matrix_copy(bad, dense));
}

static void as_array_to_destroy(void *bad, const char *cause) {
  REFUSED(paddle_ivector_destroy(bad));
  REFUSED(paddle_vector_destroy(bad));
  REFUSED(paddle_matrix_destroy(bad));
}

static void as_arguments(void *bad, const char *cause) {
  REFUSED(paddle_arguments_destroy(bad));
  REFUSED(paddle_arguments_get_size(bad, &out.size));
  REFUSED(paddle_arguments_resize(bad, 1));
  REFUSED(paddle_arguments_set_value(bad, 0, dense));
  REFUSED(paddle_arguments_get_value(bad, 0, dense));
  REFUSED(paddle_arguments_get_prob(bad, 0, dense));
  REFUSED(paddle_arguments_set_ids(bad, 0, ints));
  REFUSED(paddle_arguments_get_ids(bad, 0, ints));
  REFUSED(paddle_arguments_set_frame_shape(bad, 0, 2, 2));
  REFUSED(paddle_arguments_get_frame_shape(bad, 0, &out.size, &out.size));
  REFUSED(paddle_arguments_set_sequence_start_pos(bad, 0, 0, ints));
  REFUSED(paddle_arguments_get_sequence_start_pos(bad, 0, 0, ints));
}

enum { AN_IVECTOR = 1, A_VECTOR = 2, A_MATRIX = 4, AN_ARGUMENTS = 8, NO_HANDLE = 16 };

static const struct {
  void (*pass)(void *bad, const char *cause);
  unsigned takes;
  bool takes_none;
} roles[] = {{as_ivector_object, AN_IVECTOR, false},
             {as_ivector_to_repoint, AN_IVECTOR, true},
             {as_vector_object, A_VECTOR, false},
             {as_vector_to_repoint, A_VECTOR, true},
             {as_matrix_object, A_MATRIX, false},
             {as_matrix_to_repoint, A_MATRIX, true},
             {as_real_object, A_VECTOR | A_MATRIX, false},
             {as_array_to_destroy, AN_IVECTOR | A_VECTOR | A_MATRIX, true},
             {as_arguments, AN_ARGUMENTS, true}};

static void pass_where_wrong(const char *name, void *pointer, unsigned kind, const char *cause) {
  name_row("%s", name);
  for (size_t i = 0; i < COUNT_OF(roles); i++) {
    if (!(roles[i].takes & kind)) roles[i].pass(pointer, cause);
  }
}

static void what_is_no_live_handle_is_refused(void) {
  static uint64_t zeros[8], copied[2];
  static char text[16] = "some text";
  set_up();
  memcpy(copied, dense, sizeof(uintptr_t));
  pass_where_wrong("NULL", NULL, NO_HANDLE, "is NULL");
  pass_where_wrong("a matrix handle's address", (void *)&dense, NO_HANDLE, "no live handle");
  pass_where_wrong("an arguments handle's address", (void *)&args, NO_HANDLE, "no live handle");
  pass_where_wrong("zeros", zeros, NO_HANDLE, "no live handle");
  pass_where_wrong("an odd address", text + 1, NO_HANDLE, "no live handle");
  pass_where_wrong("a handle's first bytes, copied", copied, NO_HANDLE, "no live handle");

  paddle_matrix gone = counting_matrix(1, 3);
  paddle_arguments gone_args = paddle_arguments_create_none();
  DESTROY(gone);
  CHECK_OK(paddle_arguments_destroy(gone_args));
  pass_where_wrong("a destroyed matrix", gone, NO_HANDLE, "no live handle");
  pass_where_wrong("destroyed arguments", gone_args, NO_HANDLE, "no live handle");
  check_unchanged_and_tear_down();
}

static void a_handle_of_another_kind_is_refused(void) {
  set_up();
  pass_where_wrong("an ivector", ints, AN_IVECTOR, "is a paddle_ivector");
  pass_where_wrong("a vector", reals, A_VECTOR, "is a paddle_vector");
  pass_where_wrong("a matrix", dense, A_MATRIX, "is a paddle_matrix");
  pass_where_wrong("arguments", args, AN_ARGUMENTS, "is a paddle_arguments");
  check_unchanged_and_tear_down();
}

static void a_none_handle_is_refused_where_an_object_is_needed(void) {
  static const unsigned bits[] = {[IVECTOR] = AN_IVECTOR, [VECTOR] = A_VECTOR, [MATRIX] = A_MATRIX};
  set_up();
  FOR_EACH_KIND(kind) {
    void *none = kind->create_none();
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
      if (roles[i].takes & bits[kind - kinds] && !roles[i].takes_none) roles[i].pass(none, "none");
    }
    CHECK_OK(kind->destroy(none));
  }
  check_unchanged_and_tear_down();
}

static void a_null_pointer_is_refused(void) {
  const char *cause = "is NULL";
  set_up();
  REFUSED(paddle_ivector_get(ints, NULL));
  REFUSED(paddle_ivector_get_size(ints, NULL));
  REFUSED(paddle_ivector_get_device(ints, NULL));
  REFUSED(paddle_ivector_get_element(ints, 0, NULL));
  REFUSED(paddle_ivector_set_value(ints, NULL));
  REFUSED(paddle_ivector_get_value(ints, NULL));
  REFUSED(paddle_vector_get_buffer(reals, NULL));
  REFUSED(paddle_vector_get_size(reals, NULL));
  REFUSED(paddle_vector_get_device(reals, NULL));
  REFUSED(paddle_vector_get_element(reals, 0, NULL));
  REFUSED(paddle_vector_set_value(reals, NULL));
  REFUSED(paddle_vector_get_value(reals, NULL));
  REFUSED(paddle_vector_save(reals, NULL));
  REFUSED(paddle_vector_load(reals, NULL));
  REFUSED(paddle_matrix_get_stride(dense, NULL));
  REFUSED(paddle_matrix_get_device(dense, NULL));
  REFUSED(paddle_matrix_get_buffer(dense, NULL));
  REFUSED(paddle_matrix_get_row(dense, 0, NULL));
  REFUSED(paddle_matrix_set_row(dense, 0, NULL));
  REFUSED(paddle_matrix_set_value(dense, NULL));
  REFUSED(paddle_matrix_get_value(dense, NULL));
  REFUSED(paddle_matrix_get_element(dense, 0, 0, NULL));
  REFUSED(paddle_matrix_set_data(dense, NULL, 1, 3));
  REFUSED(paddle_matrix_save(dense, NULL));
  REFUSED(paddle_matrix_load(dense, NULL));
  REFUSED(paddle_matrix_sparse_copy_from(sparse, NULL, 4, out.ints, 0, NULL, 0));
  REFUSED(paddle_matrix_sparse_copy_from(sparse, out.ints, 4, NULL, 0, NULL, 0));
  REFUSED(paddle_matrix_sparse_copy_from(sparse, out.ints, 4, out.ints, 3, NULL, 3));
  REFUSED(paddle_arguments_get_size(args, NULL));
  check_unchanged_and_tear_down();
}

static void null_is_reported_before_range(void) {
  const char *cause = "";
  set_up();
  paddle_matrix no_matrix = paddle_matrix_create_none();
  paddle_ivector no_ids = paddle_ivector_create_none();
  REFUSED(paddle_matrix_get_row(dense, 9, NULL));
  REFUSED(paddle_matrix_set_row(dense, 9, NULL));
  REFUSED(paddle_matrix_sparse_copy_from(dense, NULL, 9, NULL, 9, NULL, 0));
  REFUSED(paddle_arguments_set_value(args, 1, no_matrix));
  REFUSED(paddle_arguments_get_value(args, 1, NULL));
  REFUSED(paddle_arguments_set_ids(args, 1, no_ids));
  REFUSED(paddle_arguments_get_ids(args, 1, NULL));
  REFUSED(paddle_arguments_set_sequence_start_pos(args, 1, 2, no_ids));
  REFUSED(paddle_arguments_get_sequence_start_pos(args, 1, 2, NULL));
  DESTROY(no_matrix, no_ids);
  check_unchanged_and_tear_down();
}

TEST_SUITE(bad_handles, TEST(what_is_no_live_handle_is_refused),
           TEST(a_handle_of_another_kind_is_refused),
           TEST(a_none_handle_is_refused_where_an_object_is_needed),
           TEST(a_null_pointer_is_refused), TEST(null_is_reported_before_range))
