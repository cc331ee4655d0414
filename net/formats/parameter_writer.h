// One parameter of a model as its record: float32 in any build, and sparse if its config says so.
#ifndef PD_NET_FORMATS_PARAMETER_WRITER_H
#define PD_NET_FORMATS_PARAMETER_WRITER_H

#include "net/formats/parameter_config.h"

uint64_t pd_parameter_record_size(const Pd__ParameterConfig *parameter);

// `value` is its dense row, on any device. Messages name the parameter.
paddle_error pd_parameter_write(pd_sink *sink, const Pd__ParameterConfig *parameter,
                                const pd_array *value);

#endif
