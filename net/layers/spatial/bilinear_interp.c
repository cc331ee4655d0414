// Resizes images, with the corners of the input and the output aligned.
#include "net/layers/image_input.h"

static const Pd__BilinearInterpConfig *conf_of(const pd_node *node) {
  return node->inputs[0].config->bilinear_interp_conf;
}

static pd_image_shape output_shape(const Pd__BilinearInterpConfig *conf) {
  return (pd_image_shape){conf->image_conf->channels, {conf->out_size_y, conf->out_size_x}};
}

static paddle_error init(pd_node *node) {
  const Pd__BilinearInterpConfig *conf = conf_of(node);
  PD_TRY(pd_expect_settings(conf, "bilinear_interp_conf"));
  PD_TRY(pd_node_need_images(node, 0, pd_shape_in_config(conf->image_conf)));
  PD_TRY(pd_expect_positive("out_size_x", conf->out_size_x));
  PD_TRY(pd_expect_positive("out_size_y", conf->out_size_y));
  return pd_node_expect_image_size(node, output_shape(conf));
}

static paddle_error input_of(pd_images *in, const pd_layer *layer) {
  return pd_input_images(in, layer, 0, pd_shape_in_config(conf_of(layer->node)->image_conf));
}

static paddle_error infer(pd_layer *layer) {
  pd_images in;
  PD_TRY(input_of(&in, layer));
  return pd_output_images(layer, in.count, output_shape(conf_of(layer->node)));
}

// The two input places that an output place lies between, along one axis.
typedef struct {
  size_t low, high;
  paddle_real toward_high;
} source;

static paddle_error find_sources(pd_layer *layer, source **sources, size_t in, size_t out) {
  PD_TRY(pd_layer_host_scratch(layer, sources, out, sizeof **sources));
  paddle_real ratio = out > 1 ? (paddle_real)(in - 1) / (paddle_real)(out - 1) : 0;
  for (size_t i = 0; i < out; i++) {
    paddle_real place = ratio * (paddle_real)i;
    size_t low = pd_min((size_t)place, in - 1);
    (*sources)[i] = (source){low, pd_min(low + 1, in - 1), place - (paddle_real)low};
  }
  return kPD_NO_ERROR;
}

static paddle_real blend(paddle_real low, paddle_real high, source s) {
  return (1 - s.toward_high) * low + s.toward_high * high;
}

static void resize_plane(pd_block out, pd_block in, const source *rows, const source *cols) {
  for (size_t i = 0; i < out.rows; i++) {
    const paddle_real *top = pd_row(in, rows[i].low), *bottom = pd_row(in, rows[i].high);
    for (size_t j = 0; j < out.cols; j++) {
      source x = cols[j];
      pd_row(out, i)[j] = blend(blend(top[x.low], top[x.high], x),
                                blend(bottom[x.low], bottom[x.high], x), rows[i]);
    }
  }
}

static pd_block plane_of(paddle_real *planes, size_t index, pd_extent size) {
  return (pd_block){planes + index * pd_area(size), size.height, size.width, size.width};
}

static paddle_error forward(pd_layer *layer) {
  pd_extent size = output_shape(conf_of(layer->node)).size;
  pd_images in;
  source *rows = NULL, *cols = NULL;
  PD_TRY(input_of(&in, layer));
  PD_TRY(find_sources(layer, &rows, in.size.height, size.height));
  PD_TRY(find_sources(layer, &cols, in.size.width, size.width));
  for (size_t i = 0; i < in.count * in.channels; i++) {
    resize_plane(plane_of(layer->out->value.data, i, size), plane_of(in.data, i, in.size), rows,
                 cols);
  }
  return kPD_NO_ERROR;
}

const pd_layer_ops pd_layer_bilinear_interp = {.type = "bilinear_interp",
                                               .flags = PD_LAYER_ON_HOST,
                                               .min_inputs = 1,
                                               .max_inputs = 1,
                                               .init = init,
                                               .infer = infer,
                                               .forward = forward};
