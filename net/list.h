// Arrays on the heap: fixed ones, and ones that grow.
#ifndef PD_NET_LIST_H
#define PD_NET_LIST_H

#include <paddle/error.h>
#include <stddef.h>

// Zeroed items for free(). `array` is the address of a pointer.
paddle_error pd_new_array(void *array, size_t count, size_t size);
#define PD_NEW_ARRAY(pointer, count) pd_new_array(&(pointer), count, sizeof(__typeof__(*(pointer))))

// All zero is an empty list. Its memory stays when the count is lowered; free(items) ends it.
#define PD_LIST(type)       \
  struct {                  \
    type *items;            \
    size_t count, capacity; \
  }

// `items` is the address of a pointer.
paddle_error pd_reserve(void *items, size_t *capacity, size_t count, size_t size);

// Makes room for `more` items past the count.
#define PD_LIST_RESERVE(list, more)                                  \
  pd_reserve(&(list).items, &(list).capacity, (list).count + (more), \
             sizeof(__typeof__(*(list).items)))

typedef PD_LIST(int) pd_int_list;

#endif
