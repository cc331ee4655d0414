// Takes the place of malloc in the whole process, to count allocations and to make some fail.
#ifndef PD_TESTS_HANDLES_FAILING_MALLOC_H
#define PD_TESTS_HANDLES_FAILING_MALLOC_H

#include <stdbool.h>
#include <stddef.h>

// Lets `successes` of this thread's allocations through, and fails the next.
void fail_allocation_after(int successes);

// Disarms, and tells whether an allocation was failed.
bool stop_failing_allocations(void);

// Fails this thread's allocations above that size. 0 lifts the limit.
void limit_allocations(size_t bytes);

// Of all threads. Only the difference between two readings has a meaning.
size_t allocations_made(void);
size_t bytes_allocated(void);

#endif
