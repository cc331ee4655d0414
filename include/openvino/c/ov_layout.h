/* The layout type, for source that names it. No function here takes a layout. */
#ifndef PADDLE_CAPI_OV_LAYOUT_H
#define PADDLE_CAPI_OV_LAYOUT_H

#include "ov_common.h"

typedef struct ov_layout ov_layout_t;

#endif
