// DLPack in both directions, and read-only storage.
#include <stddef.h>

#include "capi/tensor/dlpack_abi.h"
#include "tests/handles/files.h"
#include "tests/tensors/checks.h"

typedef struct DLManagedTensorVersioned versioned;

_Static_assert(sizeof(void *) != 8 || (sizeof(versioned) == 80 && offsetof(versioned, flags) == 24),
               "the layout of version 1");

static int deletions;
static int32_t values[] = {1, 2, 3, 4, 5, 6};
static int64_t two_by_two[] = {2, 2};

static void delete_old(DLManagedTensor *self) { count_deletion(NULL, self->manager_ctx); }
static void delete_versioned(versioned *self) { count_deletion(NULL, self->manager_ctx); }

static DLTensor example(void) {
  deletions = 0;
  return (DLTensor){values, {kDLCPU, 0}, 2, {kDLInt, 32, 1}, two_by_two, NULL, 0};
}

static void every_type_goes_out_and_comes_back(void) {
  static const uint8_t codes[] = {0, 6, 0, 1, 0, 1, 0, 1, 0, 1, 2, 4, 2, 2, 5, 5};
  for (paddle_dtype dtype = kPD_DTYPE_BOOL; dtype <= kPD_DTYPE_COMPLEX128; dtype++) {
    name_row("%s", paddle_dtype_name(dtype));
    paddle_tensor t = counting_tensor(DIMS(2, 3), dtype);
    DLManagedTensor *old = NULL;
    versioned *current = NULL;
    CHECK_OK(paddle_tensor_slice(t, t, 1, 1, 2));
    CHECK_OK(paddle_tensor_to_dlpack(t, &old));
    const char *address = address_of(t);
    DESTROY_TENSORS(t);
    t = paddle_tensor_from_dlpack(old);
    CU_ASSERT_FATAL(!paddle_tensor_to_dlpack_versioned(t, &current));
    DESTROY_TENSORS(t);
    const DLTensor *dl = &current->dl_tensor;
    CHECK(current->version.major == 1 && current->flags == 0 && dl->data == address);
    CHECK(dl->dtype.code == codes[dtype] && dl->dtype.bits == 8 * paddle_dtype_size(dtype));
    CHECK(dl->ndim == 2 && dl->shape[1] == 2 && dl->strides[0] == 3 && dl->byte_offset == 0);
    CHECK(dl->device.device_type == (test_use_gpu() ? kDLCUDA : kDLCPU));
    t = paddle_tensor_from_dlpack_versioned(current);
    CHECK(dtype_of(t) == dtype && place_of(t) == place_under_test());
    if (dtype > kPD_DTYPE_BOOL && dtype < kPD_DTYPE_COMPLEX64) CHECK_HOLDS(t, 2, 3, 5, 6);
    DESTROY_TENSORS(t);
  }
}

static void optional_parts_are_honoured(void) {
  DLManagedTensor managed = {example(), NULL, NULL};
  managed.dl_tensor.byte_offset = 2 * sizeof *values;
  managed.dl_tensor.device.device_type = kDLCUDAHost;
  paddle_tensor t = paddle_tensor_from_dlpack(&managed);
  CHECK_HOLDS(t, 3, 4, 5, 6);
  DESTROY_TENSORS(t);

  managed = (DLManagedTensor){example(), &deletions, delete_old};
  managed.dl_tensor.ndim = 0;
  managed.dl_tensor.shape = NULL;
  t = paddle_tensor_from_dlpack(&managed);
  CHECK_HOLDS(t, 1);
  CHECK(deletions == 0);
  DESTROY_TENSORS(t);
  CHECK(deletions == 1);
}

static void an_empty_tensor_has_no_address(void) {
  paddle_tensor t = counting_tensor(DIMS(3, 0), kPD_DTYPE_REAL);
  paddle_matrix mat = paddle_matrix_create_none();
  DLManagedTensor *managed = NULL;
  CU_ASSERT_FATAL(!paddle_tensor_to_dlpack(t, &managed));
  CHECK(!managed->dl_tensor.data && managed->dl_tensor.strides);
  paddle_tensor back = paddle_tensor_from_dlpack(managed);
  CHECK(place_of(back) == place_under_test());
  CHECK_OK(paddle_matrix_view_tensor(mat, back));
  CHECK_SHAPE(mat, 3, 0);
  CHECK_OK(paddle_tensor_resize(back, DIMS(2)));
  CHECK_HOLDS(back, 0, 0);
  DESTROY(mat);
  DESTROY_TENSORS(t, back);
}

static void check_refused(DLTensor dl, const char *cause) {
  DLManagedTensor old = {dl, &deletions, delete_old};
  versioned current = {{1, 9}, &deletions, delete_versioned, 0, dl};
  CHECK_NOT_CREATED(paddle_tensor_from_dlpack(&old), cause);
  CHECK_NOT_CREATED(paddle_tensor_from_dlpack_versioned(&current), cause);
  CHECK(deletions == 0);
}

#define CHECK_REFUSED(member, value, cause) \
  (dl = example(), dl.member = (value), check_refused(dl, cause))

