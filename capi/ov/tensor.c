#include "capi/ov/tensor.h"

#include <stdlib.h>

#include "capi/ov/shape.h"
#include "capi/ov/strings.h"

static size_t rank_of(ov_shape_t shape) { return shape.rank > 0 ? (size_t)shape.rank : 0; }

static ov_status_e count_elements(size_t *count, ov_shape_t shape) {
  if (shape.rank > 0 && !shape.dims) return FACE_FAIL(INVALID_C_PARAM, "shape.dims is NULL");
  if (face_check_rank(rank_of(shape))) return GENERAL_ERROR;
  return pd_ov_status(face_count_values(count, shape.dims, rank_of(shape)));
}

static void record_shape(ov_tensor_t *tensor, ov_shape_t shape, size_t count) {
  tensor->count = count;
  tensor->rank = rank_of(shape);
  for (size_t i = 0; i < rank_of(shape); i++) tensor->dims[i] = shape.dims[i];
}

ov_status_e pd_ov_tensor_make(ov_tensor_t **tensor, ov_element_type_e type, ov_shape_t shape,
                              void *data) {
  size_t count = 0;
  FACE_TRY(pd_ov_check_type(type));
  FACE_TRY(count_elements(&count, shape));
  ov_tensor_t *made = malloc(sizeof *made);
  if (!made) return FACE_OUT_OF_MEMORY(GENERAL_ERROR);
  made->type = type;
  made->can_grow = false;
  made->storage = NULL;
  made->data = data;
  made->capacity = count;
  record_shape(made, shape, count);
  *tensor = made;
  return OK;
}

static void release_buffer(ov_tensor_t *tensor) {
  if (!tensor->storage) return;
  if (tensor->type == STRING) pd_ov_strings_clear(tensor->data, tensor->capacity);
  paddle_tensor_destroy(tensor->storage);
}

static ov_status_e replace_buffer(ov_tensor_t *tensor, size_t capacity) {
  paddle_dtype dtype = pd_ov_types[tensor->type].dtype;
  int64_t length = (int64_t)(dtype ? capacity : pd_ov_byte_size(tensor->type, capacity));
  paddle_tensor storage =
      paddle_tensor_create(&length, 1, dtype ? dtype : kPD_DTYPE_UINT8, kPD_PLACE_CPU);
  if (!storage) return GENERAL_ERROR;
  release_buffer(tensor);
  tensor->storage = storage;
  tensor->capacity = capacity;
  tensor->can_grow = true;
  paddle_tensor_get_buffer(storage, &tensor->data);
  if (tensor->type == STRING) pd_ov_strings_init(tensor->data, capacity);
  return OK;
}

static ov_status_e create_owned(ov_tensor_t **tensor, ov_element_type_e type, ov_shape_t shape,
                                const char **strings, size_t string_count) {
  ov_tensor_t *made = NULL;
  FACE_TRY(pd_ov_tensor_make(&made, type, shape, NULL));
  ov_status_e status =
      string_count > made->count
          ? FACE_FAIL(INVALID_C_PARAM, "%zu strings for %zu elements", string_count, made->count)
          : replace_buffer(made, made->count);
  if (status == OK) status = pd_ov_strings_assign(made->data, strings, string_count);
  if (status == OK) {
    *tensor = made;
  } else {
    ov_tensor_free(made);
  }
  return status;
}

ov_status_e ov_tensor_create(const ov_element_type_e type, const ov_shape_t shape,
                             ov_tensor_t **tensor) {
  OV_REQUIRE(tensor);
  return OV_REPORT(create_owned(tensor, type, shape, NULL, 0));
}

ov_status_e ov_tensor_create_from_host_ptr(const ov_element_type_e type, const ov_shape_t shape,
                                           void *host_ptr, ov_tensor_t **tensor) {
  OV_REQUIRE(host_ptr);
  OV_REQUIRE(tensor);
  if (type == STRING) return OV_REPORT(FACE_FAIL(INVALID_C_PARAM, "strings cannot be borrowed"));
  return OV_REPORT(pd_ov_tensor_make(tensor, type, shape, host_ptr));
}

