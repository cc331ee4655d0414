#include "net/formats/parameter_value.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "math/cpu/cpu.h"
#include "math/formulas/random.h"
#include "math/ops/ops.h"
#include "math/settings.h"
#include "math/sparse.h"
#include "math/status.h"

static paddle_error make_zeros(pd_array **value, const Pd__ParameterConfig *parameter) {
  return pd_array_create(value, pd_cpu_backend(),
                         (pd_shape){PD_REAL, 1, pd_parameter_dense_count(parameter)});
}

// What the math calls out of range is here the fault of a file.
static paddle_error blame_file(const Pd__ParameterConfig *parameter, paddle_error error) {
  return pd_about_parameter(parameter, error == kPD_OUT_OF_RANGE ? kPD_PROTOBUF_ERROR : error);
}

// The width of the fc layer whose weight this is, or 0.
static uint64_t fc_width(const Pd__ModelConfig *model, const char *name) {
  for (size_t i = 0; i < model->n_layers; i++) {
    const Pd__LayerConfig *layer = model->layers[i];
    if (strcmp(layer->type, "fc") != 0 && strcmp(layer->type, "mkldnn_fc") != 0) continue;
    for (size_t j = 0; j < layer->n_inputs; j++) {
      const char *weight = layer->inputs[j]->input_parameter_name;
      if (weight && strcmp(weight, name) == 0) return layer->size;
    }
  }
  return 0;
}

static paddle_error shape_as_fc_weight(pd_record_layout *layout, const Pd__ModelConfig *model,
                                       const Pd__ParameterConfig *parameter) {
  uint64_t width = parameter->is_sparse ? 0 : fc_width(model, parameter->name);
  if (width == 0 || parameter->size % width != 0) {
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "is stored transposed (format 1), which only an fc layer's weight may be");
  }
  *layout = (pd_record_layout){kPD_MATRIX_DENSE, parameter->size / width, width};
  return kPD_NO_ERROR;
}

// Entries that share a place add up, as they do in a product.
static paddle_error expand(pd_array **value, const Pd__ParameterConfig *parameter,
                           const pd_array *sparse) {
  PD_TRY(make_zeros(value, parameter));
  pd_csr csr = pd_sparse_csr(sparse);
  pd_strided dense = {(*value)->data, sparse->cols, 1};
  if (sparse->format == kPD_MATRIX_CSC) dense = pd_transposed(dense);
  for (size_t line = 0; line < csr.rows; line++) {
    for (int entry = csr.offsets[line]; entry < csr.offsets[line + 1]; entry++) {
      *pd_at(dense, line, (size_t)csr.indices[entry]) += csr.values[entry];
    }
  }
  return kPD_NO_ERROR;
}

static paddle_error read_value(pd_array **value, const Pd__ModelConfig *model,
                               const Pd__ParameterConfig *parameter, pd_source *source) {
  pd_record_header header;
  PD_TRY(pd_record_read_header(&header, source));
  pd_record_layout layout = pd_parameter_layout(parameter);
  uint64_t needed = layout.format == kPD_MATRIX_DENSE ? layout.cols : parameter->size;
  if (header.count != needed) {
    return PD_FAIL(kPD_PROTOBUF_ERROR, "holds %" PRIu64 " values, and the model needs %" PRIu64,
                   header.count, needed);
  }
  if (header.format == PD_RECORD_TRANSPOSED) PD_TRY(shape_as_fc_weight(&layout, model, parameter));

  pd_array *stored = NULL;
  PD_TRY(pd_record_read_body(&stored, source, &header, layout));
  paddle_error error = pd_array_is_sparse(stored) ? expand(value, parameter, stored)
                                                  : pd_array_reshape(stored, 1, needed);
  if (!error && !pd_array_is_sparse(stored)) *value = pd_array_retain(stored);
  pd_array_release(stored);
  return error;
}

paddle_error pd_parameter_read(pd_array **value, const Pd__ModelConfig *model, size_t index,
                               pd_source *source) {
  const Pd__ParameterConfig *parameter = model->parameters[index];
  return blame_file(parameter, read_value(value, model, parameter, source));
}

paddle_error pd_parameter_read_file(pd_array **value, const Pd__ModelConfig *model, size_t index,
                                    pd_source *source) {
  paddle_error error = pd_parameter_read(value, model, index, source);
  if (!error) error = pd_about_parameter(model->parameters[index], pd_source_finish(source));
  pd_source_close(source);
  return error;
}

// Zeroes all but `kept` of the values. Each choice of them is as likely as any other.
static void thin_out(pd_block values, uint64_t kept, uint64_t seed) {
  for (size_t i = 0; i < values.cols; i++) {
    if (pd_random_mix(seed + i * PD_RANDOM_STEP) % (values.cols - i) < kept) {
      kept--;
    } else {
      values.data[i] = 0;
    }
  }
}

static paddle_error draw(pd_block values, const Pd__ParameterConfig *parameter, pd_seeds *seeds) {
  enum { NORMAL = 0, UNIFORM = 1 };
  paddle_real mean = (paddle_real)parameter->initial_mean;
  paddle_real spread = (paddle_real)fabs(parameter->initial_std);
  switch (parameter->initial_strategy) {
    case NORMAL:
      PD_TRY(pd_random_normal(pd_cpu_backend(), values, mean, spread, pd_draw_seed(seeds)));
      break;
    case UNIFORM:
      PD_TRY(pd_random_uniform(pd_cpu_backend(), values, mean - spread, mean + spread,
                               pd_draw_seed(seeds)));
      break;
    default:
      return PD_FAIL(kPD_PROTOBUF_ERROR,
                     "has initial_strategy %" PRId32
                     ", which is neither 0 (normal) nor 1 (uniform)",
                     parameter->initial_strategy);
  }
  if (parameter->size < values.cols) thin_out(values, parameter->size, pd_draw_seed(seeds));
  return kPD_NO_ERROR;
}

paddle_error pd_parameter_randomize(pd_array **value, const Pd__ParameterConfig *parameter,
                                    pd_seeds *seeds) {
  paddle_error error = make_zeros(value, parameter);
  if (!error) error = draw(pd_array_block(*value), parameter, seeds);
  if (error) pd_array_assign(value, NULL);
  return blame_file(parameter, error);
}

paddle_error pd_parameter_stand_in(pd_array **value, const Pd__ParameterConfig *parameter) {
  switch (pd_settings_current()->missing_parameter) {
    case PD_MISSING_RANDOM: return pd_parameter_randomize(value, parameter, NULL);
    case PD_MISSING_ZERO: return pd_about_parameter(parameter, make_zeros(value, parameter));
    default: return pd_about_parameter(parameter, PD_FAIL(kPD_UNDEFINED_ERROR, "is missing"));
  }
}
