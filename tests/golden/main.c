// Runs cases recorded from the original library.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/golden/runners.h"
#include "tests/support/environment.h"

static const char usage[] =
    "Usage: run_golden FOLDER...\n"
    "Runs each case at or below the folders. With PADDLE_TEST_DEVICE=gpu it uses the GPU.\n"
    "The status is 1 if a case failed, or if a folder has none that can be run.\n";

// A kind that is not here is reported as not run.
static const char *(*const runners[CASE_KINDS])(const recording *c) = {
    [CASE_FORWARD] = run_forward_case,
    [CASE_GRADIENT] = run_gradient_case,
    [CASE_OPTIMIZER] = run_optimizer_case};

typedef struct {
  size_t passed, failed, not_run[CASE_KINDS];
} tally;

static void report_failure(tally *counts, const char *place, const char *fault) {
  printf("FAILED %s: %s\n", place, fault);
  counts->failed++;
}

static void run_case(tally *counts, const char *folder) {
  recording c;
  const char *fault = read_recording(&c, folder);
  if (!fault && !runners[c.kind]) {
    counts->not_run[c.kind]++;
    return;
  }
  if (!fault) fault = runners[c.kind](&c);
  if (fault) report_failure(counts, folder, fault);
  counts->passed += !fault;
}

static void run_folder(tally *counts, const char *path) {
  size_t before = counts->passed + counts->failed;
  case_list cases = {0};
  const char *fault = *path ? find_cases(&cases, path) : "no folder has an empty name";
  for (size_t i = 0; i < cases.count; i++) {
    const void *mark = pool_mark();
    run_case(counts, cases.folders[i]);
    pool_release(mark);
  }
  if (!fault && counts->passed + counts->failed == before) fault = "it has no case that can be run";
  if (fault) report_failure(counts, path, fault);
}

static bool start_library(void) {
  char use_gpu[] = "--use_gpu=true", *flags[] = {use_gpu};
  const char *device = "";
  if (paddle_init(test_use_gpu() ? 1 : 0, flags) ||
      (test_use_gpu() ? paddle_gpu_get_info(&device)
                      : paddle_get_runtime_info(NULL, &device, NULL, NULL))) {
    fprintf(stderr, "run_golden: %s\n", paddle_last_error());
    return false;
  }
  printf("%s: %s\n", test_use_gpu() ? "GPU" : "CPU kernels", device);
  return true;
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IOLBF, 0);
  if (argc < 2 || strcmp(argv[1], "--help") == 0) {
    fputs(usage, argc < 2 ? stderr : stdout);
    return argc < 2 ? 2 : EXIT_SUCCESS;
  }
  if (!start_library()) return EXIT_FAILURE;
  tally counts = {0};
  for (int i = 1; i < argc; i++) run_folder(&counts, argv[i]);
  for (size_t kind = 0; kind < CASE_KINDS; kind++) {
    size_t count = counts.not_run[kind];
    if (count > 0) printf("not run: %zu of the kind %s\n", count, case_kind_names[kind]);
  }
  printf("%zu passed, %zu failed\n", counts.passed, counts.failed);
  return counts.failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
