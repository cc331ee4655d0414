// One output of a layer: its signal, and the memory behind it, which later batches use again.
#ifndef PD_NET_PORT_H
#define PD_NET_PORT_H

#include "net/arguments.h"
#include "net/signal.h"

// The most values in one part of a signal, or in one piece of working memory.
#define PD_MAX_SIGNAL_VALUES (UINT64_C(1) << 32)

// What the readers on one device have added to a port's gradient.
typedef struct {
  pd_array *array;
  bool written;  // since the signal was published
} pd_port_share;

// All zero is a port that has carried nothing.
typedef struct pd_port {
  pd_signal signal;
  pd_array *own[PD_SLOT_FIELDS];
  pd_signal mirror;                  // the signal on the other device, if its backend is set
  pd_array *copies[PD_SLOT_FIELDS];  // behind the mirror, and the starts that callers were given
  struct pd_port *next_exported;
  bool exported;  // a caller may hold its arrays

  // Only for training.
  bool wants_gradient;
  pd_port_share shares[2];  // on a device, and on the host
  pd_array *crossing;       // a share on its way to the other side
  pd_array *lent;           // what pd_port_lend_gradient gave
  bool is_lent;
  pd_array *handed[PD_SLOT_SEQUENCE_STARTS];  // the copies that callers were given
} pd_port;

// Makes *array, which may be NULL, a dense array of this shape and of any content. It stays the
// same object if it can, and allocates only to grow.
paddle_error pd_buffer_fit(pd_array **array, const pd_backend *backend, pd_shape shape);

// Makes *array, which may be NULL, a copy of `source` on `backend`, likewise.
paddle_error pd_buffer_copy(pd_array **array, const pd_backend *backend, const pd_array *source);

// Gives addresses to the dense value, ids and scores that the signal describes.
paddle_error pd_port_allocate(pd_port *port, const pd_backend *backend);

// Makes the signal a copy of a published one. It shares only the starts.
paddle_error pd_port_copy(pd_port *port, const pd_backend *backend, const pd_signal *source);

// Gives the signal `count` starts of its own at `level`, for the caller to fill.
paddle_error pd_port_new_starts(pd_port *port, unsigned level, size_t count);

// Copies the starts that the signal shares with another.
paddle_error pd_port_own_starts(pd_port *port);

// Says that the signal has new content, which is on `backend`.
static inline void pd_port_publish(pd_port *port, const pd_backend *backend) {
  port->signal.backend = backend;
  port->mirror.backend = NULL;
  port->shares[0].written = port->shares[1].written = port->is_lent = false;
}

// The published signal on `backend`. This is the one way by which data changes device.
paddle_error pd_port_view(const pd_signal **signal, pd_port *port, const pd_backend *backend);

// Points the parts of `signal` at the arrays, which may be NULL. Its starts and frame stay.
void pd_signal_describe(pd_signal *signal, const pd_array *value, const pd_array *ids,
                        const pd_array *scores);

// Lets go of all memory.
void pd_port_clear(pd_port *port);

// port_gradient.c

static inline bool pd_port_wants_gradient(const pd_port *port) {
  const pd_signal *s = &port->signal;
  return port->wants_gradient && (s->parts & PD_DENSE) && !pd_block_is_empty(s->value);
}

static inline bool pd_port_has_gradient(const pd_port *port) {
  return port->shares[0].written || port->shares[1].written;
}

// For a reader on `backend`, which must make the block its share + *kept * itself. The data is NULL
// if the port wants no gradient.
paddle_error pd_port_open_gradient(pd_port *port, const pd_backend *backend, pd_block *gradient,
                                   paddle_real *kept);

// Memory that can become the gradient without a copy, for a reader on `backend` to fill. Other
// readers do not touch it. The data is NULL if the port wants no gradient or has lent it already.
paddle_error pd_port_lend_gradient(pd_port *port, const pd_backend *backend, pd_block *block);

// Makes `block` the gradient, if it is that memory and no reader on `backend` has given a share.
bool pd_port_adopt_gradient(pd_port *port, const pd_backend *backend, pd_block block);

// The sum of all shares of a dense signal, on `backend`; zeros if there are none.
paddle_error pd_port_total_gradient(pd_port *port, const pd_backend *backend, pd_block *gradient);

#endif
