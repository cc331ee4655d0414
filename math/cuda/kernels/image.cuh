// Convolution and pooling. A thread makes one value, and its neighbours the next ones along a row.
#ifndef PD_MATH_CUDA_KERNELS_IMAGE_CUH
#define PD_MATH_CUDA_KERNELS_IMAGE_CUH

#include "math/cuda/kernels/threads.cuh"

// Counts through the pixels of all channels, in the planar order.
PD_DEVICE pd_pixel pixel_of(size_t index, const pd_images *images) {
  pd_pixel p = pd_numbered_pixel(images->size, 0, index);
  return (pd_pixel){p.image / images->channels, p.image % images->channels, p.y, p.x};
}

PD_KERNEL(pd_kernel_convolve, pd_conv_args) {
  PD_FOR_THREADS(index, pd_pixel_count(&args.out.images)) {
    pd_convolve_pixel(&args, pixel_of(index, &args.out.images));
  }
}

PD_KERNEL(pd_kernel_pool, pd_pool_args) {
  PD_FOR_THREADS(index, pd_pixel_count(&args.out)) {
    pd_pool_pixel(&args, pixel_of(index, &args.out));
  }
}

// A thread copies all the taps of one window in one channel.
PD_KERNEL(pd_kernel_unfold, pd_unfold_args) {
  size_t taps = pd_taps(&args.slide), cols = args.columns.cols;
  PD_FOR_THREADS(index, args.columns.rows / taps * cols) {
    size_t channel = index / cols, col = index % cols, row = channel * taps;
    pd_pixel window =
        pd_numbered_pixel(args.windows, args.first_channel + channel, args.first_window + col);
    const paddle_real *plane = pd_plane(&args.in, window.image, window.channel);
    for (size_t u = 0; u < args.slide.y.taps; u++) {
      for (size_t v = 0; v < args.slide.x.taps; v++) {
        pd_row(args.columns, row++)[col] = pd_tap_value(&args.in, plane, &args.slide, window, u, v);
      }
    }
  }
}

PD_DEVICE paddle_real folded_sum(const pd_fold_args *args, pd_pixel p) {
  pd_range rows = pd_windows_over(args->slide.y, args->windows.height, p.y);
  pd_range cols = pd_windows_over(args->slide.x, args->windows.width, p.x);
  paddle_real sum = 0;
  for (size_t i = rows.first; i < rows.end; i++) {
    for (size_t j = cols.first; j < cols.end; j++) {
      size_t u = pd_tap_on(args->slide.y, i, p.y), v = pd_tap_on(args->slide.x, j, p.x);
      if (u == args->slide.y.taps || v == args->slide.x.taps) continue;
      sum += args->columns.data[pd_column_offset(args, p, i, u, v) + j];
    }
  }
  return sum;
}

PD_KERNEL(pd_kernel_fold, pd_fold_args) {
  PD_FOR_THREADS(index, args.columns.rows / pd_taps(&args.slide) * args.pixels) {
    pd_pixel p = pd_numbered_pixel(args.out.images.size, args.first_channel + index / args.pixels,
                                   args.first_pixel + index % args.pixels);
    pd_store_sum(&args.out, p.channel, pd_pixel_offset(&args.out.images, p), folded_sum(&args, p));
  }
}

#endif
