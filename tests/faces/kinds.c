#include "tests/faces/kinds.h"

#include <dlpack/dlpack.h>

static void *unless(paddle_error error, void *handle) { return error ? NULL : handle; }

static void *share_tensor(paddle_tensor tensor) {
  paddle_tensor view = paddle_tensor_create_none();
  return unless(paddle_tensor_share(view, tensor), view);
}
static paddle_tensor from_tensor(void **handle) { return share_tensor(*handle); }
static void destroy_tensor(void *handle) { paddle_tensor_destroy(handle); }
static bool resize_tensor(void *handle, int64_t rows, paddle_dtype dtype) {
  (void)dtype;
  return !paddle_tensor_resize(handle, (int64_t[]){rows, COLUMNS}, 2);
}

static void *to_pd(paddle_tensor tensor) {
  PD_Tensor *pd = PD_TensorCreate("link", PD_PLACE_CPU);
  return unless(paddle_tensor_to_pd(tensor, pd), pd);
}
static paddle_tensor from_pd(void **handle) { return paddle_tensor_from_pd(*handle); }
static void destroy_pd(void *handle) { PD_TensorDestroy(handle); }
static bool resize_pd(void *handle, int64_t rows, paddle_dtype dtype) {
  PD_OneDimArrayInt32 *shape = PD_TensorGetShape(handle);
  bool shrinks = rows <= shape->data[0];
  PD_OneDimArrayInt32Destroy(shape);
  if (!shrinks && dtype == kPD_DTYPE_FLOAT64) return false;  // no call writes that type
  PD_TensorReshape(handle, 2, (int32_t[]){(int32_t)rows, COLUMNS});
  if (shrinks) return true;
  return dtype == kPD_DTYPE_INT32 ? PD_TensorMutableDataInt32(handle, PD_PLACE_CPU) != NULL
                                  : PD_TensorMutableDataFloat(handle, PD_PLACE_CPU) != NULL;
}

static void *to_ov(paddle_tensor tensor) {
  ov_tensor_t *ov = NULL;
  paddle_tensor_to_ov(tensor, &ov);
  return ov;
}
static paddle_tensor from_ov(void **handle) { return paddle_tensor_from_ov(*handle); }
static void destroy_ov(void *handle) { ov_tensor_free(handle); }
static bool resize_ov(void *handle, int64_t rows, paddle_dtype dtype) {
  (void)dtype;
  return ov_tensor_set_shape(handle, OV_SHAPE(rows, COLUMNS)) == OK;
}

static void *to_matrix(paddle_tensor tensor) {
  paddle_matrix mat = paddle_matrix_create_none();
  return unless(paddle_matrix_view_tensor(mat, tensor), mat);
}
static paddle_tensor from_matrix(void **handle) { return paddle_tensor_make_from_matrix(*handle); }
static void destroy_array(void *handle) { paddle_matrix_destroy(handle); }
static bool resize_matrix(void *handle, int64_t rows, paddle_dtype dtype) {
  (void)dtype;
  return !paddle_matrix_resize(handle, (uint64_t)rows, COLUMNS);
}

static paddle_tensor in_rows(paddle_tensor flat) {
  uint64_t size = 0;
  paddle_tensor_get_size(flat, &size);
  return unless(paddle_tensor_reshape(flat, (int64_t[]){(int64_t)size / COLUMNS, COLUMNS}, 2),
                flat);
}

static void *to_vector(paddle_tensor tensor) {
  paddle_vector vec = paddle_vector_create_none();
  return unless(paddle_vector_view_tensor(vec, tensor), vec);
}
static paddle_tensor from_vector(void **handle) {
  return in_rows(paddle_tensor_make_from_vector(*handle));
}

// By a move, out of a second handle.
static void *to_ivector(paddle_tensor tensor) {
  paddle_ivector ids = paddle_ivector_create_none();
  paddle_tensor moved = share_tensor(tensor);
  paddle_error error = paddle_ivector_move_tensor(ids, moved);
  paddle_tensor_destroy(moved);
  return unless(error, ids);
}
static paddle_tensor from_ivector(void **handle) {
  return in_rows(paddle_tensor_make_from_ivector(*handle));
}
static bool resize_vector(void *handle, int64_t rows, paddle_dtype dtype) {
  uint64_t size = (uint64_t)rows * COLUMNS;
  return !(dtype == kPD_DTYPE_INT32 ? paddle_ivector_resize : paddle_vector_resize)(handle, size);
}

