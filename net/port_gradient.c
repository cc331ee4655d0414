// The gradient that a port's readers give it. Each adds on its own device.
#include "math/cpu/cpu.h"
#include "math/ops/ops.h"
#include "net/port.h"

static size_t side_of(const pd_backend *backend) { return backend == pd_cpu_backend(); }

static paddle_error open_side(pd_port *port, const pd_backend *backend, pd_block *gradient,
                              paddle_real *kept) {
  pd_port_share *share = &port->shares[side_of(backend)];
  pd_block value = port->signal.value;
  *kept = share->written ? 1 : 0;
  if (!share->written) {
    PD_TRY(pd_buffer_fit(&share->array, backend, (pd_shape){PD_REAL, value.rows, value.cols}));
  }
  share->written = true;
  *gradient = pd_array_block(share->array);
  return kPD_NO_ERROR;
}

paddle_error pd_port_open_gradient(pd_port *port, const pd_backend *backend, pd_block *gradient,
                                   paddle_real *kept) {
  pd_block value = port->signal.value;
  *gradient = (pd_block){NULL, value.rows, value.cols, value.cols};
  *kept = 0;
  return pd_port_wants_gradient(port) ? open_side(port, backend, gradient, kept) : kPD_NO_ERROR;
}

static void trade_with_lent(pd_port *port, pd_port_share *share) {
  pd_array *array = share->array;
  share->array = port->lent;
  port->lent = array;
}

paddle_error pd_port_lend_gradient(pd_port *port, const pd_backend *backend, pd_block *block) {
  pd_block value = port->signal.value;
  *block = (pd_block){0};
  if (port->is_lent || !pd_port_wants_gradient(port)) return kPD_NO_ERROR;
  if (!port->lent) trade_with_lent(port, &port->shares[side_of(backend)]);
  PD_TRY(pd_buffer_fit(&port->lent, backend, (pd_shape){PD_REAL, value.rows, value.cols}));
  port->is_lent = true;
  *block = pd_array_block(port->lent);
  return kPD_NO_ERROR;
}

bool pd_port_adopt_gradient(pd_port *port, const pd_backend *backend, pd_block block) {
  pd_port_share *share = &port->shares[side_of(backend)];
  if (share->written || !port->lent || port->lent->data != block.data) return false;
  trade_with_lent(port, share);
  share->written = true;
  return true;
}

paddle_error pd_port_total_gradient(pd_port *port, const pd_backend *backend, pd_block *gradient) {
  pd_port_share *other = &port->shares[!side_of(backend)];
  paddle_real kept = 0;
  PD_TRY(open_side(port, backend, gradient, &kept));
  if (!other->written) return kept == 0 ? pd_fill(backend, *gradient, 0) : kPD_NO_ERROR;
  PD_TRY(pd_buffer_copy(&port->crossing, backend, other->array));
  other->written = false;
  return pd_add(backend, *gradient, pd_array_block(port->crossing), 1, pd_strided_of(*gradient),
                kept);
}
