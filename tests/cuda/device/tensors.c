// Tensors over the program's own CUDA memory.
#include "capi/tensor/dlpack_abi.h"
#include "tests/cuda/device/checks.h"
#include "tests/handles/fresh_process.h"
#include "tests/tensors/checks.h"

static paddle_tensor wrap(void *data, paddle_place place) {
  return paddle_tensor_from_blob(data, DIMS(2), kPD_DTYPE_INT32,
                                 &(paddle_blob_options){.place = place});
}

static void the_place_is_found_before_the_library_has_used_the_gpu(void) {
  if (!in_fresh_process("inference", NULL)) return;
  int host[2];
  void *device = NULL, *pinned = NULL, *managed = NULL;
  DESTROY_TENSORS(wrap(host, kPD_PLACE_UNDEFINED));
  CHECK_CUDA(cudaMalloc(&device, 8));
  CHECK_CUDA(cudaHostAlloc(&pinned, 8, cudaHostAllocDefault));
  CHECK_CUDA(cudaMallocManaged(&managed, 8, cudaMemAttachGlobal));
  void *const pointers[] = {host, pinned, managed, device};
  for (size_t i = 0; i < COUNT_OF(pointers); i++) {
    name_row("pointer %zu", i);
    bool gpu = pointers[i] == device;
    paddle_place right = gpu ? kPD_PLACE_GPU : kPD_PLACE_CPU;
    CHECK_NOT_CREATED(wrap(pointers[i], gpu ? kPD_PLACE_CPU : kPD_PLACE_GPU),
                      gpu ? "is on GPU 0" : "is host memory");
    paddle_tensor inferred = wrap(pointers[i], kPD_PLACE_UNDEFINED);
    int id = 7;
    CHECK(!paddle_tensor_get_place(inferred, NULL, &id) && id == (gpu ? 0 : -1));
    CHECK(place_of(inferred) == right && address_of(inferred) == pointers[i]);
    DESTROY_TENSORS(inferred, wrap(pointers[i], right));
  }
  CHECK_NOT_CREATED(wrap((char *)device + 1, kPD_PLACE_UNDEFINED), "not aligned");
  CHECK_CUDA(cudaFree(device));
  CHECK_CUDA(cudaFree(managed));
  CHECK_CUDA(cudaFreeHost(pinned));
}

static void another_gpu_is_refused(void) {
  int count = 0;
  void *device = NULL;
  DLManagedTensor managed = {{&count, {kDLCUDA, 1}, 0, {kDLInt, 32, 1}, NULL, NULL, 0}, NULL, NULL};
  CHECK_NOT_CREATED(paddle_tensor_from_dlpack(&managed), "on GPU 1, and this process uses GPU 0");
  managed.dl_tensor.device.device_id = 0;
  CHECK_NOT_CREATED(paddle_tensor_from_dlpack(&managed), "is host memory");
  CHECK_CUDA(cudaGetDeviceCount(&count));
  if (count < 2) return;
  CHECK_CUDA(cudaSetDevice(1));
  CHECK_CUDA(cudaMalloc(&device, 8));
  CHECK_NOT_CREATED(wrap(device, kPD_PLACE_GPU), "on GPU 1, and this process uses GPU 0");
  CHECK_NOT_CREATED(wrap(device, kPD_PLACE_UNDEFINED), "on GPU 1");
  CHECK_CUDA(cudaFree(device));
}

static void read_aside(void *data, void *result) {
  cudaStream_t stream = NULL;
  CHECK_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  CHECK_CUDA(cudaMemcpyAsync(result, data, 2 * sizeof(int), cudaMemcpyDefault, stream));
  CHECK_CUDA(cudaStreamSynchronize(stream));
  CHECK_CUDA(cudaStreamDestroy(stream));
}

static void queued_work_is_over_before_an_export_or_a_deleter(void) {
  void *device = NULL;
  int seen[2] = {0};
  DLManagedTensor *managed = NULL;
  CHECK_CUDA(cudaMalloc(&device, sizeof seen));
  paddle_blob_options options = {.deleter = read_aside, .context = seen};
  paddle_tensor t = paddle_tensor_from_blob(device, DIMS(2), kPD_DTYPE_INT32, &options);
  CHECK_OK(paddle_tensor_set_value(t, (int[]){1, 2}));
  CU_ASSERT_FATAL(!paddle_tensor_to_dlpack(t, &managed));
  read_aside(managed->dl_tensor.data, seen);
  CHECK(seen[0] == 1 && seen[1] == 2);
  managed->deleter(managed);
  CHECK_OK(paddle_tensor_set_value(t, (int[]){3, 4}));
  DESTROY_TENSORS(t);
  CHECK(seen[0] == 3 && seen[1] == 4);
  CHECK_CUDA(cudaFree(device));
}

TEST_SUITE(tensors, TEST(the_place_is_found_before_the_library_has_used_the_gpu),
           TEST(another_gpu_is_refused), TEST(queued_work_is_over_before_an_export_or_a_deleter))
