// A folder with a file for each parameter.
#ifndef PD_NET_FORMATS_PASS_DIRECTORY_H
#define PD_NET_FORMATS_PASS_DIRECTORY_H

#include "net/formats/parameter_config.h"

// Sets those of values[0..model->n_parameters) that the open folder has. They start as NULL, and
// the caller releases them, also after a failure.
paddle_error pd_pass_directory_read(pd_array **values, const Pd__ModelConfig *model, int folder);

#endif
