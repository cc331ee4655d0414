#include <paddle/variable.h>

#include "capi/tensor/handle.h"
#include "math/tensor/place.h"

typedef struct {
  uintptr_t tag;
  paddle_variable_kind kind;
  pd_tensor tensor;
  int64_t *rows;  // of selected rows: one id for each row of the tensor
  int64_t height;
} variable;

static paddle_error unwrap(variable **v, paddle_variable var) {
  *v = var;
  if (pd_handle_kind(var) == PD_KIND_VARIABLE) return kPD_NO_ERROR;
  pd_explain_handle(var, PD_KIND_VARIABLE, "var");
  return kPD_NULLPTR;
}

static paddle_error unwrap_content(pd_tensor **content, paddle_variable var) {
  variable *v = NULL;
  PD_TRY(unwrap(&v, var));
  *content = &v->tensor;
  if (v->kind != kPD_VARIABLE_EMPTY) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "var holds neither a LoD tensor nor selected rows");
}

paddle_variable paddle_variable_create_none(void) {
  variable *v = calloc(1, sizeof *v);
  if (!v) {
    PD_REPORT(pd_out_of_memory(sizeof *v));
    return NULL;
  }
  *v = (variable){.tag = pd_handle_key(v) ^ PD_KIND_VARIABLE};
  pd_tensor_init(&v->tensor);
  return v;
}

paddle_error paddle_variable_destroy(paddle_variable var) {
  variable *v = NULL;
  PD_ENSURE(unwrap(&v, var));
  pd_storage *storage = v->tensor.view.storage;
  pd_tensor_free_metadata(&v->tensor);
  free(v->rows);
  pd_handle_revoke(&v->tag);
  free(v);
  pd_storage_release(storage);
  return kPD_NO_ERROR;
}

paddle_error paddle_variable_get_kind(paddle_variable var, paddle_variable_kind *kind) {
  variable *v = NULL;
  PD_ENSURE(unwrap(&v, var));
  PD_ENSURE(pd_require_pointer(kind, "kind"));
  *kind = v->kind;
  return kPD_NO_ERROR;
}

// Takes over `rows`, also when it fails.
static paddle_error set_content(variable *v, paddle_variable_kind kind, const pd_tensor_view *view,
                                int64_t *rows, int64_t height) {
  paddle_error error = pd_tensor_reserve(&v->tensor, view->rank, pd_lod_words(view->lod));
  free(error ? rows : v->rows);
  if (error) return error;
  v->kind = kind;
  v->rows = rows;
  v->height = height;
  return pd_tensor_assign(&v->tensor, view);
}

paddle_error paddle_variable_set_tensor(paddle_variable var, paddle_tensor tensor) {
  variable *v = NULL;
  pd_tensor *t = NULL;
  PD_ENSURE(unwrap(&v, var));
  PD_ENSURE(pd_unwrap_tensor(&t, tensor, "tensor"));
  return PD_REPORT(set_content(v, kPD_VARIABLE_LOD_TENSOR, &t->view, NULL, 0));
}

static paddle_error check_rows(const int64_t *rows, uint64_t count, const pd_tensor_view *values,
                               int64_t height) {
  if (values->rank == 0 || count != pd_view_rows(values)) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "there are %" PRIu64 " row ids, and the values are %s", count,
                   pd_spell_axes(values->dims, values->rank).text);
  }
  if (height < 0) return PD_FAIL(kPD_OUT_OF_RANGE, "the height is negative: %" PRId64, height);
  if (count > 0) PD_TRY(pd_require_pointer(rows, "rows"));
  for (uint64_t i = 0; i < count; i++) {
    if (rows[i] >= 0 && rows[i] < height) continue;
    return PD_FAIL(kPD_OUT_OF_RANGE,
                   "row id %" PRIu64 " is %" PRId64 ", and the height is %" PRId64, i, rows[i],
                   height);
  }
  return kPD_NO_ERROR;
}

