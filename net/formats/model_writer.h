// The containers of a model's parameters, each written whole or not at all.
//
// `values` has a dense row, on any device, for each parameter of `model`. Messages do not name the
// path.
#ifndef PD_NET_FORMATS_MODEL_WRITER_H
#define PD_NET_FORMATS_MODEL_WRITER_H

#include "net/formats/parameter_config.h"

// `config` is `model` serialized, alone or in a TrainerConfig.
paddle_error pd_write_merged(const char *path, pd_bytes config, const Pd__ModelConfig *model,
                             pd_array *const *values);

paddle_error pd_write_archive(const char *path, bool gzip, const Pd__ModelConfig *model,
                              pd_array *const *values);

paddle_error pd_write_pass_directory(const char *path, const Pd__ModelConfig *model,
                                     pd_array *const *values);

#endif
