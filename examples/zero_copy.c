// One buffer passes through every kind of handle into a product, and is never copied.
#include <openvino/c/ov_paddle.h>
#include <paddle/capi.h>
#include <pd_paddle.h>
#include <stdio.h>
#include <stdlib.h>

#include "check.h"

static void release(void *data, void *context) {
  (void)context;
  printf("the buffer is freed\n");
  free(data);
}

// Each of these three ends the handle that it is given, so the other face alone holds the buffer.
static paddle_tensor through_pd(paddle_tensor tensor) {
  PD_Tensor *pd = created(PD_TensorCreate("x", PD_PLACE_CPU));
  check(paddle_tensor_to_pd(tensor, pd));
  check(paddle_tensor_destroy(tensor));
  PD_TensorReshape(pd, 2, (int32_t[]){1, 6});
  tensor = created(paddle_tensor_from_pd(pd));
  PD_TensorDestroy(pd);
  return tensor;
}

static paddle_tensor through_ov(paddle_tensor tensor) {
  ov_tensor_t *ov = NULL;
  check(paddle_tensor_to_ov(tensor, &ov));
  check(paddle_tensor_destroy(tensor));
  if (ov_tensor_set_shape(ov, (ov_shape_t){2, (int64_t[]){2, 3}}) != OK) check(kPD_OUT_OF_RANGE);
  tensor = created(paddle_tensor_from_ov(ov));
  ov_tensor_free(ov);
  return tensor;
}

static paddle_tensor through_dlpack(paddle_tensor tensor) {
  struct DLManagedTensorVersioned *managed = NULL;  // what NumPy or PyTorch would take
  check(paddle_tensor_to_dlpack_versioned(tensor, &managed));
  check(paddle_tensor_destroy(tensor));
  return created(paddle_tensor_from_dlpack_versioned(managed));
}

static void describe(const char *face, paddle_tensor tensor, const void *buffer) {
  const void *values = NULL;
  const int64_t *dims = NULL;
  check(paddle_tensor_get_const_buffer(tensor, &values));
  check(paddle_tensor_get_shape(tensor, &dims, NULL));
  printf("after %s: %d x %d, %s\n", face, (int)dims[0], (int)dims[1],
         values == buffer ? "in place" : "copied");
}

int main(void) {
  paddle_real *buffer = created(calloc(6, sizeof *buffer));
  paddle_blob_options options = {.deleter = release};
  paddle_tensor tensor =
      created(paddle_tensor_from_blob(buffer, (int64_t[]){6, 1}, 2, kPD_DTYPE_REAL, &options));
  describe("from_blob", tensor, buffer);
  tensor = through_pd(tensor);
  describe("PD_Tensor", tensor, buffer);
  tensor = through_ov(tensor);
  describe("ov_tensor_t", tensor, buffer);
  tensor = through_dlpack(tensor);
  describe("DLPack", tensor, buffer);

  paddle_matrix a = created(paddle_matrix_create_none());
  check(paddle_matrix_move_tensor(a, tensor));
  check(paddle_tensor_destroy(tensor));
  for (int i = 0; i < 6; i++) buffer[i] = (paddle_real)(i + 1);  // late, and still seen

  paddle_real values[4];
  paddle_matrix product = created(paddle_matrix_create_from(values, 2, 2, /*copy=*/false, false));
  check(paddle_matrix_mul(product, a, false, a, true, 1, 0));
  printf("times its transpose: %g %g | %g %g\n", values[0], values[1], values[2], values[3]);
  check(paddle_matrix_destroy(product));
  check(paddle_matrix_destroy(a));
  return 0;
}
