// The network as a folder of legacy parameter files, named as the legacy trainer names them.
#ifndef PD_EXAMPLES_TRAINER_CHECKPOINT_H
#define PD_EXAMPLES_TRAINER_CHECKPOINT_H

#include "mlp.h"

// On failure each of these prints the path and the cause.

// Makes the folder and its parents, and finds out now whether a save could write there.
bool checkpoint_prepare(const char *folder);

// Finds out now whether a single file could be saved there.
bool checkpoint_can_save_file(const char *path);

// These cover the weights and biases, and not Adam's state.
bool checkpoint_save(const mlp *net, const char *folder);
bool checkpoint_load(mlp *net, const char *folder);

#endif
