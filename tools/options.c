#include "tools/options.h"

#include <ctype.h>
#include <getopt.h>
#include <paddle/config.h>
#include <stdlib.h>
#include <string.h>

#include "math/status.h"
#include "tools/text.h"

enum { EXIT_USAGE = 2, MAX_COUNT = 1 << 30, MAX_RUNS = 1000000, MAX_THREADS = 1024 };

static const char usage[] =
    "Usage: paddle-model info [--dot] MODEL [PARAMETERS]\n"
    "       paddle-model merge MODEL PARAMETERS OUTPUT\n"
    "       paddle-model bench [OPTION]... MODEL [PARAMETERS]\n"
    "\n"
    "MODEL is a binary config or a merged model. PARAMETERS is a pass directory or a v2\n"
    "archive. Any file may be gzipped.\n"
    "\n"
    "info lists the inputs, outputs, layers and weights, and checks that they load.\n"
    "  --dot            write the graph for Graphviz instead\n"
    "merge writes a merged model to OUTPUT.\n"
    "bench times forward passes over made-up inputs, with random weights if there are none.\n"
    "  --batch N        samples or sequences in a batch (1)\n"
    "  --length N       steps in a sequence (32)\n"
    "  --levels LIST    for each input 0 (samples), 1 (sequences) or 2 (nested), as in 1,1,0\n"
    "  --sparse-from N  the least width at which an input is made sparse, if it may be (50000)\n"
    "  --nonzeros N     entries in a sparse row (32)\n"
    "  --threads N      threads for large calls (0: as many as there are CPUs)\n"
    "  --runs N         timed passes (0: as many as fit in a second, and at least 3)\n"
    "  --gpu            run on the GPU\n"
    "\n"
    "  --help           show this text\n"
    "  --version        show the version\n"
    "\n"
    "The exit status is 0 on success, 1 after a failure, and 2 for a wrong command line.\n";

static const struct {
  const char *name, *operands;
  int least, most;
} commands[] = {[COMMAND_INFO] = {"info", "MODEL [PARAMETERS]", 1, 2},
                [COMMAND_MERGE] = {"merge", "MODEL PARAMETERS OUTPUT", 3, 3},
                [COMMAND_BENCH] = {"bench", "MODEL [PARAMETERS]", 1, 2}};

// Past any character, so that getopt's report of an unknown letter is told from one of these.
enum {
  HELP = 256,
  SHOW_VERSION,
  DOT,
  BATCH,
  LENGTH,
  LEVELS,
  SPARSE_FROM,
  NONZEROS,
  THREADS,
  RUNS,
  GPU
};

static const struct option known[] = {{"help", no_argument, NULL, HELP},
                                      {"version", no_argument, NULL, SHOW_VERSION},
                                      {"dot", no_argument, NULL, DOT},
                                      {"batch", required_argument, NULL, BATCH},
                                      {"length", required_argument, NULL, LENGTH},
                                      {"levels", required_argument, NULL, LEVELS},
                                      {"sparse-from", required_argument, NULL, SPARSE_FROM},
                                      {"nonzeros", required_argument, NULL, NONZEROS},
                                      {"threads", required_argument, NULL, THREADS},
                                      {"runs", required_argument, NULL, RUNS},
                                      {"gpu", no_argument, NULL, GPU},
                                      {NULL, 0, NULL, 0}};

static const char *name_of(int option) { return known[option - HELP].name; }

static _Noreturn void exit_with_mistake(void) {
  report_failure();
  fputs("Try paddle-model --help.\n", stderr);
  exit(EXIT_USAGE);
}
#define REFUSE(...) (pd_message_set(__VA_ARGS__), exit_with_mistake())

static _Noreturn void exit_with_text(const char *text) {
  fputs(text, stdout);
  exit(exit_status(kPD_NO_ERROR));
}

static size_t number(int option, size_t least, size_t most) {
  char *end = NULL;
  unsigned long long value = strtoull(optarg, &end, 10);
  if (!isdigit((unsigned char)*optarg) || *end || value < least || value > most) {
    REFUSE("--%s is \"%s\", and must be a whole number from %zu to %zu", name_of(option), optarg,
           least, most);
  }
  return (size_t)value;
}

static const char *levels(void) {
  for (const char *at = optarg; *at >= '0' && *at <= '2'; at += 2) {
    if (at[1] == '\0') return optarg;
    if (at[1] != ',') break;
  }
  REFUSE("--levels is \"%s\", and must list 0, 1 or 2 for each input, as in 1,1,0", optarg);
}

static void apply(options *chosen, int option, const char *word) {
  switch (option) {
    case 'h':
    case HELP: exit_with_text(usage);
    case SHOW_VERSION: exit_with_text("paddle-model " __PADDLE_VERSION__ "\n");
    case DOT: chosen->dot = true; break;
    case BATCH: chosen->batch = number(option, 1, MAX_COUNT); break;
    case LENGTH: chosen->length = number(option, 1, MAX_COUNT); break;
    case LEVELS: chosen->levels = levels(); break;
    case SPARSE_FROM: chosen->sparse_from = number(option, 0, MAX_COUNT); break;
    case NONZEROS: chosen->nonzeros = number(option, 0, MAX_COUNT); break;
    case THREADS: chosen->threads = number(option, 0, MAX_THREADS); break;
    case RUNS: chosen->runs = number(option, 0, MAX_RUNS); break;
    case GPU: chosen->gpu = true; break;
    case ':': REFUSE("--%s needs a value", name_of(optopt));
    default:
      if (optopt >= HELP) REFUSE("--%s takes no value", name_of(optopt));
      if (optopt > 0) REFUSE("\"-%c\" is not an option", optopt);
      REFUSE("\"%s\" is not an option", word);
  }
}

static tool_command find_command(const char *word) {
  if (!word) REFUSE("needs a command: info, merge or bench");
  for (tool_command command = COMMAND_INFO; command <= COMMAND_BENCH; command++) {
    if (strcmp(word, commands[command].name) == 0) return command;
  }
  REFUSE("\"%s\" is not a command: those are info, merge and bench", word);
}

options parse_options(int argc, char **argv) {
  options chosen = {.batch = 1, .length = 32, .nonzeros = 32, .sparse_from = 50000};
  int bench_option = 0;
  for (int option; (option = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
    apply(&chosen, option, argv[optind - 1]);
    if (option != DOT) bench_option = option;
  }
  chosen.command = find_command(argv[optind]);
  if (chosen.dot && chosen.command != COMMAND_INFO) REFUSE("--dot is an option of info");
  if (bench_option && chosen.command != COMMAND_BENCH) {
    REFUSE("--%s is an option of bench", name_of(bench_option));
  }
  char **operands = argv + optind + 1;
  int count = argc - optind - 1;
  if (count < commands[chosen.command].least || count > commands[chosen.command].most) {
    REFUSE("%s takes %s", commands[chosen.command].name, commands[chosen.command].operands);
  }
  if (chosen.dot && count > 1) REFUSE("--dot draws MODEL alone");
  chosen.model = operands[0];
  chosen.parameters = operands[1];
  chosen.output = count > 2 ? operands[2] : NULL;
  return chosen;
}
