// libFuzzer's entry points, for the target that PADDLE_FUZZ_TARGET names. It runs in a folder of
// its own, and first puts its seeds in corpus/ there.
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/target.h"

PD_API int LLVMFuzzerInitialize(int *argc, char ***argv);
PD_API int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
PD_API size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

static const fuzz_target *target;

static void write_seed(byte_span input) {
  static size_t count;
  write_input(pool_printf("corpus/seed-%zu", count++), input);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc;
  (void)argv;
  target = find_target(getenv("PADDLE_FUZZ_TARGET"));
  target->make_seeds(write_seed);
  pool_release(NULL);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  run_target(target, (byte_span){(unsigned char *)data, size});
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
  if (!target->mutate) return LLVMFuzzerMutate(data, size, capacity);
  byte_span changed = target->mutate(joined((byte_span){data, size}, (byte_span){0}), seed);
  if (changed.size <= capacity) memcpy(data, changed.data, size = changed.size);
  pool_release(NULL);
  return size;
}
