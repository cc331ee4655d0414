// Running part of a test in a process that has not used the library yet.
#ifndef PD_TESTS_HANDLES_FRESH_PROCESS_H
#define PD_TESTS_HANDLES_FRESH_PROCESS_H

#include <stdbool.h>
#include <sys/types.h>

// if (in_fresh_process("a name unique within the test", "PADDLE_CPU=blas")) { checks }
//
// Starts this program again, with `setting` (or NULL) added to its environment, and runs the
// current test there. Only that process gets true; its failures fail the test here. A fork alone
// would inherit paddle_init's state, the choice of kernels and a GPU context it cannot use.
bool in_fresh_process(const char *name, const char *setting);

// Waits for a child.
bool exits_with_success(pid_t child);

enum { ADDRESS_SPACE_CAP = 1000000000 };
size_t address_space_in_use(void);

// For the rest of this process. False under a sanitizer, which has already mapped terabytes, and
// under qemu-user, which ignores a cap.
bool cap_address_space(void);

// Ends this process if it hangs.
void start_watchdog(void);

#endif
