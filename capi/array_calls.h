// The bodies that the calls on ivectors, vectors and matrices have in common.
#ifndef PD_CAPI_ARRAY_CALLS_H
#define PD_CAPI_ARRAY_CALLS_H

#include "capi/handle.h"

// A handle as it was passed, the kinds it may be, and the parameter's name.
typedef struct {
  void *pointer;
  unsigned kinds;
  const char *name;
} pd_param;

#define PD_IVECTOR(parameter) ((pd_param){(parameter), PD_KIND_IVECTOR, #parameter})
#define PD_VECTOR(parameter) ((pd_param){(parameter), PD_KIND_VECTOR, #parameter})
#define PD_MATRIX(parameter) ((pd_param){(parameter), PD_KIND_MATRIX, #parameter})
#define PD_REALS(parameter) ((pd_param){(parameter), PD_KINDS_REAL, #parameter})

static inline paddle_error pd_param_array(pd_array **array, pd_param param) {
  return pd_unwrap_array(array, param.pointer, param.kinds, param.name);
}

static inline paddle_error pd_param_handle(pd_handle **handle, pd_param param) {
  return pd_unwrap_handle(handle, param.pointer, param.kinds, param.name);
}

paddle_error pd_find_slot(pd_slot **slot, void *args, uint64_t id);

typedef enum { PD_ZEROS, PD_COPY_OF, PD_ALIAS_OF } pd_content;

void *pd_create_dense(const char *function, unsigned kind, uint64_t rows, uint64_t cols,
                      pd_content content, void *values, bool use_gpu);

paddle_error pd_call_resize_vector(pd_param self, uint64_t size);
paddle_error pd_call_get_size(pd_param self, uint64_t *size);
paddle_error pd_call_get_device(pd_param self, bool *use_gpu);
// `buffer` is the address of a pointer to the element type.
paddle_error pd_call_get_buffer(pd_param self, void *buffer);
paddle_error pd_call_get_element(pd_param self, uint64_t row, uint64_t col, void *value);
paddle_error pd_call_set_values(pd_param self, const void *values);
paddle_error pd_call_get_values(pd_param self, void *result);
paddle_error pd_call_view_range(pd_param view, pd_param parent, uint64_t first, uint64_t count);
paddle_error pd_call_copy(pd_param out, pd_param source);
paddle_error pd_call_save(pd_param self, const char *path);
paddle_error pd_call_load(pd_param self, const char *path);

// `count` of `what` from `first` on lie within `total`.
paddle_error pd_check_range(const char *what, uint64_t first, uint64_t count, size_t total);
paddle_error pd_check_position(const char *what, uint64_t position, size_t total);

#endif
