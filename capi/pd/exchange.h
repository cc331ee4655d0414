// Between a predictor's named tensors and the slots of a machine's arguments.
#ifndef PD_CAPI_PD_EXCHANGE_H
#define PD_CAPI_PD_EXCHANGE_H

#include "capi/pd/slot.h"

typedef struct {
  paddle_slot_info info;
  pd_infer_slot *slot;
} pd_infer_port;

// Neither copies values that already have the right type.
paddle_error pd_infer_put_input(paddle_arguments args, size_t index, const pd_infer_port *port);
paddle_error pd_infer_take_output(const pd_infer_port *port, paddle_arguments args, size_t index);

#endif