ov_status_e ov_tensor_create_from_string_array(const char **string_array, const size_t array_size,
                                               const ov_shape_t shape, ov_tensor_t **tensor) {
  OV_REQUIRE(string_array);
  OV_REQUIRE(tensor);
  return OV_REPORT(create_owned(tensor, STRING, shape, string_array, array_size));
}

void ov_tensor_free(ov_tensor_t *tensor) {
  if (tensor) release_buffer(tensor);
  free(tensor);
}

static ov_status_e check_holds_strings(const ov_tensor_t *tensor) {
  if (tensor->type == STRING) return OK;
  return FACE_FAIL(INVALID_C_PARAM, "the tensor holds %s, not STRING",
                   pd_ov_types[tensor->type].name);
}

ov_status_e ov_tensor_set_string_data(ov_tensor_t *tensor, const char **string_array,
                                      const size_t array_size) {
  OV_REQUIRE(tensor);
  OV_REQUIRE(string_array);
  OV_ENSURE(check_holds_strings(tensor));
  if (array_size != tensor->count) {
    return OV_REPORT(
        FACE_FAIL(INVALID_C_PARAM, "%zu strings for %zu elements", array_size, tensor->count));
  }
  return OV_REPORT(pd_ov_strings_assign(tensor->data, string_array, array_size));
}

ov_status_e ov_tensor_get_string(const ov_tensor_t *tensor, const size_t index,
                                 const char **string) {
  OV_REQUIRE(tensor);
  OV_REQUIRE(string);
  OV_ENSURE(check_holds_strings(tensor));
  if (index >= tensor->count) {
    return OV_REPORT(FACE_FAIL(OUT_OF_BOUNDS, "string %zu of %zu", index, tensor->count));
  }
  *string = ((const pd_ov_string *)tensor->data)[index].text;
  return OK;
}

static ov_status_e make_room(ov_tensor_t *tensor, size_t count) {
  if (count <= tensor->capacity) return OK;
  if (!tensor->can_grow) {
    return FACE_FAIL(GENERAL_ERROR, "the tensor borrows %zu elements and cannot grow to %zu",
                     tensor->capacity, count);
  }
  // A packed type may have room left in its last byte.
  bool fits =
      pd_ov_byte_size(tensor->type, count) == pd_ov_byte_size(tensor->type, tensor->capacity);
  return fits ? OK : replace_buffer(tensor, count);
}

ov_status_e ov_tensor_set_shape(ov_tensor_t *tensor, const ov_shape_t shape) {
  size_t count = 0;
  OV_REQUIRE(tensor);
  OV_ENSURE(count_elements(&count, shape));
  OV_ENSURE(make_room(tensor, count));
  record_shape(tensor, shape, count);
  return OK;
}

ov_status_e ov_tensor_get_shape(const ov_tensor_t *tensor, ov_shape_t *shape) {
  OV_REQUIRE(tensor);
  OV_REQUIRE(shape);
  return OV_REPORT(pd_ov_shape_make(shape, (int64_t)tensor->rank, tensor->dims));
}

ov_status_e ov_tensor_get_element_type(const ov_tensor_t *tensor, ov_element_type_e *type) {
  OV_REQUIRE(tensor);
  OV_REQUIRE(type);
  *type = tensor->type;
  return OK;
}

ov_status_e ov_tensor_get_size(const ov_tensor_t *tensor, size_t *elements_size) {
  OV_REQUIRE(tensor);
  OV_REQUIRE(elements_size);
  *elements_size = tensor->count;
  return OK;
}

ov_status_e ov_tensor_get_byte_size(const ov_tensor_t *tensor, size_t *byte_size) {
  OV_REQUIRE(tensor);
  OV_REQUIRE(byte_size);
  *byte_size = pd_ov_byte_size(tensor->type, tensor->count);
  return OK;
}

ov_status_e ov_tensor_data(const ov_tensor_t *tensor, void **data) {
  OV_REQUIRE(tensor);
  OV_REQUIRE(data);
  *data = tensor->data;
  return OK;
}
