// Resizes images, with the corners of the input and the output aligned.
#include "net/backward.h"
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

static void share_out(paddle_real *line, paddle_real value, source x) {
  line[x.low] += (1 - x.toward_high) * value;
  line[x.high] += x.toward_high * value;
}

// The adjoint, which adds to `in`.
static void spread_plane(pd_block out, pd_block in, const source *rows, const source *cols) {
  for (size_t i = 0; i < out.rows; i++) {
    source y = rows[i];
    for (size_t j = 0; j < out.cols; j++) {
      paddle_real value = pd_row(out, i)[j];
      share_out(pd_row(in, y.low), (1 - y.toward_high) * value, cols[j]);
      share_out(pd_row(in, y.high), y.toward_high * value, cols[j]);
    }
  }
}

static pd_block plane_of(paddle_real *planes, size_t index, pd_extent size) {
  return (pd_block){planes + index * pd_area(size), size.height, size.width, size.width};
}

typedef void plane_work(pd_block out, pd_block in, const source *rows, const source *cols);

static paddle_error each_plane(pd_layer *layer, plane_work *work, paddle_real *outputs,
                               paddle_real *inputs) {
  pd_extent size = output_shape(conf_of(layer->node)).size;
  pd_images in;
  source *rows = NULL, *cols = NULL;
  PD_TRY(input_of(&in, layer));
  PD_TRY(find_sources(layer, &rows, in.size.height, size.height));
  PD_TRY(find_sources(layer, &cols, in.size.width, size.width));
  for (size_t i = 0; i < in.count * in.channels; i++) {
    work(plane_of(outputs, i, size), plane_of(inputs, i, in.size), rows, cols);
  }
  return kPD_NO_ERROR;
}

static paddle_error forward(pd_layer *layer) {
  return each_plane(layer, resize_plane, layer->out->value.data, layer->in[0]->value.data);
}

static paddle_error backward(pd_layer *layer) {
  pd_block gradient;
  PD_TRY(pd_input_gradient(layer, 0, &gradient));
  return each_plane(layer, spread_plane, layer->gradient.data, gradient.data);
}

const pd_layer_ops pd_layer_bilinear_interp = {.type = "bilinear_interp",
                                               .flags = PD_LAYER_ON_HOST,
                                               .min_inputs = 1,
                                               .max_inputs = 1,
                                               .init = init,
                                               .infer = infer,
                                               .forward = forward,
                                               .backward = backward};
