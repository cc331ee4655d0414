#include "capi/pd/arrays.h"

#include <stdlib.h>
#include <string.h>

#include "capi/face.h"

// Gives a struct of `header_bytes`, and separate entries, which a caller may swap or free.
static void *allocate(size_t header_bytes, void **entries, size_t size, size_t entry_bytes) {
  void *header = malloc(header_bytes);
  *entries = size > 0 ? calloc(size, entry_bytes) : NULL;
  if (header && (*entries || size == 0)) return header;
  free(header);
  free(*entries);
  return FACE_OUT_OF_MEMORY(NULL);
}

PD_OneDimArrayInt32 *pd_infer_int32_array(size_t size) {
  void *entries = NULL;
  PD_OneDimArrayInt32 *array = allocate(sizeof *array, &entries, size, sizeof(int32_t));
  if (array) *array = (PD_OneDimArrayInt32){size, entries};
  return array;
}

PD_OneDimArrayInt64 *pd_infer_int64_array(size_t size) {
  void *entries = NULL;
  PD_OneDimArrayInt64 *array = allocate(sizeof *array, &entries, size, sizeof(int64_t));
  if (array) *array = (PD_OneDimArrayInt64){size, entries};
  return array;
}

PD_OneDimArraySize *pd_infer_size_array(size_t size) {
  void *entries = NULL;
  PD_OneDimArraySize *array = allocate(sizeof *array, &entries, size, sizeof(size_t));
  if (array) *array = (PD_OneDimArraySize){size, entries};
  return array;
}

PD_TwoDimArraySize *pd_infer_size_arrays(size_t size) {
  void *entries = NULL;
  PD_TwoDimArraySize *array = allocate(sizeof *array, &entries, size, sizeof(void *));
  if (array) *array = (PD_TwoDimArraySize){size, entries};
  return array;
}

PD_OneDimArrayCstr *pd_infer_cstr_array(size_t size) {
  void *entries = NULL;
  PD_OneDimArrayCstr *array = allocate(sizeof *array, &entries, size, sizeof(char *));
  if (array) *array = (PD_OneDimArrayCstr){size, entries};
  return array;
}

PD_IOInfos *pd_infer_info_array(size_t size) {
  void *entries = NULL;
  PD_IOInfos *array = allocate(sizeof *array, &entries, size, sizeof(void *));
  if (array) *array = (PD_IOInfos){size, entries};
  return array;
}

PD_Cstr *pd_infer_cstr(const char *text) {
  void *entries = NULL;
  size_t size = *text ? strlen(text) + 1 : 0;
  PD_Cstr *cstr = allocate(sizeof *cstr, &entries, size, 1);
  if (cstr) *cstr = (PD_Cstr){size, size > 0 ? memcpy(entries, text, size) : NULL};
  return cstr;
}

void PD_OneDimArrayInt32Destroy(PD_OneDimArrayInt32 *array) {
  if (array) free(array->data);
  free(array);
}

void PD_OneDimArrayInt64Destroy(PD_OneDimArrayInt64 *array) {
  if (array) free(array->data);
  free(array);
}

void PD_OneDimArraySizeDestroy(PD_OneDimArraySize *array) {
  if (array) free(array->data);
  free(array);
}

void PD_CstrDestroy(PD_Cstr *cstr) {
  if (cstr) free(cstr->data);
  free(cstr);
}

void PD_OneDimArrayCstrDestroy(PD_OneDimArrayCstr *array) {
  if (!array) return;
  for (size_t i = 0; i < array->size; i++) free(array->data[i]);
  free(array->data);
  free(array);
}

void PD_TwoDimArraySizeDestroy(PD_TwoDimArraySize *array) {
  if (!array) return;
  for (size_t i = 0; i < array->size; i++) PD_OneDimArraySizeDestroy(array->data[i]);
  free(array->data);
  free(array);
}

void PD_IOInfoDestroy(PD_IOInfo *io_info) {
  if (!io_info) return;
  PD_CstrDestroy(io_info->name);
  PD_OneDimArrayInt64Destroy(io_info->shape);
  free(io_info);
}

void PD_IOInfosDestroy(PD_IOInfos *io_infos) {
  if (!io_infos) return;
  for (size_t i = 0; i < io_infos->size; i++) PD_IOInfoDestroy(io_infos->io_info[i]);
  free(io_infos->io_info);
  free(io_infos);
}
