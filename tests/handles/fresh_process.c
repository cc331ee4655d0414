#include "tests/handles/fresh_process.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/handles/checks.h"

// Holds "suite test name" in a fresh process.
#define REQUEST "PADDLE_TEST_FRESH_PROCESS"

static char suite_name[64], test_name[128], wanted_name[256];
static bool is_fresh, was_entered;

void start_watchdog(void) { alarm(240); }

size_t address_space_in_use(void) {
  char pages[32] = "";
  FILE *file = fopen("/proc/self/statm", "r");
  CHECK(file && fgets(pages, sizeof pages, file));
  if (file) fclose(file);
  return strtoull(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

bool cap_address_space(void) {
  if (address_space_in_use() >= POWER_OF_2(40)) return false;
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){ADDRESS_SPACE_CAP, ADDRESS_SPACE_CAP}) == 0);
  return mmap(NULL, ADDRESS_SPACE_CAP, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) == MAP_FAILED;
}

static void run_requested_test(void) {
  start_watchdog();
  CU_pTest test = CU_get_test(CU_get_suite(suite_name), test_name);
  if (test) test->pTestFunc();
  CHECK(was_entered);
}

__attribute__((constructor)) static void read_request(void) {
  static CU_TestInfo tests[] = {TEST(run_requested_test), CU_TEST_INFO_NULL};
  const char *request = getenv(REQUEST);
  is_fresh =
      request && sscanf(request, "%63s %127s %255[^\n]", suite_name, test_name, wanted_name) == 3;
  if (is_fresh) test_add_suite("fresh", tests);
}

bool exits_with_success(pid_t child) {
  int status = -1;
  return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

// The caller frees the array.
static char **environment_with(char *request, const char *setting) {
  size_t count = 0, used = 0;
  while (environ[count]) count++;
  char **environment = (char **)calloc(count + 3, sizeof *environment);
  if (!environment) abort();
  environment[used++] = request;
  if (setting) environment[used++] = (char *)setting;
  for (size_t i = 0; i < count; i++) {
    bool replaced = setting && strncmp(environ[i], setting, strcspn(setting, "=") + 1) == 0;
    if (!replaced) environment[used++] = environ[i];
  }
  return environment;
}

static bool passes_afresh(const char *name, const char *setting, FILE *output) {
  char request[512], program[] = "/proc/self/exe", suite[] = "fresh";
  snprintf(request, sizeof request, REQUEST "=%s %s %s", CU_get_current_suite()->pName,
           CU_get_current_test()->pName, name);
  char **environment = environment_with(request, setting);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDERR_FILENO);
  pid_t child = 0;
  int error =
      posix_spawn(&child, program, &actions, NULL, (char *[]){program, suite, NULL}, environment);
  posix_spawn_file_actions_destroy(&actions);
  free((void *)environment);
  return error == 0 && exits_with_success(child);
}

bool in_fresh_process(const char *name, const char *setting) {
  name_row("%s", name);
  if (is_fresh) {
    if (strcmp(name, wanted_name) != 0) return false;
    CHECK(!was_entered);
    was_entered = true;
    return true;
  }
  FILE *output = tmpfile();
  if (!output) abort();
  if (!CHECK(passes_afresh(name, setting, output)) && fseek(output, 0, SEEK_SET) == 0) {
    for (int c = getc(output); c != EOF; c = getc(output)) putchar(c);
  }
  fclose(output);
  return false;
}