static void a_refused_struct_stays_the_callers(void) {
  DLTensor dl;
  CHECK_REFUSED(dtype.lanes, 4, "4 lanes");
  CHECK_REFUSED(dtype.bits, 4, "4 bits");
  CHECK_REFUSED(dtype.bits, 248, "248 bits");
  CHECK_REFUSED(dtype.code, 3, "type code 3");
  CHECK_REFUSED(dtype.code, 12, "type code 12");
  CHECK_REFUSED(device.device_type, kDLROCM, "device type 10");
  CHECK_REFUSED(ndim, -1, "negative");
  CHECK_REFUSED(ndim, 65, "past the limit");
  CHECK_REFUSED(shape, NULL, "NULL");
  CHECK_REFUSED(shape, ((int64_t[]){2, -2}), "negative");
  CHECK_REFUSED(strides, ((int64_t[]){INT64_MAX, 1}), "address space");
  CHECK_REFUSED(byte_offset, UINT64_MAX, "byte_offset");
  CHECK_REFUSED(data, NULL, "data is NULL");
  CHECK_NOT_CREATED(paddle_tensor_from_dlpack(NULL), "managed is NULL");
  CHECK_NOT_CREATED(paddle_tensor_from_dlpack_versioned(NULL), "managed is NULL");
}

static void another_major_version_is_only_deleted(void) {
  versioned future = {{2, 0}, &deletions, delete_versioned, 0, example()};
  CHECK_NOT_CREATED(paddle_tensor_from_dlpack_versioned(&future), "major version is 2");
  CHECK(deletions == 1);
}

#define CHECK_READ_ONLY(call) CHECK_CODE(call, kPD_NOT_SUPPORTED, "read-only")

static void check_matrix_is_guarded(paddle_matrix mat) {
  paddle_matrix other = counting_matrix(2, 2), rows = paddle_matrix_create_none();
  paddle_real zeros[4] = {0}, *address = NULL;
  CHECK_OK(paddle_matrix_view_rows(rows, mat, 1, 1));
  CHECK_READ_ONLY(paddle_matrix_get_buffer(mat, &address));
  CHECK_READ_ONLY(paddle_matrix_get_row(mat, 0, &address));
  CHECK_READ_ONLY(paddle_matrix_set_row(mat, 0, zeros));
  CHECK_READ_ONLY(paddle_matrix_set_value(rows, zeros));
  CHECK_READ_ONLY(paddle_matrix_copy(mat, other));
  CHECK_READ_ONLY(paddle_matrix_add(mat, other, 1, other, 1));
  CHECK_READ_ONLY(paddle_matrix_add_at_offset(mat, other, 0, 1));
  CHECK_OK(paddle_matrix_mul(other, mat, false, mat, false, 1, 0));
  CHECK_MATRIX(other, 2, 2, 7, 10, 15, 22);
  CHECK_OK(paddle_matrix_save(other, "other"));
  CHECK_READ_ONLY(paddle_matrix_load(mat, "other"));
  CHECK_OK(paddle_matrix_resize(mat, 1, 2));
  CHECK_OK(paddle_matrix_set_value(mat, zeros));
  DESTROY(other, rows);
}

static void nothing_writes_read_only_storage(void) {
  paddle_tensor owner = counting_tensor(DIMS(2, 2), kPD_DTYPE_REAL);
  paddle_matrix mat = paddle_matrix_create_none();
  versioned *current = NULL;
  DLManagedTensor *old = NULL;
  void *address = NULL;
  CU_ASSERT_FATAL(!paddle_tensor_to_dlpack_versioned(owner, &current));
  current->flags = DLPACK_FLAG_BITMASK_READ_ONLY;
  paddle_tensor t = paddle_tensor_from_dlpack_versioned(current);
  CHECK_READ_ONLY(paddle_tensor_get_buffer(t, &address));
  CHECK_READ_ONLY(paddle_tensor_set_value(t, (paddle_real[4]){0}));
  CHECK_READ_ONLY(paddle_tensor_copy(t, owner));
  CHECK_READ_ONLY(paddle_tensor_to_dlpack(t, &old));
  CU_ASSERT_FATAL(!paddle_tensor_to_dlpack_versioned(t, &current));
  CHECK(current->flags == DLPACK_FLAG_BITMASK_READ_ONLY);
  current->deleter(current);

  CHECK_OK(paddle_matrix_move_tensor(mat, t));
  CHECK_OK(paddle_tensor_remake_from_matrix(t, mat));
  CHECK(is_read_only(t));
  enter_scratch_folder();
  check_matrix_is_guarded(mat);
  leave_scratch_folder();
  CHECK_OK(paddle_tensor_copy_to(t, t, kPD_PLACE_UNDEFINED));
  CHECK_OK(paddle_tensor_set_value(t, (paddle_real[4]){0}));
  CHECK_HOLDS(owner, 1, 2, 3, 4);
  DESTROY(mat);
  DESTROY_TENSORS(owner, t);
}

TEST_SUITE(dlpack, TEST(every_type_goes_out_and_comes_back), TEST(optional_parts_are_honoured),
           TEST(an_empty_tensor_has_no_address), TEST(a_refused_struct_stays_the_callers),
           TEST(another_major_version_is_only_deleted), TEST(nothing_writes_read_only_storage))
