// Saving a model with its present weights, as <paddle/save.h> describes.
#ifndef PD_NET_SAVE_H
#define PD_NET_SAVE_H

#include "net/model.h"

typedef struct {
  enum {
    PD_SAVE_DIRECTORY,
    PD_SAVE_ARCHIVE,
    PD_SAVE_MERGED,
    PD_SAVE_INFERENCE_CONFIG,
    PD_SAVE_CONFIG
  } form;
  const char *path;
  bool gzip;
  const char *const *outputs;
  size_t output_count;  // 0 for the predictions
} pd_save_request;

paddle_error pd_save_model(pd_model *model, pd_save_request request);

#endif
