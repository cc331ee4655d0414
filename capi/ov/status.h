// How the ov functions report.
#ifndef PD_CAPI_OV_STATUS_H
#define PD_CAPI_OV_STATUS_H

#include <openvino/c/ov_common.h>

#include "capi/face.h"
#include "math/compiler.h"

// Puts the function's name before this thread's message, and publishes that of a GENERAL_ERROR.
PD_COLD void pd_ov_explain(const char *function, ov_status_e status);

static inline ov_status_e pd_ov_report(const char *function, ov_status_e status) {
  if (status != OK) pd_ov_explain(function, status);
  return status;
}

static inline ov_status_e pd_ov_status(paddle_error error) { return error ? GENERAL_ERROR : OK; }

// For public functions.
#define OV_REPORT(call) pd_ov_report(__func__, (call))
#define OV_ENSURE(call) FACE_TRY(OV_REPORT(call))
#define OV_REQUIRE(pointer) \
  if (!(pointer)) return OV_REPORT(FACE_FAIL(INVALID_C_PARAM, #pointer " is NULL"))

#endif
