// One parameter of a model, as a new dense host row. Messages name the parameter.
#ifndef PD_NET_FORMATS_PARAMETER_VALUE_H
#define PD_NET_FORMATS_PARAMETER_VALUE_H

#include "math/settings.h"
#include "net/formats/parameter_config.h"

// From the record that comes next in `source`.
paddle_error pd_parameter_read(pd_array **value, const Pd__ModelConfig *model, size_t index,
                               pd_source *source);

// From a source that holds just that record. It closes the source.
paddle_error pd_parameter_read_file(pd_array **value, const Pd__ModelConfig *model, size_t index,
                                    pd_source *source);

paddle_error pd_parameter_randomize(pd_array **value, const Pd__ParameterConfig *parameter,
                                    pd_seeds *seeds);

// For one that a folder or an archive lacks: what --load_missing_parameter_strategy says.
paddle_error pd_parameter_stand_in(pd_array **value, const Pd__ParameterConfig *parameter);

#endif
