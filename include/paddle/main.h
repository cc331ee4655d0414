/* Start-up and process-wide settings. */
#ifndef __PADDLE_CAPI_MAIN_H__
#define __PADDLE_CAPI_MAIN_H__

#include <stdbool.h>
#include <stdint.h>

#include "config.h"
#include "error.h"

#ifdef __cplusplus
extern "C" {
#endif

/**
 * Reads flags such as "--use_gpu=false" from argv[0] to argv[argc - 1]. Unknown flags and other
 * words, a program name included, are ignored. Calls after the first that succeeds do nothing.
 * CPU work needs no call at all. "--legacy_avg_pool" makes average pooling count the padding, as
 * models trained with Paddle v0.10 or earlier expect.
 * Ownership: the strings are neither written nor kept.
 * Errors: kPD_OUT_OF_RANGE for a known flag with a bad value; kPD_NOT_SUPPORTED for use_gpu with no
 *   usable GPU, or a gpu_id other than that of a GPU already in use; kPD_NULLPTR for a NULL argv
 *   with argc above 0.
 * Threads: any, also racing.
 */
PD_API paddle_error paddle_init(int argc, char **argv);

/**
 * Under use_gpu, makes gpu_id the calling thread's current CUDA device. No thread has to call it.
 * Ownership: nothing is created. Errors: those of reaching the GPU, under use_gpu. Threads: any.
 */
PD_API paddle_error paddle_init_thread(void);

/**
 * Sets how many threads one large call may use, ours and OpenBLAS's (whose count the whole process
 * shares). 0 restores the default, which is the number of CPUs that the process may run on.
 * Ownership: the library owns its threads. Errors: kPD_OUT_OF_RANGE outside 0 to 1024.
 * Threads: any; it waits for threaded calls that are under way.
 */
PD_API paddle_error paddle_set_num_threads(int count);

/**
 * Reports the library's version, the CPU kernel set in use ("reference", "blas", "avx2" or
 * "avx512"), OpenBLAS's description of its build, and the thread count. Any output may be NULL.
 * Ownership: the strings are static. Errors: none. Threads: any.
 */
PD_API paddle_error paddle_get_runtime_info(const char **version, const char **kernels,
                                            const char **blas, int *threads);

#ifdef __cplusplus
}
#endif

#endif