static void *to_slot(paddle_tensor tensor) {
  paddle_arguments args = paddle_arguments_create_none();
  paddle_arguments_resize(args, 1);
  return unless(paddle_arguments_view_tensor(args, 0, tensor), args);
}
static paddle_tensor from_slot(void **handle) {
  paddle_tensor tensor = paddle_tensor_create_none();
  return in_rows(unless(paddle_tensor_remake_from_arguments(tensor, *handle, 0), tensor));
}
static void destroy_slot(void *handle) { paddle_arguments_destroy(handle); }

static void *to_variable(paddle_tensor tensor) {
  paddle_variable var = paddle_variable_create_none();
  return unless(paddle_variable_set_tensor(var, tensor), var);
}
static void *to_selected_rows(paddle_tensor tensor) {
  static const int64_t row_ids[256];
  const int64_t *dims = NULL;
  if (paddle_tensor_get_shape(tensor, &dims, NULL)) return NULL;
  paddle_variable var = paddle_variable_create_none();
  return unless(paddle_variable_set_selected_rows(var, row_ids, (uint64_t)dims[0], tensor, 1), var);
}
static paddle_tensor from_variable(void **handle) {
  return paddle_tensor_make_from_input(*handle, (paddle_tensor_def){.dtype = kPD_DTYPE_REAL});
}
static void destroy_variable(void *handle) { paddle_variable_destroy(handle); }

static void *to_dlpack(paddle_tensor tensor) {
  DLManagedTensor *managed = NULL;
  paddle_tensor_to_dlpack(tensor, &managed);
  return managed;
}
static paddle_tensor from_dlpack(void **handle) {
  paddle_tensor tensor = paddle_tensor_from_dlpack(*handle);
  *handle = to_dlpack(tensor);
  return tensor;
}
static void destroy_dlpack(void *handle) { ((DLManagedTensor *)handle)->deleter(handle); }

static void *to_versioned(paddle_tensor tensor) {
  struct DLManagedTensorVersioned *managed = NULL;
  paddle_tensor_to_dlpack_versioned(tensor, &managed);
  return managed;
}
static paddle_tensor from_versioned(void **handle) {
  paddle_tensor tensor = paddle_tensor_from_dlpack_versioned(*handle);
  *handle = to_versioned(tensor);
  return tensor;
}
static void destroy_versioned(void *handle) {
  paddle_tensor_destroy(paddle_tensor_from_dlpack_versioned(handle));
}

#define LEGACY_RULE .moves_to_shrink = true, .keeps_values = true
#define KIND(title, dtype, in, out, end) \
  .name = (title), .only_dtype = (dtype), .from_tensor = (in), .to_tensor = (out), .destroy = (end)

const handle_kind handle_kinds[KIND_COUNT] = {
    [KIND_TENSOR] = {KIND("tensor", 0, share_tensor, from_tensor, destroy_tensor),
                     .resize = resize_tensor, .keeps_values = true},
    [KIND_PD] = {KIND("PD", 0, to_pd, from_pd, destroy_pd), .resize = resize_pd,
                 .may_refuse_growth = kPD_DTYPE_REAL == kPD_DTYPE_FLOAT64},
    [KIND_OV] = {KIND("ov", 0, to_ov, from_ov, destroy_ov), .resize = resize_ov,
                 .may_refuse_growth = true},
    {KIND("matrix", kPD_DTYPE_REAL, to_matrix, from_matrix, destroy_array), .resize = resize_matrix,
     LEGACY_RULE},
    {KIND("vector", kPD_DTYPE_REAL, to_vector, from_vector, destroy_array), .resize = resize_vector,
     LEGACY_RULE},
    {KIND("ivector", kPD_DTYPE_INT32, to_ivector, from_ivector, destroy_array),
     .resize = resize_vector, LEGACY_RULE},
    {KIND("slot", 0, to_slot, from_slot, destroy_slot)},
    {KIND("variable", 0, to_variable, from_variable, destroy_variable)},
    {KIND("selected rows", 0, to_selected_rows, from_variable, destroy_variable)},
    {KIND("DLPack", 0, to_dlpack, from_dlpack, destroy_dlpack)},
    {KIND("versioned DLPack", 0, to_versioned, from_versioned, destroy_versioned)}};
