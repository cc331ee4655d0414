#include "capi/handle.h"

#include <stdlib.h>

static const char *kind_name(unsigned kinds) {
  switch (kinds) {
    case PD_KIND_IVECTOR: return "a paddle_ivector";
    case PD_KIND_VECTOR: return "a paddle_vector";
    case PD_KIND_MATRIX: return "a paddle_matrix";
    case PD_KIND_ARGUMENTS: return "a paddle_arguments";
    case PD_KIND_MACHINE: return "a paddle_gradient_machine";
    case PD_KIND_UPDATER: return "a paddle_updater";
    case PD_KIND_EVALUATOR: return "a paddle_evaluator";
    case PD_KIND_BUILDER: return "a paddle_builder";
    case PD_KIND_TENSOR: return "a paddle_tensor";
    case PD_KIND_VARIABLE: return "a paddle_variable";
    case PD_KINDS_REAL: return "a paddle_matrix or paddle_vector";
    default: return "a vector or matrix";
  }
}

void pd_explain_handle(const void *pointer, unsigned kinds, const char *name) {
  unsigned kind = pd_handle_kind(pointer);
  if (!pointer) {
    pd_message_set("%s is NULL", name);
  } else if (kind == 0) {
    pd_message_set("%s (%p) is no live handle: it may be destroyed, or a handle's address", name,
                   pointer);
  } else if (kind & kinds) {
    pd_message_set("%s is a none handle, which holds nothing", name);
  } else {
    pd_message_set("%s is %s, and %s is needed", name, kind_name(kind), kind_name(kinds));
  }
}

void *pd_handle_create(const char *function, unsigned kind, pd_array *array, paddle_error error) {
  pd_handle *handle = error ? NULL : malloc(sizeof *handle);
  if (!handle) {
    pd_in_context(function, error ? error : pd_out_of_memory(sizeof *handle));
    pd_array_release(array);
    return NULL;
  }
  handle->tag = pd_handle_key(handle) ^ kind;
  if (kind == PD_KIND_ARGUMENTS) {
    handle->arguments = (pd_arguments){0};
  } else {
    handle->array = array;
  }
  return handle;
}

paddle_error pd_wrap_object(void **pointer, unsigned kind, void *object) {
  pd_handle *handle = malloc(sizeof *handle);
  if (!handle) return pd_out_of_memory(sizeof *handle);
  *handle = (pd_handle){.object = object};
  handle->tag = pd_handle_key(handle) ^ kind;
  *pointer = handle;
  return kPD_NO_ERROR;
}

paddle_error pd_handle_destroy(void *pointer, unsigned kinds, const char *name) {
  pd_handle *handle = NULL;
  PD_TRY(pd_unwrap_handle(&handle, pointer, kinds, name));
  if (kinds == PD_KIND_ARGUMENTS) {
    pd_arguments_free(&handle->arguments);
  } else if (kinds & PD_KINDS_ARRAY) {
    pd_array_release(handle->array);
  }
  pd_handle_revoke(&handle->tag);
  free(handle);
  return kPD_NO_ERROR;
}
