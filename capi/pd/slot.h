// What a PD_Tensor refers to: a name, a shape, and a buffer that follows the shape when written.
#ifndef PD_CAPI_PD_SLOT_H
#define PD_CAPI_PD_SLOT_H

#include <pd/pd_tensor.h>
#include <stdlib.h>

#include "capi/face.h"
#include "math/refcount.h"

typedef struct pd_infer_slot pd_infer_slot;

struct PD_Tensor {
  pd_infer_slot *slot;
};

struct pd_infer_slot {
  PD_Tensor own_handle;  // spares a tensor with no predictor a second allocation
  atomic_size_t references;
  paddle_place place;  // where values that are copied in go
  paddle_dtype dtype;  // that of `values`; until then the declared one, or 0
  bool is_output;
  bool has_shape;
  bool shape_is_current;  // no run has used it, so a new LoD is meant for it
  paddle_tensor values;   // contiguous, or NULL. Its own dims and LoD mean nothing here
  size_t held;            // the most values that this buffer has had
  paddle_tensor lod;      // NULL, or a tensor with no storage that carries the LoD
  size_t count, rank;
  int64_t dims[PADDLE_TENSOR_MAX_RANK];
  char name[];
};

static inline paddle_error pd_infer_place(paddle_place *place, PD_PlaceType type) {
  if (type != PD_PLACE_CPU && type != PD_PLACE_GPU) {
    return FACE_FAIL(kPD_NOT_SUPPORTED, "place %d is neither PD_PLACE_CPU nor PD_PLACE_GPU", type);
  }
  *place = type == PD_PLACE_GPU ? kPD_PLACE_GPU : kPD_PLACE_CPU;
  return type == PD_PLACE_GPU ? paddle_gpu_get_info(NULL) : kPD_NO_ERROR;
}

PD_DataType pd_infer_data_type(paddle_dtype dtype);

// NULL, with a message, without memory.
pd_infer_slot *pd_infer_slot_create(const char *name, paddle_place place);

static inline void pd_infer_slot_release(pd_infer_slot *slot) {
  if (!slot || !pd_count_release(&slot->references)) return;
  face_drop_tensor(slot->values);
  face_drop_tensor(slot->lod);
  free(slot);
}

// `count` is the product of the dims.
void pd_infer_slot_set_shape(pd_infer_slot *slot, const int64_t *dims, size_t rank, size_t count);

// Fails unless the buffer covers the shape.
paddle_error pd_infer_slot_check_values(const pd_infer_slot *slot);

// Makes the buffer fit the shape, and copies `data` into it unless that is NULL.
paddle_error pd_infer_slot_write(pd_infer_slot *slot, paddle_dtype dtype, paddle_place place,
                                 const void *data);

// Shares the values of `tensor`, and takes its shape and LoD.
paddle_error pd_infer_slot_assign(pd_infer_slot *slot, paddle_tensor tensor);

// A new tensor with the slot's values, shape and LoD.
paddle_error pd_infer_slot_view(paddle_tensor *view, const pd_infer_slot *slot);

#endif
