// A predictor's inputs and outputs: their names, descriptions and handles.
#include <stdlib.h>
#include <string.h>

#include "capi/pd/arrays.h"
#include "capi/pd/predictor.h"
#include "capi/pd/report.h"

static PD_OneDimArrayCstr *names_of(const pd_infer_side *side) {
  PD_OneDimArrayCstr *names = pd_infer_cstr_array(side->count);
  for (size_t i = 0; names && i < side->count; i++) {
    names->data[i] = strdup(side->ports[i].info.name);
    if (names->data[i]) continue;
    PD_OneDimArrayCstrDestroy(names);
    return FACE_OUT_OF_MEMORY(NULL);
  }
  return names;
}

static PD_IOInfo *describe(const paddle_slot_info *info) {
  PD_IOInfo *made = malloc(sizeof *made);
  if (!made) return FACE_OUT_OF_MEMORY(NULL);
  *made = (PD_IOInfo){pd_infer_cstr(info->name), pd_infer_int64_array(2),
                      pd_infer_data_type(pd_infer_declared_dtype(info))};
  if (!made->name || !made->shape) {
    PD_IOInfoDestroy(made);
    return NULL;
  }
  made->shape->data[0] = -1;
  made->shape->data[1] = info->kind == kPD_SLOT_IDS ? 1 : (int64_t)info->width;
  return made;
}

static PD_IOInfos *infos_of(const pd_infer_side *side) {
  PD_IOInfos *infos = pd_infer_info_array(side->count);
  for (size_t i = 0; infos && i < side->count; i++) {
    infos->io_info[i] = describe(&side->ports[i].info);
    if (infos->io_info[i]) continue;
    PD_IOInfosDestroy(infos);
    return NULL;
  }
  return infos;
}

static PD_Tensor *handle_named(const pd_infer_side *side, const char *name) {
  size_t i = 0;
  while (i < side->count && strcmp(side->ports[i].info.name, name) != 0) i++;
  if (i == side->count) {
    return FACE_FAIL(NULL, "none is named \"%s\"; there are %zu, and the first is \"%s\"", name,
                     side->count, side->count > 0 ? side->ports[0].info.name : "");
  }
  PD_Tensor *handle = malloc(sizeof *handle);
  if (!handle) return FACE_OUT_OF_MEMORY(NULL);
  handle->slot = side->ports[i].slot;
  pd_count_retain(&handle->slot->references);
  return handle;
}

size_t PD_PredictorGetInputNum(PD_Predictor *predictor) {
  return GIVEN(predictor) ? predictor->inputs.count : 0;
}

size_t PD_PredictorGetOutputNum(PD_Predictor *predictor) {
  return GIVEN(predictor) ? predictor->outputs.count : 0;
}

PD_OneDimArrayCstr *PD_PredictorGetInputNames(PD_Predictor *predictor) {
  return GIVEN(predictor) ? RESULT(names_of(&predictor->inputs)) : NULL;
}

PD_OneDimArrayCstr *PD_PredictorGetOutputNames(PD_Predictor *predictor) {
  return GIVEN(predictor) ? RESULT(names_of(&predictor->outputs)) : NULL;
}

PD_IOInfos *PD_PredictorGetInputInfos(PD_Predictor *predictor) {
  return GIVEN(predictor) ? RESULT(infos_of(&predictor->inputs)) : NULL;
}

PD_IOInfos *PD_PredictorGetOutputInfos(PD_Predictor *predictor) {
  return GIVEN(predictor) ? RESULT(infos_of(&predictor->outputs)) : NULL;
}

PD_Tensor *PD_PredictorGetInputHandle(PD_Predictor *predictor, const char *name) {
  return GIVEN(predictor) && GIVEN(name) ? RESULT(handle_named(&predictor->inputs, name)) : NULL;
}

PD_Tensor *PD_PredictorGetOutputHandle(PD_Predictor *predictor, const char *name) {
  return GIVEN(predictor) && GIVEN(name) ? RESULT(handle_named(&predictor->outputs, name)) : NULL;
}
