// What a model's config says about its parameters.
#ifndef PD_NET_FORMATS_PARAMETER_CONFIG_H
#define PD_NET_FORMATS_PARAMETER_CONFIG_H

#include <paddle/error.h>

#include "net/formats/model.pb-c.h"
#include "net/formats/record.h"

// No file backs the sizes in a config, so these bound what it can make us allocate.
#define PD_MAX_PARAMETER_VALUES UINT64_C(2147483647)
#define PD_MAX_MODEL_VALUES (UINT64_C(1) << 32)

// Names, sizes and shapes. All else here is for parameters that have passed.
paddle_error pd_check_parameter_configs(const Pd__ModelConfig *model);

// Its values, once a sparse one is expanded.
size_t pd_parameter_dense_count(const Pd__ParameterConfig *parameter);

// How its record is laid out; a dense one counts as one row.
pd_record_layout pd_parameter_layout(const Pd__ParameterConfig *parameter);

// Puts the parameter's name before the message of a failure.
paddle_error pd_about_parameter(const Pd__ParameterConfig *parameter, paddle_error error);

typedef struct {
  const char *name;
  size_t index;
} pd_parameter_name;

// A table of the model's parameters in the order of their names. The caller frees it.
paddle_error pd_sort_parameter_names(pd_parameter_name **names, const Pd__ModelConfig *model);

// NULL if there is none.
const pd_parameter_name *pd_find_parameter_name(const pd_parameter_name *names, size_t count,
                                                const char *name);

#endif
