// Files that hold a network: a bare config, or a merged model with the parameters after it.
#ifndef PD_NET_FORMATS_MODEL_FILE_H
#define PD_NET_FORMATS_MODEL_FILE_H

#include <stdbool.h>

#include "net/formats/source.h"

// Both point into the bytes that were split.
typedef struct {
  pd_bytes config, records;
  bool merged;
} pd_model_file;

// Anything but a merged model, a bare config too, gets a message on what it seems to be.
paddle_error pd_merged_split(pd_model_file *parts, pd_bytes merged);

// A merged model or a bare config.
paddle_error pd_model_split(pd_model_file *parts, pd_bytes bytes);

// A model file that is read as far as the end of its config. The records of a merged model then go
// from `records` straight into their arrays, so that the weights are never in memory twice.
typedef struct {
  pd_bytes config;
  bool merged;
  pd_source records;  // for pd_parameters_from_source
} pd_model_stream;

// Gzipped or not. Messages start with the path. A stream that fails to open needs no closing.
paddle_error pd_model_open(pd_model_stream *stream, const char *path);
void pd_model_close(pd_model_stream *stream);

#endif