paddle_error paddle_variable_set_selected_rows(paddle_variable var, const int64_t *rows,
                                               uint64_t count, paddle_tensor values,
                                               int64_t height) {
  variable *v = NULL;
  pd_tensor *t = NULL;
  size_t bytes = 0;
  PD_ENSURE(unwrap(&v, var));
  PD_ENSURE(pd_unwrap_tensor(&t, values, "values"));
  PD_ENSURE(pd_size_in_bytes(&bytes, count, 1, sizeof *rows));
  PD_ENSURE(check_rows(rows, count, &t->view, height));
  int64_t *copy = malloc(pd_max(bytes, 1));
  if (!copy) return PD_REPORT(pd_out_of_memory(bytes));
  if (count > 0) memcpy(copy, rows, bytes);
  return PD_REPORT(set_content(v, kPD_VARIABLE_SELECTED_ROWS, &t->view, copy, height));
}

paddle_error paddle_variable_get_tensor(paddle_variable var, paddle_tensor tensor) {
  pd_tensor *content = NULL, *t = NULL;
  PD_ENSURE(pd_unwrap_target(&t, tensor, "tensor"));
  PD_ENSURE(unwrap_content(&content, var));
  return PD_REPORT(pd_tensor_assign(t, &content->view));
}

paddle_error paddle_variable_get_selected_rows(paddle_variable var, const int64_t **rows,
                                               uint64_t *count, int64_t *height) {
  variable *v = NULL;
  PD_ENSURE(unwrap(&v, var));
  if (v->kind != kPD_VARIABLE_SELECTED_ROWS) {
    return PD_REPORT(PD_FAIL(kPD_NOT_SUPPORTED, "var holds no selected rows"));
  }
  if (rows) *rows = v->rows;
  if (count) *count = pd_view_rows(&v->tensor.view);
  if (height) *height = v->height;
  return kPD_NO_ERROR;
}

static paddle_error as_input(pd_tensor *tensor, const pd_tensor *content,
                             const pd_backend *backend) {
  const pd_tensor_view *view = &content->view;
  PD_TRY(pd_view_require_storage(view));
  if (view->storage->backend == backend) return pd_tensor_assign(tensor, view);
  return pd_tensor_clone(tensor, view, backend, view->dtype);
}

static paddle_error as_output(pd_tensor *tensor, pd_tensor *content, const pd_backend *backend,
                              paddle_dtype dtype) {
  const pd_tensor_view *view = &content->view;
  pd_tensor_view wanted;
  pd_axes strides;
  PD_TRY(pd_view_describe(&wanted, strides, view->dims, view->rank, dtype));
  // Room comes first, so that nothing can fail once the variable has changed.
  PD_TRY(pd_tensor_reserve(tensor, view->rank, pd_lod_words(view->lod)));
  PD_TRY(pd_tensor_allocate(content, wanted, backend));
  return pd_tensor_assign(tensor, view);
}

typedef enum { INPUT, OUTPUT } role;

static paddle_error remake(paddle_tensor tensor, paddle_variable var, paddle_tensor_def def,
                           role as) {
  const pd_backend *backend = NULL;
  pd_tensor *content = NULL, *t = NULL;
  PD_TRY(pd_unwrap_target(&t, tensor, "tensor"));
  PD_TRY(unwrap_content(&content, var));
  PD_TRY(pd_check_layout(def.layout));
  PD_TRY(pd_place_backend(&backend, def.place, &content->view));
  return as == INPUT ? as_input(t, content, backend) : as_output(t, content, backend, def.dtype);
}

static paddle_tensor make(const char *function, paddle_variable var, paddle_tensor_def def,
                          role as) {
  pd_tensor_handle *handle = pd_tensor_handle_start(function);
  return handle ? pd_tensor_handle_finish(function, handle, remake(handle, var, def, as)) : NULL;
}

paddle_tensor paddle_tensor_make_from_input(paddle_variable var, paddle_tensor_def def) {
  return make(__func__, var, def, INPUT);
}

paddle_tensor paddle_tensor_make_from_output(paddle_variable var, paddle_tensor_def def) {
  return make(__func__, var, def, OUTPUT);
}

paddle_error paddle_tensor_remake_from_input(paddle_tensor tensor, paddle_variable var,
                                             paddle_tensor_def def) {
  return PD_REPORT(remake(tensor, var, def, INPUT));
}

paddle_error paddle_tensor_remake_from_output(paddle_tensor tensor, paddle_variable var,
                                              paddle_tensor_def def) {
  return PD_REPORT(remake(tensor, var, def, OUTPUT));
}
