// Where the time of a forward pass goes.
#ifndef PD_TOOLS_PROFILE_H
#define PD_TOOLS_PROFILE_H

#include "tools/model.h"

double seconds_now(void);

// Runs `batch` that many times, and prints the mean time of each layer and of each type of layer.
paddle_error print_profile(pd_machine *machine, const pd_arguments *batch, pd_arguments *results,
                           size_t runs);

#endif
