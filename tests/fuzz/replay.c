// Runs each fuzz target on some of its seeds, which it must accept, and on what fuzzing has found.
// `replay TARGET FILE...` runs those inputs instead.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "tests/fuzz/target.h"

#define FINDING(target, name, accepted, literal)                                          \
  {                                                                                       \
    &target##_target, name, accepted, { (unsigned char *)(literal), sizeof(literal) - 1 } \
  }

static const struct {
  const fuzz_target *target;
  const char *name;
  bool accepted;
  byte_span input;
} findings[] = {
    FINDING(fields, "sizes are fitted to a change", true, "layers/fc_basic\nlayers[0].size = 3\n"),
    FINDING(fields, "the slowest unit: a wide beam", true,
            "layers/generate_beam_two_of_five\nsub_models[1].generator.beam_size = 1000\n"),
};

static const fuzz_target *target;
static size_t seeds;

static void run_seed(byte_span input) {
  enum { FIRST = 16, THEN_ONE_IN = 16 };
  if (seeds++ >= FIRST && seeds % THEN_ONE_IN != 0) return;
  REQUIRE(run_target(target, input));
}

static void run_seeds_and_findings(void) {
  for (size_t i = 0; fuzz_targets[i]; i++) {
    target = fuzz_targets[i];
    seeds = 0;
    printf("%s: seeds\n", target->name);
    target->make_seeds(run_seed);
    REQUIRE(seeds > 0);
  }
  for (size_t i = 0; i < sizeof findings / sizeof *findings; i++) {
    printf("%s: %s\n", findings[i].target->name, findings[i].name);
    REQUIRE(run_target(findings[i].target, findings[i].input) == findings[i].accepted);
  }
}

int main(int argc, char **argv) {
  byte_span *inputs = pool_alloc((size_t)argc, sizeof *inputs);
  for (int i = 2; i < argc; i++) {
    inputs[i] = pool_read(argv[i]);
    REQUIRE(inputs[i].data);
  }
  if (argc > 1) target = find_target(argv[1]);
  char folder[] = "fuzz-replay-XXXXXX";
  REQUIRE(mkdtemp(folder) && chdir(folder) == 0);
  setvbuf(stdout, NULL, _IOLBF, 0);
  if (argc == 1) run_seeds_and_findings();
  for (int i = 2; i < argc; i++) {
    printf("%s: %s\n", argv[i], run_target(target, inputs[i]) ? "accepted" : "refused");
  }
  unlink("input");
  unlink("seed");
  unlink("saved");
  REQUIRE(chdir("..") == 0 && rmdir(folder) == 0);
  return 0;
}
