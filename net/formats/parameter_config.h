// What a model's config says about its parameters.
#ifndef PD_NET_FORMATS_PARAMETER_CONFIG_H
#define PD_NET_FORMATS_PARAMETER_CONFIG_H

#include <paddle/error.h>

#include "net/formats/model.pb-c.h"
#include "net/formats/record.h"
#include "net/names.h"

// No file backs the sizes in a config, so these bound what it can make us allocate.
#define PD_MAX_PARAMETER_VALUES UINT64_C(2147483647)
#define PD_MAX_MODEL_VALUES (UINT64_C(1) << 32)

// Names, sizes and shapes. All else here is for parameters that have passed.
paddle_error pd_check_parameter_configs(const Pd__ModelConfig *model);

// Its values, once a sparse one is expanded.
size_t pd_parameter_dense_count(const Pd__ParameterConfig *parameter);

// Whether a step is to leave alone the rows that its batch did not touch.
static inline bool pd_asks_for_row_updates(const Pd__ParameterConfig *parameter) {
  return parameter->sparse_update || parameter->sparse_remote_update;
}

// How its record is laid out; a dense one counts as one row.
pd_record_layout pd_parameter_layout(const Pd__ParameterConfig *parameter);

// Puts the parameter's name before the message of a failure.
paddle_error pd_about_parameter(const Pd__ParameterConfig *parameter, paddle_error error);

// The caller frees names->entries, also after a failure.
paddle_error pd_index_parameters(pd_names *names, const Pd__ModelConfig *model);

#endif
