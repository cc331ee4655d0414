// Pieces of configs for layers that read images.
#ifndef PD_TESTS_LAYERS_IMAGES_H
#define PD_TESTS_LAYERS_IMAGES_H

#include <math.h>

#include "tests/layers/support.h"

#define FRAMED_DATA(name, size, height, width) \
  LAYER(name, "data", size, "height: " #height " width: " #width)
#define IMAGE_CONF(channels, height, width) \
  "image_conf { channels: " #channels " img_size_y: " #height " img_size: " #width " } "
#define FRAME(height, width) .frame_height = (height), .frame_width = (width)

#define BAD_MODEL(...) REFUSED_MODEL(kPD_PROTOBUF_ERROR, __VA_ARGS__)
#define BAD_BATCH(...) REFUSED_BATCH(kPD_OUT_OF_RANGE, __VA_ARGS__)

#endif
