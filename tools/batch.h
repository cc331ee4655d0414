// Made-up inputs for a model, on the host.
#ifndef PD_TOOLS_BATCH_H
#define PD_TOOLS_BATCH_H

#include "tools/model.h"

// Refills `batch`. Without --levels, an input has the levels of start positions that its readers
// need or, if `alike`, the most that any input needs.
paddle_error make_batch(pd_arguments *batch, const pd_graph *graph, const options *chosen,
                        bool alike);

// A line for each input.
void print_batch(const pd_arguments *batch, const pd_graph *graph);

#endif
