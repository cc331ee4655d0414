#include "options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "../check.h"
#include "report.h"

enum { EXIT_USAGE = 2, MAX_EPOCHS = 1000000, MAX_THREADS = 1024 };

static void print_usage(const program *about) {
  printf(
      "Usage: %s [OPTION]...\n"
      "Trains %s on Fashion-MNIST or MNIST.\n"
      "\n"
      "  --data DIR      IDX files, gzipped or not (" DEFAULT_DATA_FOLDER
      ")\n"
      "  --epochs N      passes over the training images (%" PRIu64
      "); 0 only evaluates\n"
      "  --threads N     threads for large calls (0: as many as there are CPUs)\n"
      "  --seed N        decides the first weights and the order of the images (1)\n"
      "%s"
      "  --use_gpu=BOOL  train on the GPU (false)\n"
      "  --help          show this text\n",
      about->name, about->network, about->epochs, about->files_help);
}

// An option that takes a folder, or else a number up to `max`.
typedef struct {
  const char *name;
  const char **folder;
  uint64_t *number;
  uint64_t max;
} valued_option;

// Whether `word` is `name`, alone or with "=VALUE".
static bool is_named(const char *word, const char *name) {
  size_t length = strcspn(word, "=");
  return length == strlen(name) && strncmp(word, name, length) == 0;
}

static bool set_value(const valued_option *option, const char *value) {
  if (!value || !*value) return REFUSE("%s needs a value", option->name);
  if (option->folder) {
    *option->folder = value;
    return true;
  }
  char *end = NULL;
  errno = 0;
  *option->number = strtoull(value, &end, 10);
  if (isdigit((unsigned char)*value) && !*end && !errno && *option->number <= option->max) {
    return true;
  }
  return REFUSE("%s is \"%s\", and must be a whole number from 0 to %" PRIu64, option->name, value,
                option->max);
}

// Reads the option at words[*at], and moves on if its value is the next word.
static bool read_option(options *chosen, char **words, int *at) {
  const valued_option table[] = {{"--data", .folder = &chosen->data},
                                 {"--load", .folder = &chosen->load},
                                 {"--save", .folder = &chosen->save},
                                 {"--epochs", .number = &chosen->epochs, .max = MAX_EPOCHS},
                                 {"--threads", .number = &chosen->threads, .max = MAX_THREADS},
                                 {"--seed", .number = &chosen->seed, .max = UINT64_MAX}};
  char *word = words[*at];
  const char *equals = strchr(word, '=');
  if (is_named(word, "--use_gpu")) {
    // paddle_init refuses any value but true, t, yes, y, 1 and their opposites.
    chosen->gpu_flag = word;
    chosen->use_gpu = !equals || strspn(equals + 1, "tTyY1") > 0;
    return true;
  }
  for (size_t i = 0; i < sizeof table / sizeof *table; i++) {
    if (!is_named(word, table[i].name)) continue;
    if (equals) return set_value(&table[i], equals + 1);
    const char *next = words[++*at];
    return set_value(&table[i], next && strncmp(next, "--", 2) != 0 ? next : NULL);
  }
  return REFUSE("\"%s\" is not an option", word);
}

options options_parse(int argc, char **argv, const program *about) {
  options chosen = {.data = DEFAULT_DATA_FOLDER, .epochs = about->epochs, .seed = 1};
  for (int at = 1; at < argc; at++) {
    if (strcmp(argv[at], "--help") == 0 || strcmp(argv[at], "-h") == 0) {
      print_usage(about);
      exit(EXIT_SUCCESS);
    }
    if (!read_option(&chosen, argv, &at)) {
      fputs("Try --help.\n", stderr);
      exit(EXIT_USAGE);
    }
  }
  return chosen;
}

void options_start_library(options *chosen) {
  check(paddle_init(chosen->gpu_flag ? 1 : 0, &chosen->gpu_flag));
  check(paddle_set_num_threads((int)chosen->threads));
  setvbuf(stdout, NULL, _IOLBF, 0);
}
