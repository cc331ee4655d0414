// The commands of paddle-model. Each is given MODEL, read as far as the end of its config.
#ifndef PD_TOOLS_COMMANDS_H
#define PD_TOOLS_COMMANDS_H

#include "tools/model.h"

paddle_error run_info(model_file *file, const options *chosen);
paddle_error run_dot(model_file *file, const options *chosen);
paddle_error run_merge(model_file *file, const options *chosen);
paddle_error run_bench(model_file *file, const options *chosen);

#endif
