// Files that hold a network: a bare config, or a merged model with the parameters after it.
#ifndef PD_NET_FORMATS_MODEL_FILE_H
#define PD_NET_FORMATS_MODEL_FILE_H

#include <stdbool.h>

#include "net/formats/source.h"

// What a call takes. Anything else gets a message on what it seems to be.
typedef enum { PD_WANT_CONFIG, PD_WANT_MERGED, PD_WANT_EITHER } pd_model_want;

// A model file that is read as far as the end of its config. The records of a merged model then go
// from `records` straight into their arrays, so that the weights are never in memory twice.
typedef struct {
  pd_bytes config;
  bool merged;
  pd_source records;  // for pd_parameters_from_source
} pd_model_stream;

// Gzipped or not. A stream that fails to open needs no closing.
paddle_error pd_model_open_bytes(pd_model_stream *stream, pd_bytes bytes, pd_model_want want);
// Takes either kind. Messages start with the path.
paddle_error pd_model_open(pd_model_stream *stream, const char *path);
void pd_model_close(pd_model_stream *stream);

#endif
