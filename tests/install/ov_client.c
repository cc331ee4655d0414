/* A program written for OpenVINO, valid as C99 and as C++98. The header brings printf. */
#include "openvino/c/openvino.h"

int main(void) {
  int64_t dims[] = {2, 3};
  ov_shape_t shape = {2, dims};
  ov_tensor_t *tensor = NULL;
  size_t bytes = 0;
  ov_status_e status = ov_tensor_create(F32, shape, &tensor);
  if (status == OK) status = ov_tensor_get_byte_size(tensor, &bytes);
  ov_tensor_free(tensor);
  printf("%s\n", ov_get_error_info(status));
  return bytes == 24 ? 0 : 1;
}
