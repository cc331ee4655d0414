// The model that the command line names.
#ifndef PD_TOOLS_MODEL_H
#define PD_TOOLS_MODEL_H

#include "net/machine.h"
#include "tools/options.h"

typedef struct {
  pd_model_stream stream;
  pd_config config;
} model_file;

// With the weights of PARAMETERS, or else those of a merged model. Once per file.
paddle_error make_machine(pd_machine **machine, model_file *file, const options *chosen);

// Refuses a damaged network, and passes one that is only more than this library can run.
paddle_error check_network(const model_file *file, const options *chosen);

#endif
