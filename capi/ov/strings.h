// The elements of a STRING tensor.
#ifndef PD_CAPI_OV_STRINGS_H
#define PD_CAPI_OV_STRINGS_H

#include <stddef.h>

#include "capi/ov/status.h"

// Programs read ov_tensor_data as libstdc++'s std::string, whose size and first members these are.
typedef struct {
  char *text;  // never NULL: an empty string points at `zeros`
  size_t length;
  char zeros[32 - sizeof(char *) - sizeof(size_t)];
} pd_ov_string;

// Makes empty strings in new memory.
void pd_ov_strings_init(pd_ov_string *strings, size_t count);

// Frees the texts and leaves empty strings.
void pd_ov_strings_clear(pd_ov_string *strings, size_t count);

// Copies all `count` texts, or none.
ov_status_e pd_ov_strings_assign(pd_ov_string *strings, const char *const *texts, size_t count);

#endif
