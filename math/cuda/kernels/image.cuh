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

PD_KERNEL(pd_kernel_convolve_transposed, pd_conv_args) {
  PD_FOR_THREADS(index, pd_pixel_count(&args.out.images)) {
    pd_spread_pixel(&args, pixel_of(index, &args.out.images));
  }
}

PD_KERNEL(pd_kernel_pool_gradient, pd_pool_gradient_args) {
  PD_FOR_THREADS(index, pd_pixel_count(&args.in)) {
    pd_pool_gradient_pixel(&args, pixel_of(index, &args.in));
  }
}

// A team sums one weight's terms.
PD_KERNEL(pd_kernel_filter_gradient, pd_weight_teams_args) {
  const pd_filter_gradient_args *g = &args.gradient;
  size_t weights = g->shape.filters * pd_filter_depth(&g->shape);
  PD_FOR_GROUPS(group, weights, args.lanes) {
    pd_team team = team_in_group(group, weights, args.lanes);
    pd_filter_tap weight = pd_numbered_weight(&g->shape, team.item);
    size_t windows = team.idle ? 0 : g->out.count * pd_area(g->out.size);
    double sum = 0;
    for (size_t i = team.lane; i < windows; i += team.lanes) {
      sum += (double)pd_filter_gradient_term(g, weight,
                                             pd_numbered_pixel(g->out.size, weight.filter, i));
    }
    sum = team_fold(PD_TOTAL_SUM, sum, team.lanes);
    if (team.lane == 0 && !team.idle) g->filters[team.item] += (paddle_real)sum;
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
