// All the kernels, as one unit, so that nvcc reads CUDA's headers once for each architecture.
//
// They are written in what C and CUDA C++ have in common, so the tests can run them on the host.
#include "math/cuda/kernels/cast.cuh"
#include "math/cuda/kernels/channels.cuh"
#include "math/cuda/kernels/elementwise.cuh"
#include "math/cuda/kernels/gather.cuh"
#include "math/cuda/kernels/image.cuh"
#include "math/cuda/kernels/rows.cuh"
#include "math/cuda/kernels/scatter.cuh"
#include "math/cuda/kernels/sort.cuh"
#include "math/cuda/kernels/sums.cuh"
#include "math/cuda/kernels/totals.cuh"
