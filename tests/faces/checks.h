// Assertions for calls whose only error channel is the thread's message, and tensors to try.
#ifndef PD_TESTS_FACES_CHECKS_H
#define PD_TESTS_FACES_CHECKS_H

#include <openvino/c/ov_paddle.h>
#include <pd/pd_inference_api.h>
#include <pd/pd_paddle.h>

#include "tests/handles/checks.h"

// The call sets a message that starts with the function's name and contains `cause`.
#define CHECK_REFUSED(call, cause) \
  (clear_message(), (call), check_message((cause), #call, __FILE__, __LINE__))
// The same for a call with a result, which is `want`.
#define CHECK_FAILS(call, want, cause) \
  (clear_message(), CHECK((call) == (want)), check_message((cause), #call, __FILE__, __LINE__))
// The call sets no message.
#define CHECK_QUIET(call) (clear_message(), (call), check_message(NULL, #call, __FILE__, __LINE__))

#define LIST(type, ...) sizeof((type[]){__VA_ARGS__}) / sizeof(type), ((type[]){__VA_ARGS__})
#define OV_SHAPE(...) ((ov_shape_t){LIST(int64_t, __VA_ARGS__)})
#define RESHAPE(tensor, ...) CHECK_QUIET(PD_TensorReshape(tensor, LIST(int32_t, __VA_ARGS__)))
#define LEVEL(...) (&(PD_OneDimArraySize){LIST(size_t, __VA_ARGS__)})
#define LOD(...) (&(PD_TwoDimArraySize){LIST(PD_OneDimArraySize *, __VA_ARGS__)})

void clear_message(void);
void check_message(const char *cause, const char *call, const char *file, int line);

// The device under test.
PD_PlaceType test_pd_place(void);

// Text such as "2 3" and "0 1 | 0 2", valid until the next call of the same function.
const char *pd_shape_text(PD_Tensor *tensor);
const char *pd_lod_text(PD_Tensor *tensor);

#define CHECK_TEXT(got, want) check_text((got), (want), __FILE__, __LINE__)
void check_text(const char *got, const char *want, const char *file, int line);

#endif
