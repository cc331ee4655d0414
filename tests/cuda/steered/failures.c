// Whichever CUDA call fails, the library says so, loses nothing and goes on.
#include <string.h>

#include "tests/cuda/steered/calls.h"
#include "tests/handles/fresh_process.h"
#include "tests/handles/workload.h"

static size_t queued_work(void) {
  return standin_counts.launches + standin_counts.products + standin_counts.uploads +
         standin_counts.device_copies;
}

// Gives false once the call has fewer steps than this.
static bool fail_at(const gpu_call *c, const operands *o, size_t step) {
  name_row("%s, CUDA call %zu", c->name, step);
  standin_counters before = standin_counts;
  size_t work = queued_work();
  standin_counts.failed_call = NULL;
  standin_machine.failing_call = standin_counts.calls + step;
  spoil_message();
  paddle_error error = c->call(o);
  standin_machine.failing_call = 0;
  if (!standin_counts.failed_call) return !CHECK(error == kPD_NO_ERROR && step > 1) && step < 999;

  CHECK_CUDA(cudaGetLastError());
  if (error == kPD_NO_ERROR) {
    // Only handing memory back may fail in silence, and then that memory stays taken.
    CHECK(standin_counts.live_objects == before.live_objects + 1);
    return false;
  }
  CHECK(error == kPD_UNDEFINED_ERROR && strstr(paddle_last_error(), "failed on the GPU"));
  CHECK(standin_counts.live_objects == before.live_objects);
  CHECK(standin_counts.downloads == before.downloads || standin_counts.queued == 0);
  if (queued_work() == work) CHECK_MATRIX(o->out, 3, 4, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
  return true;
}

static void any_cuda_call_may_fail(void) {
  for (size_t i = 0; i < gpu_call_count; i++) {
    bool more = true;
    for (size_t step = 1; more; step++) {
      operands o = make_operands();
      more = fail_at(&gpu_calls[i], &o, step);
      free_operands(&o);
    }
  }
}

// Running out is the one failure that a sound GPU has, so it must come before any write.
static void no_memory_changes_nothing(void) {
  size_t refused = 0, memory_bytes = standin_machine.memory_bytes;
  for (size_t i = 0; i < gpu_call_count; i++) {
    name_row("%s", gpu_calls[i].name);
    operands o = make_operands();
    size_t work = queued_work();
    standin_machine.memory_bytes = 0;
    paddle_error error = gpu_calls[i].call(&o);
    standin_machine.memory_bytes = memory_bytes;
    if (error) {
      refused++;
      CHECK(error == kPD_UNDEFINED_ERROR && strstr(paddle_last_error(), "out of GPU memory for"));
      CHECK(queued_work() == work);
    }
    free_operands(&o);
  }
  CHECK(refused > 0);
}

static void a_lost_device_fails_every_call_and_spares_the_cpu(void) {
  static const struct {
    const char *cause;
    cudaError_t status;
  } cases[] = {{"an illegal memory access", cudaErrorIllegalAddress},
               {"(CUDA error 4)", cudaErrorCudartUnloading}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    if (!in_fresh_process(cases[i].cause, NULL)) continue;
    operands o = make_operands();
    standin_machine.driver_error = cases[i].status;
    for (size_t c = 0; c < gpu_call_count; c++) {
      name_row("%s", gpu_calls[c].name);
      CHECK_CODE(gpu_calls[c].call(&o), kPD_UNDEFINED_ERROR, cases[i].cause);
    }
    free_operands(&o);
    CHECK(threaded_fill_is_right(5));
  }
}

TEST_SUITE(failures, TEST(any_cuda_call_may_fail), TEST(no_memory_changes_nothing),
           TEST(a_lost_device_fails_every_call_and_spares_the_cpu))
