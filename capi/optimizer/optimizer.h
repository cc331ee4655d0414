// The object behind the legacy optimizer API, which is a library over the exported math calls.
#ifndef PD_CAPI_OPTIMIZER_OPTIMIZER_H
#define PD_CAPI_OPTIMIZER_OPTIMIZER_H

#include <paddle/optimizer/optimizer.h>
#include <protobuf-c/protobuf-c.h>

#include "capi/face.h"

enum { PD_OPT_SGD = 1, PD_OPT_ADADELTA, PD_OPT_ADAGRAD, PD_OPT_ADAM };
enum { PD_OPT_ACCUMULATORS = 3 };

// A rule takes several passes, so it works on pieces that stay in the first-level cache.
enum { PD_OPT_PIECE = 1024 };

typedef struct {
  bool linear;
  double start, fall, floor;
} pd_opt_rate;

typedef struct {
  int method;
  bool nesterov;
  double momentum, decay, epsilon, rho, beta1, beta2;
  pd_opt_rate rate;
} pd_opt_settings;

struct paddle_optimizer {
  pd_opt_settings settings;
  void *buffer;  // of floats, which need not be aligned
  size_t count;
  uint64_t steps;
  size_t accumulator_count;
  paddle_vector accumulators[PD_OPT_ACCUMULATORS];
  // Of the piece in hand.
  paddle_vector views[PD_OPT_ACCUMULATORS], weights, gradient, work;
};

// unpack.c

// Of a config, and of a state apart from its values.
enum { PD_OPT_MAX_MESSAGE_BYTES = 1 << 20 };

// `what` names the bytes in a message. Free the result with protobuf_c_message_free_unpacked.
paddle_error pd_opt_unpack(ProtobufCMessage **message, const ProtobufCMessageDescriptor *type,
                           const char *what, const void *bytes, size_t size, size_t limit);

// settings.c

paddle_error pd_opt_read_config(pd_opt_settings *settings, const unsigned char *bytes, size_t size);
paddle_error pd_opt_check_rate(const pd_opt_rate *rate);

// step.c

// Makes the accumulators and working vectors. The caller destroys them, also after a failure.
paddle_error pd_opt_equip(paddle_optimizer *o);
paddle_error pd_opt_step(paddle_optimizer *o, const void *gradient);

// state.c

// The buffer is written last, and only if all else has passed.
paddle_error pd_opt_read_state(paddle_optimizer *o, const char *bytes, size_t size);
paddle_error pd_opt_write_state(char **bytes, size_t *size, const paddle_optimizer *o);

#endif
