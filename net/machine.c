#include "net/machine.h"

#include <stdlib.h>

#include "math/cpu/pool.h"
#include "net/formats/parameter_value.h"
#include "net/formats/parameters.h"

paddle_error pd_machine_claim(pd_machine *machine) {
  if (atomic_flag_test_and_set_explicit(&machine->busy, memory_order_acquire)) {
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "the machine is running another call; give each thread a clone of its own");
  }
  machine->ticket = pd_caller_arrive();
  return kPD_NO_ERROR;
}

paddle_error pd_machine_unclaim(pd_machine *machine, paddle_error error) {
  pd_caller_depart(machine->ticket);
  atomic_flag_clear_explicit(&machine->busy, memory_order_release);
  return error;
}

static void free_machine(pd_machine *machine) {
  pd_program_free(&machine->program);
  pd_network_free(&machine->network);
  pd_workspace_clear(&machine->run.workspaces[0]);
  pd_workspace_clear(&machine->run.workspaces[1]);
  pd_arguments_free(&machine->inputs);
  pd_trainable_release(machine->run.trainable);
  pd_packed_weights_release(machine->own_weights);
  free(machine->wanted_inputs);
  pd_lease_end(&machine->lease);
  free(machine);
}

// Follows the opening of the lease.
static paddle_error equip(pd_machine *machine) {
  pd_model *model = machine->lease.model;
  machine->run.backend = model->backend;
  if (model->graph.purpose == PD_FOR_INFERENCE) {
    return pd_program_init(&machine->program, &model->graph.root);
  }
  pd_parameters *parameters = NULL;
  PD_TRY(PD_NEW_ARRAY(machine->wanted_inputs, model->graph.input_count));
  PD_TRY(pd_model_take_parameters(&parameters, model));
  paddle_error error =
      pd_pack_model(&machine->own_weights, &model->graph, model->backend, parameters);
  pd_parameters_release(parameters);
  if (error) return error;
  machine->run.weights = machine->own_weights;
  return pd_trainable_create(&machine->run.trainable, &model->graph, machine->own_weights);
}

static paddle_error finish_making(pd_machine **machine, pd_machine *made, paddle_error error) {
  if (error) {
    free_machine(made);
    return error;
  }
  *machine = made;
  return kPD_NO_ERROR;
}

typedef struct {
  enum { FROM_STREAM, FROM_BUFFER, FROM_PATH, AT_RANDOM } kind;
  pd_bytes bytes;
  pd_source *stream;
  const char *path;
  pd_seeds *seeds;
  pd_array *const *given;  // if set, only those that it lacks are drawn
} weight_source;

static paddle_error complete_values(pd_array **values, const Pd__ModelConfig *model,
                                    weight_source source) {
  for (size_t i = 0; i < model->n_parameters; i++) {
    values[i] = pd_array_retain(source.given[i]);
    if (!values[i]) PD_TRY(pd_parameter_randomize(&values[i], model->parameters[i], source.seeds));
  }
  return kPD_NO_ERROR;
}

static paddle_error read_values(pd_array **values, const Pd__ModelConfig *model,
                                weight_source source) {
  if (source.given) return complete_values(values, model, source);
  switch (source.kind) {
    case FROM_STREAM: return pd_parameters_from_source(values, model, source.stream);
    case FROM_BUFFER: return pd_parameters_from_buffer(values, model, source.bytes);
    case FROM_PATH: return pd_parameters_from_path(values, model, source.path);
    default: return pd_parameters_randomize(values, model, source.seeds);
  }
}

static paddle_error load(pd_machine *machine, weight_source source) {
  const Pd__ModelConfig *config = pd_machine_graph(machine)->config.model;
  pd_parameters *parameters = NULL;
  bool random = source.kind == AT_RANDOM && !source.given;
  for (size_t i = 0; source.given && i < config->n_parameters; i++) random |= !source.given[i];
  PD_TRY(pd_parameters_create(&parameters, config->n_parameters,
                              random ? kPD_WEIGHTS_RANDOM : kPD_WEIGHTS_LOADED));
  paddle_error error = read_values(parameters->values, config, source);
  if (!error) error = pd_model_publish(machine->lease.model, parameters);
  pd_parameters_release(parameters);
  return error;
}

paddle_error pd_machine_load_path(pd_machine *machine, const char *path) {
  return load(machine, (weight_source){.kind = FROM_PATH, .path = path});
}

paddle_error pd_machine_load_buffer(pd_machine *machine, pd_bytes bytes) {
  return load(machine, (weight_source){.kind = FROM_BUFFER, .bytes = bytes});
}

static pd_seeds *seeds_of(const pd_machine *machine) {
  return machine->run.trainable ? &machine->run.trainable->seeds : NULL;
}

