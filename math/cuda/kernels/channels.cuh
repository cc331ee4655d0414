// Kernels over images whose rows are [channels][pixels], and over other layouts.
#ifndef PD_MATH_CUDA_KERNELS_CHANNELS_CUH
#define PD_MATH_CUDA_KERNELS_CHANNELS_CUH

#include "math/cuda/kernels/packs.cuh"

// A pack may reach into the next channels.
PD_KERNEL(pd_kernel_channel_norm, pd_channel_norm_args) {
  PD_FOR_THREADS(index, pd_pack_count(args.out)) {
    pd_place p = place_of(index, args.out);
    pd_pack pack = load_pack(pd_row(args.a, p.row), p.at);
    size_t channel = p.at.col / args.pixels, end = (channel + 1) * args.pixels;
    pd_channel_terms terms = pd_terms_of_channel(&args, channel);
    PD_FOR_PACK(k) {
      if (k < p.at.count && p.at.col + k == end) {
        terms = pd_terms_of_channel(&args, ++channel);
        end += args.pixels;
      }
      pack.v[k] = pd_normalized(pack.v[k], terms, args.relu);
    }
    store_pack(pd_row(args.out, p.row), p.at, pack);
  }
}

PD_KERNEL(pd_kernel_response_norm, pd_response_norm_args) {
  PD_FOR_THREADS(index, args.out.rows * args.pixels) {
    pd_normalize_pixel(&args, index / args.pixels, index % args.pixels);
  }
}

PD_KERNEL(pd_kernel_rearrange, pd_rearrange_args) {
  PD_FOR_THREADS(index, pd_box_count(&args)) {
    size_t line = index / args.extents[3], plane = line / args.extents[2];
    size_t i = plane / args.extents[1], j = plane % args.extents[1], k = line % args.extents[2];
    ptrdiff_t l = (ptrdiff_t)(index % args.extents[3]);
    paddle_real *out = pd_line_at(&args.out, i, j, k) + l * args.out.steps[3];
    paddle_real x = pd_line_at(&args.a, i, j, k)[l * args.a.steps[3]];
    *out = args.adds ? *out + x : x;
  }
}

#endif
