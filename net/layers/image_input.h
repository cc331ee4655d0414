// Inputs whose rows are images, [channels][height][width].
#ifndef PD_NET_LAYERS_IMAGE_INPUT_H
#define PD_NET_LAYERS_IMAGE_INPUT_H

#include "math/image.h"
#include "net/layer.h"

// What a config says of an image. A side of 0 is unknown.
typedef struct {
  size_t channels;
  pd_extent size;
} pd_image_shape;

static inline pd_image_shape pd_shape_in_config(const Pd__ImageConfig *image) {
  size_t height = image->has_img_size_y ? image->img_size_y : image->img_size;
  return (pd_image_shape){image->channels, {height, image->img_size}};
}

static inline paddle_error pd_expect_settings(const void *message, const char *field) {
  return message ? kPD_NO_ERROR : PD_BAD_MODEL("its input has no %s", field);
}

// For the functions of math/ops/image.h, when it is the config that they find wrong.
static inline paddle_error pd_blame_model(paddle_error error) {
  return error == kPD_NO_ERROR ? kPD_NO_ERROR : kPD_PROTOBUF_ERROR;
}

// For init. Checks the shape against the producer's size, and lets batches bring other sizes.
paddle_error pd_node_need_images(pd_node *node, size_t input, pd_image_shape shape);

// For init. The layer's size is that of the shape, unless that is unknown.
paddle_error pd_node_expect_image_size(const pd_node *node, pd_image_shape shape);

// A batch's images. Each side is the input's frame size, else `configured`'s, else the one in the
// producer's config. Channels of 0 stand for as many as fit. Fails unless they fill the rows.
paddle_error pd_input_images(pd_images *images, const pd_layer *layer, size_t input,
                             pd_image_shape configured);

// For infer. Gives the output `rows` images of this shape, and their frame size.
paddle_error pd_output_images(pd_layer *layer, size_t rows, pd_image_shape shape);

#endif
