// The trainers' command line.
#ifndef PD_EXAMPLES_TRAINER_OPTIONS_H
#define PD_EXAMPLES_TRAINER_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

#define DEFAULT_DATA_FOLDER "/usr/share/datasets/fashion-mnist"

typedef struct {
  const char *data;
  const char *save, *load;  // NULL if not given
  uint64_t epochs, threads, seed;
  char *gpu_flag;  // the whole word, for paddle_init; NULL if not given
  bool use_gpu;
} options;

typedef struct {
  const char *name, *network;
  uint64_t epochs;         // by default
  const char *files_help;  // the lines for --load and --save
} program;

// Ends the program after --help, and with a message and status 2 after a bad option.
options options_parse(int argc, char **argv, const program *about);

// With the chosen device and threads.
void options_start_library(options *chosen);

#endif
