#include "tests/fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/handles/failing_malloc.h"

const fuzz_target *const fuzz_targets[] = {
    &config_target,    &merged_target,     &parameter_target, &archive_target,
    &optimizer_target, &checkpoint_target, &fields_target,    NULL};

const fuzz_target *find_target(const char *name) {
  for (size_t i = 0; name && fuzz_targets[i]; i++) {
    if (strcmp(fuzz_targets[i]->name, name) == 0) return fuzz_targets[i];
  }
  fprintf(stderr, "there is no fuzz target \"%s\"\n", name ? name : "");
  exit(EXIT_FAILURE);
}

bool run_target(const fuzz_target *target, byte_span input) {
  enum { MOST_BYTES = (1 << 19) * sizeof(paddle_real) };
  const void *mark = pool_mark();
  input = joined(input, (byte_span){0});
  limit_allocations(MOST_BYTES);
  bool accepted = target->run(input);
  limit_allocations(0);
  pool_release(mark);
  return accepted;
}

void broken(const char *promise, const char *file, int line) {
  fprintf(stderr, "%s:%d: broken: %s\nlast error: %s\n", file, line, promise, paddle_last_error());
  abort();
}

bool passes(paddle_error error, const char *call) {
  if (!error) return true;
  size_t name = strcspn(call, "(");
  const char *message = paddle_last_error();
  if (strncmp(message, call, name) != 0 || strlen(message) <= name + 2) {
    broken(call, __FILE__, __LINE__);
  }
  return false;
}

void for_each_case(const char *folder, void (*visit)(const recording *c, seed_keeper *keep),
                   seed_keeper *keep) {
  case_list cases = {0};
  REQUIRE(!find_cases(&cases, golden_path(folder)) && cases.count > 0);
  for (size_t i = 0; i < cases.count; i++) {
    const void *mark = pool_mark();
    recording c;
    REQUIRE(!read_recording(&c, cases.folders[i]));
    visit(&c, keep);
    pool_release(mark);
  }
}

byte_span joined(byte_span first, byte_span second) {
  byte_span both = {pool_alloc(first.size + second.size, 1), first.size + second.size};
  if (first.size > 0) memcpy(both.data, first.data, first.size);
  if (second.size > 0) memcpy(both.data + first.size, second.data, second.size);
  return both;
}

void write_input(const char *path, byte_span bytes) {
  FILE *file = fopen(path, "wb");
  REQUIRE(file && fwrite(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
}
