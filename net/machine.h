// The object behind a paddle_gradient_machine: a model, and the memory for one batch of it.
#ifndef PD_NET_MACHINE_H
#define PD_NET_MACHINE_H

#include <paddle/training.h>

#include "net/formats/model_file.h"
#include "net/model.h"
#include "net/passes/program.h"

typedef struct pd_machine {
  pd_lease lease;
  atomic_flag busy;
  size_t ticket;  // of the caller that has claimed it
  pd_run run;
  pd_network network;
  pd_program program;        // only for inference
  pd_arguments inputs;       // the latest batch's
  pd_port *exported;         // a list of the ports whose arrays a caller may hold
  const pd_backend *caller;  // where the latest batch's results go; NULL if it gave none

  // Only for training.
  pd_packed_weights *own_weights;
  bool *wanted_inputs;  // by slot: whether backward gives its gradient
  bool copies_inputs;   // since the caller may change them before the backward pass
  enum { PD_NOTHING_RECORDED, PD_RECORDED, PD_GONE_BACK } stage;
} pd_machine;

typedef struct {
  paddle_gradient_callback finished;  // may be NULL
  void *context;
} pd_gradient_listener;

static inline const pd_graph *pd_machine_graph(const pd_machine *machine) {
  return &machine->lease.model->graph;
}

// machine.c

paddle_error pd_machine_read(pd_machine **machine, pd_model_stream *file, const pd_backend *backend,
                             pd_purpose purpose);
// `values` has a host row for each parameter, which must never change, or NULL for a random one.
paddle_error pd_machine_create(pd_machine **machine, pd_bytes config, pd_array *const *values,
                               const pd_backend *backend, pd_purpose purpose);
// A `config` of NULL stands for the origin's.
paddle_error pd_machine_share(pd_machine **machine, const pd_machine *origin,
                              const pd_bytes *config);
paddle_error pd_machine_destroy(pd_machine *machine);

// Brackets a call that needs the machine to itself. The second passes `error` on.
paddle_error pd_machine_claim(pd_machine *machine);
paddle_error pd_machine_unclaim(pd_machine *machine, paddle_error error);

paddle_error pd_machine_load_path(pd_machine *machine, const char *path);
paddle_error pd_machine_load_buffer(pd_machine *machine, pd_bytes bytes);
paddle_error pd_machine_randomize(pd_machine *machine);

// A layer whose output lasts past the forward.
paddle_error pd_find_readable_node(const pd_node **node, const pd_graph *graph, const char *name);
paddle_error pd_machine_append_output(pd_machine *machine, const char *name, pd_arguments *out);
paddle_error pd_machine_release_memory(pd_machine *machine);

// machine_batch.c. All but the first are for a machine made for training.

paddle_error pd_machine_forward(pd_machine *machine, const pd_arguments *in, pd_arguments *out,
                                bool training);
paddle_error pd_machine_forward_backward(pd_machine *machine, const pd_arguments *in,
                                         pd_arguments *out, pd_gradient_listener listener);
// `given` is NULL, or has the gradients of some outputs.
paddle_error pd_machine_backward(pd_machine *machine, const pd_arguments *given,
                                 pd_gradient_listener listener);
// Makes *gradient hold it.
paddle_error pd_machine_input_gradient(pd_array **gradient, pd_machine *machine, size_t slot);

// training/backward_pass.c

// Also that the pass has something to start from.
paddle_error pd_check_output_gradients(const pd_machine *machine, const pd_arguments *given);
paddle_error pd_backward_pass(pd_machine *machine, const pd_arguments *given,
                              pd_gradient_listener listener);

// feed.c

// That layers can read a caller's matrix.
paddle_error pd_check_fed_matrix(const pd_array *value);

// Checks the slots. Until this has passed, the machine still has the results of its latest batch.
paddle_error pd_admit_inputs(pd_machine *machine, const pd_arguments *in);

// Publishes them as the signals of the data layers. *caller is where the results are wanted.
paddle_error pd_feed_inputs(const pd_backend **caller, pd_machine *machine, const pd_arguments *in);

// export.c

// Fills `slot`, which takes no references, with the arrays that hold a layer's latest output.
paddle_error pd_export_output(pd_slot *slot, pd_machine *machine, const pd_node *node);

// Likewise with just its matrix and ids, where they are and uncopied. A caller may have changed
// them since, so they are checked again.
paddle_error pd_inspect_output(pd_slot *slot, pd_machine *machine, const pd_node *node);

// slot_info.c

paddle_slot_info pd_describe_input(const pd_node *node);
paddle_slot_info pd_describe_output(const pd_node *node);
paddle_parameter_info pd_describe_parameter(const pd_graph *graph, size_t index);

#endif
