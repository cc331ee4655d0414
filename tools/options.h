// The command line of paddle-model.
#ifndef PD_TOOLS_OPTIONS_H
#define PD_TOOLS_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { COMMAND_INFO, COMMAND_MERGE, COMMAND_BENCH } tool_command;

typedef struct {
  tool_command command;
  const char *model, *parameters, *output;  // the last two may be NULL
  bool dot, gpu;
  size_t batch, length, threads, runs, nonzeros, sparse_from;
  const char *levels;  // a digit for each input, with commas between; or NULL
} options;

// Exits after --help or --version, and with status 2 after a mistake.
options parse_options(int argc, char **argv);

#endif
