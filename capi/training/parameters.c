// A machine's parameters and their gradients.
#include <paddle/training.h>

#include "capi/machine_handle.h"

static const Pd__ModelConfig *config_of(const pd_machine *machine) {
  return pd_machine_graph(machine)->config.model;
}

static paddle_error check_index(const pd_machine *machine, uint64_t index) {
  return pd_check_position("parameter", index, config_of(machine)->n_parameters);
}

paddle_error paddle_gradient_machine_get_parameter_count(paddle_gradient_machine machine,
                                                         uint64_t *count) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  PD_ENSURE(pd_require_pointer(count, "count"));
  *count = config_of(m)->n_parameters;
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_get_parameter_info(paddle_gradient_machine machine,
                                                        uint64_t index,
                                                        paddle_parameter_info *info) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  PD_ENSURE(pd_require_pointer(info, "info"));
  PD_ENSURE(check_index(m, index));
  *info = pd_describe_parameter(pd_machine_graph(m), (size_t)index);
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_find_parameter(paddle_gradient_machine machine,
                                                    const char *name, uint64_t *index) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_machine(&m, machine, "machine"));
  PD_ENSURE(pd_require_pointer(name, "name"));
  PD_ENSURE(pd_require_pointer(index, "index"));
  size_t found = pd_names_find(&pd_machine_graph(m)->parameter_names, name);
  if (found == PD_NONE) {
    return PD_REPORT(PD_FAIL(kPD_OUT_OF_RANGE, "the model has no parameter \"%.200s\"", name));
  }
  *index = found;
  return kPD_NO_ERROR;
}

static paddle_error point_at(pd_param target, const pd_machine *machine, uint64_t index,
                             const pd_array *values) {
  pd_handle *handle = NULL;
  PD_TRY(pd_param_handle(&handle, target));
  pd_array view = pd_array_flat(values);
  if (pd_handle_kind(handle) == PD_KIND_MATRIX) {
    paddle_parameter_info info = pd_describe_parameter(pd_machine_graph(machine), (size_t)index);
    view.rows = (size_t)info.height;
    view.cols = view.stride = (size_t)info.width;
  }
  return pd_array_view(&handle->array, view);
}

paddle_error paddle_gradient_machine_get_parameter_value(paddle_gradient_machine machine,
                                                         uint64_t index, paddle_matrix value) {
  pd_machine *m = NULL;
  PD_ENSURE(pd_unwrap_training_machine(&m, machine));
  PD_ENSURE(check_index(m, index));
  return PD_REPORT(
      point_at(PD_REALS(value), m, index, m->run.trainable->parameters->values[index]));
}

static paddle_error find_gradient(pd_gradient **gradient, pd_machine **m,
                                  paddle_gradient_machine machine, uint64_t index) {
  PD_TRY(pd_unwrap_training_machine(m, machine));
  PD_TRY(check_index(*m, index));
  *gradient = &(*m)->run.trainable->gradients[index];
  if ((*gradient)->array) return kPD_NO_ERROR;
  return pd_about_parameter(config_of(*m)->parameters[index],
                            PD_FAIL(kPD_NOT_SUPPORTED, "is static, and has no gradient"));
}

paddle_error paddle_gradient_machine_get_parameter_gradient(paddle_gradient_machine machine,
                                                            uint64_t index,
                                                            paddle_matrix gradient) {
  pd_machine *m = NULL;
  pd_gradient *own = NULL;
  PD_ENSURE(find_gradient(&own, &m, machine, index));
  PD_ENSURE(point_at(PD_REALS(gradient), m, index, own->array));
  own->always_whole =
      own->row_width == 0 || !pd_asks_for_row_updates(config_of(m)->parameters[index]);
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_get_gradient_rows(paddle_gradient_machine machine,
                                                       uint64_t index, paddle_ivector rows,
                                                       bool *whole) {
  pd_machine *m = NULL;
  pd_gradient *own = NULL;
  pd_handle *handle = NULL;
  pd_array *list = NULL;
  PD_ENSURE(find_gradient(&own, &m, machine, index));
  PD_ENSURE(pd_param_handle(&handle, PD_IVECTOR(rows)));
  PD_ENSURE(pd_require_pointer(whole, "whole"));
  bool anywhere = pd_extent_of(own) == PD_EXTENT_WHOLE;
  size_t count = anywhere ? 0 : own->rows.count;
  PD_ENSURE(pd_array_create(&list, pd_cpu_backend(), (pd_shape){PD_INT, 1, count}));
  for (size_t i = 0; i < count; i++) pd_array_ints(list).data[i] = own->rows.items[i];
  pd_array_release(handle->array);
  handle->array = list;
  *whole = anywhere;
  return kPD_NO_ERROR;
}

paddle_error paddle_gradient_machine_add_gradient_rows(paddle_gradient_machine machine,
                                                       uint64_t index, paddle_ivector rows) {
  pd_machine *m = NULL;
  pd_gradient *own = NULL;
  pd_array *list = NULL;
  PD_ENSURE(find_gradient(&own, &m, machine, index));
  if (!rows) {
    own->extent = PD_EXTENT_WHOLE;
    return kPD_NO_ERROR;
  }
  PD_ENSURE(pd_param_array(&list, PD_IVECTOR(rows)));
  PD_ENSURE(pd_array_require_data(list));
  if (pd_array_backend(list) != pd_cpu_backend()) {
    return PD_REPORT(PD_FAIL(kPD_NOT_SUPPORTED, "rows is on the GPU, and must be on the host"));
  }
  size_t height = (size_t)pd_describe_parameter(pd_machine_graph(m), (size_t)index).height;
  PD_ENSURE(pd_check_indices(pd_cpu_backend(), "rows", pd_array_ints(list), 0, height));
  if (own->always_whole) own->extent = PD_EXTENT_WHOLE;  // until it is next cleared
  own->always_whole = own->row_width == 0;
  return PD_REPORT(pd_gradient_list_rows(own, pd_array_ints(list)));
}
