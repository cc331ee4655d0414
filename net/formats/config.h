// A model's network: a serialized ModelConfig, alone or inside a TrainerConfig.
#ifndef PD_NET_FORMATS_CONFIG_H
#define PD_NET_FORMATS_CONFIG_H

#include "net/formats/parameter_config.h"
#include "net/formats/whole_file.h"

typedef struct {
  Pd__ModelConfig *model;
  Pd__TrainerConfig *trainer;  // holds `model`; NULL if that came alone
} pd_config;

// Copies what it needs from `bytes`. Every required field is present, no string holds a NUL, and an
// absent optional string is its default or NULL. The parameters are checked, and the layers are
// not. On failure *config is zeroed.
paddle_error pd_config_parse(pd_config *config, pd_bytes bytes);

// For bytes that have passed, and are to be written out again: it keeps the fields that our schema
// lacks. The caller frees *config, also after a failure.
paddle_error pd_config_parse_again(pd_config *config, pd_bytes bytes);

// The ModelConfig inside a TrainerConfig; for anything else, all of `bytes`. It checks neither.
pd_bytes pd_config_model_bytes(pd_bytes bytes);

// Takes a zeroed one, and leaves one.
void pd_config_free(pd_config *config);

#endif
