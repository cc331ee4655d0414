#include <paddle/math/update.h>

#include "capi/math/call.h"

// A method's state operands; the list ends at the first without a name.
typedef struct {
  pd_param params[PD_UPDATE_STATES];
} states;

static paddle_error update(pd_learning_method method, paddle_matrix value, states state,
                           paddle_matrix grad, const paddle_update_rule_settings *settings,
                           uint64_t step) {
  pd_call call = {0};
  pd_update_args args = {.value = pd_take_block(&call, PD_REALS(value), PD_WRITE)};
  for (size_t i = 0; i < PD_UPDATE_STATES; i++) {
    pd_param param = state.params[i];
    unsigned use = method == PD_METHOD_SGD_RATES && i == 1 ? PD_READ : PD_WRITE;
    args.state[i] =
        pd_strided_of(param.name ? pd_take_like(&call, param, use, args.value) : args.value);
  }
  args.grad = pd_strided_of(pd_take_like(&call, PD_REALS(grad), PD_READ, args.value));
  PD_ALSO(call, pd_require_pointer(settings, "settings"));
  return call.error ? call.error : pd_update(call.backend, &args, method, settings, step);
}

paddle_error paddle_matrix_sgd_update(paddle_matrix value, paddle_matrix velocity,
                                      paddle_matrix grad, paddle_matrix rates,
                                      const paddle_update_rule_settings *settings) {
  states state = {{PD_REALS(velocity)}};
  if (rates) state.params[1] = PD_REALS(rates);
  return PD_REPORT(
      update(rates ? PD_METHOD_SGD_RATES : PD_METHOD_SGD, value, state, grad, settings, 1));
}

paddle_error paddle_matrix_torch_momentum_update(paddle_matrix value, paddle_matrix velocity,
                                                 paddle_matrix grad,
                                                 const paddle_update_rule_settings *settings,
                                                 uint64_t step) {
  states state = {{PD_REALS(velocity)}};
  return PD_REPORT(update(PD_METHOD_TORCH_MOMENTUM, value, state, grad, settings, step));
}

paddle_error paddle_matrix_adagrad_update(paddle_matrix value, paddle_matrix velocity,
                                          paddle_matrix squares, paddle_matrix grad,
                                          const paddle_update_rule_settings *settings) {
  states state = {{PD_REALS(velocity), PD_REALS(squares)}};
  return PD_REPORT(update(PD_METHOD_ADAGRAD, value, state, grad, settings, 1));
}

paddle_error paddle_matrix_decayed_adagrad_update(paddle_matrix value, paddle_matrix velocity,
                                                  paddle_matrix squares, paddle_matrix grad,
                                                  const paddle_update_rule_settings *settings,
                                                  uint64_t step) {
  states state = {{PD_REALS(velocity), PD_REALS(squares)}};
  return PD_REPORT(update(PD_METHOD_DECAYED_ADAGRAD, value, state, grad, settings, step));
}

paddle_error paddle_matrix_rmsprop_update(paddle_matrix value, paddle_matrix velocity,
                                          paddle_matrix squares, paddle_matrix mean,
                                          paddle_matrix grad,
                                          const paddle_update_rule_settings *settings,
                                          uint64_t step) {
  states state = {{PD_REALS(velocity), PD_REALS(squares), PD_REALS(mean)}};
  return PD_REPORT(update(PD_METHOD_RMSPROP, value, state, grad, settings, step));
}

paddle_error paddle_matrix_adadelta_update(paddle_matrix value, paddle_matrix velocity,
                                           paddle_matrix squares, paddle_matrix deltas,
                                           paddle_matrix grad,
                                           const paddle_update_rule_settings *settings) {
  states state = {{PD_REALS(velocity), PD_REALS(squares), PD_REALS(deltas)}};
  return PD_REPORT(update(PD_METHOD_ADADELTA, value, state, grad, settings, 1));
}

paddle_error paddle_matrix_adam_update(paddle_matrix value, paddle_matrix mean,
                                       paddle_matrix squares, paddle_matrix grad,
                                       const paddle_update_rule_settings *settings, uint64_t step) {
  states state = {{PD_REALS(mean), PD_REALS(squares)}};
  return PD_REPORT(update(PD_METHOD_ADAM, value, state, grad, settings, step));
}

paddle_error paddle_matrix_adamax_update(paddle_matrix value, paddle_matrix mean,
                                         paddle_matrix peak, paddle_matrix grad,
                                         const paddle_update_rule_settings *settings,
                                         uint64_t step) {
  states state = {{PD_REALS(mean), PD_REALS(peak)}};
  return PD_REPORT(update(PD_METHOD_ADAMAX, value, state, grad, settings, step));
}

paddle_error paddle_matrix_apply_l1(paddle_matrix value, paddle_real rate, paddle_real decay) {
  pd_call call = {0};
  pd_block weights = pd_take_block(&call, PD_REALS(value), PD_WRITE);
  return PD_RUN(call, pd_apply_l1(call.backend, weights, rate, decay));
}

paddle_error paddle_matrix_apply_l2(paddle_matrix value, paddle_real rate, paddle_real decay) {
  pd_call call = {0};
  pd_block weights = pd_take_block(&call, PD_REALS(value), PD_WRITE);
  return PD_RUN(call, pd_apply_l2(call.backend, weights, rate, decay));
}
