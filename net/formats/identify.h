// What a file or folder seems to be, for the message when it is not what was needed.
#ifndef PD_NET_FORMATS_IDENTIFY_H
#define PD_NET_FORMATS_IDENTIFY_H

#include <stdbool.h>

#include "net/formats/whole_file.h"

// Whether these first bytes open a merged model: with a length that a config could have, or with
// one past the limit and then a config.
bool pd_is_merged_model(pd_bytes start);

// Whether they open a binary ModelConfig or TrainerConfig as the original wrote them.
bool pd_is_config(pd_bytes start);

#define PD_CHECKPOINT_MAGIC "\x89PDCKPT\n"
bool pd_is_checkpoint(pd_bytes start);

// Gives words that follow "seems to be" and end in advice, or NULL.
const char *pd_identify_folder(const char *path);

// Fails with kPD_PROTOBUF_ERROR, saying that `start` is no `wanted` and what it seems to be.
paddle_error pd_refuse_bytes(pd_bytes start, const char *wanted);

#endif
