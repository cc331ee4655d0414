// A predictor's life and runs. Its names and handles are in ports.c.
#include "capi/pd/predictor.h"

#include <stdlib.h>

#include "capi/pd/report.h"
#include "capi/pd/settings.h"

static paddle_error open_side(pd_infer_side *side, const PD_Predictor *predictor, bool is_output) {
  paddle_gradient_machine machine = predictor->machine;
  uint64_t count = 0;
  FACE_TRY(is_output ? paddle_gradient_machine_get_output_count(machine, &count)
                     : paddle_gradient_machine_get_input_count(machine, &count));
  side->args = paddle_arguments_create_none();
  side->ports = calloc(count + 1, sizeof *side->ports);
  if (!side->args || !side->ports) return FACE_OUT_OF_MEMORY(kPD_UNDEFINED_ERROR);
  for (; side->count < count; side->count++) {
    pd_infer_port *port = &side->ports[side->count];
    FACE_TRY(is_output ? paddle_gradient_machine_get_output_info(machine, side->count, &port->info)
                       : paddle_gradient_machine_get_input_info(machine, side->count, &port->info));
    port->slot = pd_infer_slot_create(port->info.name, predictor->place);
    if (!port->slot) return kPD_UNDEFINED_ERROR;
    port->slot->is_output = is_output;
    port->slot->dtype = pd_infer_declared_dtype(&port->info);
  }
  return paddle_arguments_resize(side->args, count);
}

static void close_side(pd_infer_side *side) {
  for (size_t i = 0; i < side->count; i++) pd_infer_slot_release(side->ports[i].slot);
  if (side->args) paddle_arguments_destroy(side->args);
  free(side->ports);
}

// Takes over `machine`.
static PD_Predictor *wrap(paddle_gradient_machine machine, paddle_place place) {
  PD_Predictor *made = malloc(sizeof *made);
  if (!made) {
    paddle_gradient_machine_destroy(machine);
    return FACE_OUT_OF_MEMORY(NULL);
  }
  *made = (PD_Predictor){.machine = machine, .place = place};
  if (!open_side(&made->inputs, made, false) && !open_side(&made->outputs, made, true)) return made;
  PD_PredictorDestroy(made);
  return NULL;
}

PD_Predictor *PD_PredictorCreate(PD_Config *config) {
  paddle_gradient_machine machine = NULL;
  if (!GIVEN(config) || FACE_REPORT(pd_infer_load(&machine, config))) return NULL;
  return RESULT(wrap(machine, config->use_gpu ? kPD_PLACE_GPU : kPD_PLACE_CPU));
}

PD_Predictor *PD_PredictorClone(PD_Predictor *predictor) {
  paddle_gradient_machine machine = NULL;
  if (!GIVEN(predictor)) return NULL;
  if (FACE_REPORT(paddle_gradient_machine_clone(&machine, predictor->machine))) return NULL;
  return RESULT(wrap(machine, predictor->place));
}

void PD_PredictorDestroy(PD_Predictor *predictor) {
  if (!predictor) return;
  close_side(&predictor->inputs);
  close_side(&predictor->outputs);
  paddle_gradient_machine_destroy(predictor->machine);
  free(predictor);
}

static paddle_error run(PD_Predictor *predictor) {
  const pd_infer_side *in = &predictor->inputs, *out = &predictor->outputs;
  for (size_t i = 0; i < in->count; i++) in->ports[i].slot->shape_is_current = false;
  for (size_t i = 0; i < in->count; i++) FACE_TRY(pd_infer_put_input(in->args, i, &in->ports[i]));
  FACE_TRY(paddle_gradient_machine_forward(predictor->machine, in->args, out->args, false));
  for (size_t i = 0; i < out->count; i++) {
    FACE_TRY(pd_infer_take_output(&out->ports[i], out->args, i));
  }
  return kPD_NO_ERROR;
}

PD_Bool PD_PredictorRun(PD_Predictor *predictor) {
  return GIVEN(predictor) && !FACE_REPORT(run(predictor));
}

void PD_PredictorClearIntermediateTensor(PD_Predictor *predictor) {
  if (GIVEN(predictor))
    FACE_REPORT(paddle_gradient_machine_release_layer_output(predictor->machine));
}

uint64_t PD_PredictorTryShrinkMemory(PD_Predictor *predictor) {
  if (GIVEN(predictor)) PD_PredictorClearIntermediateTensor(predictor);
  return 0;
}

const char *PD_GetVersion(void) { return "paddle-capi " __PADDLE_VERSION__; }
