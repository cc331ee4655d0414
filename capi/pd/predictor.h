#ifndef PD_CAPI_PD_PREDICTOR_H
#define PD_CAPI_PD_PREDICTOR_H

#include <pd/pd_predictor.h>

#include "capi/pd/exchange.h"

// The inputs or the outputs.
typedef struct {
  size_t count;
  pd_infer_port *ports;
  paddle_arguments args;
} pd_infer_side;

struct PD_Predictor {
  paddle_gradient_machine machine;
  paddle_place place;
  pd_infer_side inputs, outputs;
};

static inline paddle_dtype pd_infer_declared_dtype(const paddle_slot_info *info) {
  return info->kind == kPD_SLOT_IDS ? kPD_DTYPE_INT64 : kPD_DTYPE_FLOAT32;
}

#endif
