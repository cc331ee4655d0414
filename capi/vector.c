#include <paddle/vector.h>

#include "capi/array_calls.h"

paddle_ivector paddle_ivector_create_none(void) {
  return pd_handle_create(__func__, PD_KIND_IVECTOR, NULL, kPD_NO_ERROR);
}

paddle_ivector paddle_ivector_create(int *array, uint64_t size, bool copy, bool useGPU) {
  return pd_create_dense(__func__, PD_KIND_IVECTOR, 1, size, copy ? PD_COPY_OF : PD_ALIAS_OF, array,
                         useGPU);
}

paddle_ivector paddle_ivector_create_zeros(uint64_t size, bool useGPU) {
  return pd_create_dense(__func__, PD_KIND_IVECTOR, 1, size, PD_ZEROS, NULL, useGPU);
}

paddle_error paddle_ivector_destroy(paddle_ivector ivec) {
  return PD_REPORT(pd_handle_destroy(ivec, PD_KINDS_ARRAY, "ivec"));
}

paddle_error paddle_ivector_get(paddle_ivector ivec, int **buffer) {
  return PD_REPORT(pd_call_get_buffer(PD_IVECTOR(ivec), buffer));
}

paddle_error paddle_ivector_resize(paddle_ivector ivec, uint64_t size) {
  return PD_REPORT(pd_call_resize_vector(PD_IVECTOR(ivec), size));
}

paddle_error paddle_ivector_get_size(paddle_ivector ivec, uint64_t *size) {
  return PD_REPORT(pd_call_get_size(PD_IVECTOR(ivec), size));
}

paddle_error paddle_ivector_get_device(paddle_ivector ivec, bool *useGPU) {
  return PD_REPORT(pd_call_get_device(PD_IVECTOR(ivec), useGPU));
}

paddle_error paddle_ivector_get_element(paddle_ivector ivec, uint64_t index, int *value) {
  return PD_REPORT(pd_call_get_element(PD_IVECTOR(ivec), 0, index, value));
}

paddle_error paddle_ivector_set_value(paddle_ivector ivec, const int *values) {
  return PD_REPORT(pd_call_set_values(PD_IVECTOR(ivec), values));
}

paddle_error paddle_ivector_get_value(paddle_ivector ivec, int *result) {
  return PD_REPORT(pd_call_get_values(PD_IVECTOR(ivec), result));
}

paddle_error paddle_ivector_view_range(paddle_ivector view, paddle_ivector parent, uint64_t first,
                                       uint64_t count) {
  return PD_REPORT(pd_call_view_range(PD_IVECTOR(view), PD_IVECTOR(parent), first, count));
}

paddle_error paddle_ivector_copy(paddle_ivector out, paddle_ivector source) {
  return PD_REPORT(pd_call_copy(PD_IVECTOR(out), PD_IVECTOR(source)));
}

paddle_vector paddle_vector_create_none(void) {
  return pd_handle_create(__func__, PD_KIND_VECTOR, NULL, kPD_NO_ERROR);
}

paddle_vector paddle_vector_create(uint64_t size, bool useGPU) {
  return pd_create_dense(__func__, PD_KIND_VECTOR, 1, size, PD_ZEROS, NULL, useGPU);
}

paddle_vector paddle_vector_create_from(paddle_real *array, uint64_t size, bool copy, bool useGPU) {
  return pd_create_dense(__func__, PD_KIND_VECTOR, 1, size, copy ? PD_COPY_OF : PD_ALIAS_OF, array,
                         useGPU);
}

paddle_error paddle_vector_destroy(paddle_vector vec) {
  return PD_REPORT(pd_handle_destroy(vec, PD_KINDS_ARRAY, "vec"));
}

paddle_error paddle_vector_get_buffer(paddle_vector vec, paddle_real **buffer) {
  return PD_REPORT(pd_call_get_buffer(PD_VECTOR(vec), buffer));
}

paddle_error paddle_vector_resize(paddle_vector vec, uint64_t size) {
  return PD_REPORT(pd_call_resize_vector(PD_VECTOR(vec), size));
}

paddle_error paddle_vector_get_size(paddle_vector vec, uint64_t *size) {
  return PD_REPORT(pd_call_get_size(PD_VECTOR(vec), size));
}

paddle_error paddle_vector_get_device(paddle_vector vec, bool *useGPU) {
  return PD_REPORT(pd_call_get_device(PD_VECTOR(vec), useGPU));
}

paddle_error paddle_vector_get_element(paddle_vector vec, uint64_t index, paddle_real *value) {
  return PD_REPORT(pd_call_get_element(PD_VECTOR(vec), 0, index, value));
}

paddle_error paddle_vector_set_value(paddle_vector vec, const paddle_real *values) {
  return PD_REPORT(pd_call_set_values(PD_VECTOR(vec), values));
}

paddle_error paddle_vector_get_value(paddle_vector vec, paddle_real *result) {
  return PD_REPORT(pd_call_get_values(PD_VECTOR(vec), result));
}

paddle_error paddle_vector_view_range(paddle_vector view, paddle_vector parent, uint64_t first,
                                      uint64_t count) {
  return PD_REPORT(pd_call_view_range(PD_VECTOR(view), PD_REALS(parent), first, count));
}

paddle_error paddle_vector_copy(paddle_vector out, paddle_vector source) {
  return PD_REPORT(pd_call_copy(PD_REALS(out), PD_REALS(source)));
}

paddle_error paddle_vector_save(paddle_vector vec, const char *path) {
  return PD_REPORT(pd_call_save(PD_VECTOR(vec), path));
}

paddle_error paddle_vector_load(paddle_vector vec, const char *path) {
  return PD_REPORT(pd_call_load(PD_VECTOR(vec), path));
}
