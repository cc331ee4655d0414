// Fuzz targets. Each gives some bytes to the library, and aborts if that breaks a promise.
#ifndef PD_TESTS_FUZZ_TARGET_H
#define PD_TESTS_FUZZ_TARGET_H

#include "tests/support/recording.h"

typedef void seed_keeper(byte_span input);

// All three may leave memory in the pool, and files in the working folder.
typedef struct {
  const char *name;
  bool (*run)(byte_span input);  // whether the library accepted it; the bytes may be changed
  void (*make_seeds)(seed_keeper *keep);
  byte_span (*mutate)(byte_span input, uint64_t seed);  // NULL leaves that to libFuzzer
} fuzz_target;

extern const fuzz_target config_target, merged_target, parameter_target, archive_target,
    optimizer_target, checkpoint_target, fields_target;
extern const fuzz_target *const fuzz_targets[];  // ends in NULL

// Ends the program if there is none. `name` may be NULL.
const fuzz_target *find_target(const char *name);

// Runs a copy of `input`, with large allocations failing as on a small machine.
bool run_target(const fuzz_target *target, byte_span input);

// Aborts if the promise is broken, so that libFuzzer keeps the input.
#define REQUIRE(promise) ((promise) ? (void)0 : broken(#promise, __FILE__, __LINE__))
_Noreturn void broken(const char *promise, const char *file, int line);

// Whether a call passed. One that fails must leave a message that starts with its name.
#define PASSES(call) passes((call), #call)
bool passes(paddle_error error, const char *call);

// Calls `visit` on each recorded case in that folder.
void for_each_case(const char *folder, void (*visit)(const recording *c, seed_keeper *keep),
                   seed_keeper *keep);

byte_span joined(byte_span first, byte_span second);
void write_input(const char *path, byte_span bytes);

#endif