paddle_error pd_machine_randomize(pd_machine *machine) {
  return load(machine, (weight_source){.kind = AT_RANDOM, .seeds = seeds_of(machine)});
}

paddle_error pd_machine_create(pd_machine **machine, pd_bytes config, pd_array *const *values,
                               const pd_backend *backend, pd_purpose purpose) {
  pd_machine *made = NULL;
  PD_TRY(PD_NEW_ARRAY(made, 1));
  paddle_error error = pd_lease_new_model(&made->lease, config, backend, purpose);
  if (!error) error = equip(made);
  if (!error) {
    error =
        load(made, (weight_source){.kind = AT_RANDOM, .seeds = seeds_of(made), .given = values});
  }
  return finish_making(machine, made, error);
}

paddle_error pd_machine_read(pd_machine **machine, pd_model_stream *file, const pd_backend *backend,
                             pd_purpose purpose) {
  pd_machine *made = NULL;
  PD_TRY(PD_NEW_ARRAY(made, 1));
  paddle_error error = pd_lease_new_model(&made->lease, file->config, backend, purpose);
  if (!error) error = equip(made);
  if (!error && file->merged) {
    error = load(made, (weight_source){.kind = FROM_STREAM, .stream = &file->records});
  } else if (!error && purpose == PD_FOR_TRAINING) {
    error = pd_machine_randomize(made);
  }
  return finish_making(machine, made, error);
}

paddle_error pd_machine_share(pd_machine **machine, const pd_machine *origin,
                              const pd_bytes *config) {
  pd_machine *made = NULL;
  PD_TRY(PD_NEW_ARRAY(made, 1));
  paddle_error error = pd_lease_share(&made->lease, &origin->lease, config);
  return finish_making(machine, made, error ? error : equip(made));
}

paddle_error pd_machine_destroy(pd_machine *machine) {
  PD_TRY(pd_machine_claim(machine));
  pd_caller_depart(machine->ticket);
  free_machine(machine);
  return kPD_NO_ERROR;
}

static paddle_error append_output(pd_machine *machine, const pd_node *node, pd_arguments *out) {
  pd_slot slot = {0};
  PD_TRY(pd_program_reveal(&machine->program, &machine->network, node, machine->caller));
  if (machine->caller) PD_TRY(pd_export_output(&slot, machine, node));
  PD_TRY(pd_arguments_resize(out, out->count + 1));
  pd_slot_assign(&out->slots[out->count - 1], &slot);
  return kPD_NO_ERROR;
}

paddle_error pd_find_readable_node(const pd_node **node, const pd_graph *graph, const char *name) {
  size_t index = pd_names_find(&graph->layer_names, name);
  *node = index == PD_NONE ? NULL : graph->entries[index].node;
  if (!*node) return PD_FAIL(kPD_OUT_OF_RANGE, "the model has no layer \"%.200s\"", name);
  if ((*node)->scope == &graph->root) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED,
                 "the layer \"%.200s\" is inside a recurrent group, which keeps only its out-links",
                 name);
}

paddle_error pd_machine_append_output(pd_machine *machine, const char *name, pd_arguments *out) {
  const pd_node *node = NULL;
  PD_TRY(pd_find_readable_node(&node, pd_machine_graph(machine), name));
  PD_TRY(pd_machine_claim(machine));
  return pd_machine_unclaim(machine, append_output(machine, node, out));
}

paddle_error pd_machine_release_memory(pd_machine *machine) {
  PD_TRY(pd_machine_claim(machine));
  const pd_graph *graph = pd_machine_graph(machine);
  paddle_error error = kPD_NO_ERROR;
  // The outputs' starts may be those of a layer that is about to be cleared.
  for (size_t i = 0; !error && machine->caller && i < graph->output_count; i++) {
    error = pd_port_own_starts(pd_network_layer(&machine->network, graph->outputs[i])->ports);
  }
  if (error) return pd_machine_unclaim(machine, error);

  pd_program_clear(&machine->program);
  machine->exported = NULL;
  machine->stage = PD_NOTHING_RECORDED;
  for (size_t i = 0; i < machine->network.count; i++) {
    pd_layer *layer = &machine->network.layers[i];
    if (!layer->node->fed && !layer->node->is_output) pd_layer_clear(layer);
    if (layer->ports->exported) {
      layer->ports->next_exported = machine->exported;
      machine->exported = layer->ports;
    }
  }
  pd_workspace_clear(&machine->run.workspaces[0]);
  pd_workspace_clear(&machine->run.workspaces[1]);
  return pd_machine_unclaim(machine, kPD_NO_ERROR);
}
