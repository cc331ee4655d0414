// All the parameters of a model, from each place that can hold them.
//
// `model` comes from pd_config_parse. Each call fills values[0..model->n_parameters) with new dense
// host rows of pd_parameter_dense_count values, or fails and leaves them all NULL.
#ifndef PD_NET_FORMATS_PARAMETERS_H
#define PD_NET_FORMATS_PARAMETERS_H

#include "math/array.h"
#include "math/settings.h"
#include "net/formats/config.h"
#include "net/formats/source.h"

// The records of a merged model, in the model's order, from all that is left of a source.
paddle_error pd_parameters_from_source(pd_array **values, const Pd__ModelConfig *model,
                                       pd_source *records);

// A v2 archive, gzipped or not, or joined records.
paddle_error pd_parameters_from_buffer(pd_array **values, const Pd__ModelConfig *model,
                                       pd_bytes bytes);

// A pass directory, or a file that holds what a buffer may. A parameter that a folder or an archive
// lacks, here or in a buffer, is dealt with as --load_missing_parameter_strategy says.
paddle_error pd_parameters_from_path(pd_array **values, const Pd__ModelConfig *model,
                                     const char *path);

// As each parameter's initial_strategy says.
paddle_error pd_parameters_randomize(pd_array **values, const Pd__ModelConfig *model,
                                     pd_seeds *seeds);

#endif
