/* A program written for Paddle Inference, valid as C99 and as C++98. The header brings printf. */
#include "pd_inference_api.h"

/* A table of calls names the original's exact types. */
static void (*const reshape)(PD_Tensor *, size_t, int32_t *) = PD_TensorReshape;

int main(void) {
  int32_t dims[] = {1, 2};
  float in[] = {3, 4}, out[] = {0, 0};
  PD_Tensor *tensor = PD_TensorCreate("x", PD_PLACE_CPU);
  PD_Config *config = PD_ConfigCreate();
  /* Both of these gained an argument between releases. */
  PD_ConfigEnableUseGpu(config, 100, 0);
  PD_ConfigEnableUseGpu(config, 100, 0, PD_PRECISION_FLOAT32);
  PD_ConfigEnableMemoryOptim(config);
  PD_ConfigEnableMemoryOptim(config, TRUE);
  PD_ConfigDestroy(config);
  reshape(tensor, 2, dims);
  PD_TensorCopyFromCpuFloat(tensor, in);
  PD_TensorCopyToCpuFloat(tensor, out);
  PD_TensorDestroy(tensor);
  printf("%g %g\n", out[0], out[1]);
  return out[0] == 3 && out[1] == 4 ? 0 : 1;
}
