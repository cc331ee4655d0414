// One array in a file of its own, as a parameter record.
#ifndef PD_NET_FORMATS_PARAMETER_FILE_H
#define PD_NET_FORMATS_PARAMETER_FILE_H

#include "math/array.h"

paddle_error pd_parameter_save(const pd_array *array, const char *path);

// Fills *array as it is shaped. If it is NULL, makes a CPU row of the file's size.
paddle_error pd_parameter_load(pd_array **array, const char *path);

#endif
