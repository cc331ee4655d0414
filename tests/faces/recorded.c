// Every recorded case that runs for inference gives the same through a predictor.
#include "tests/faces/usual.h"

static PD_Predictor *predictor_of(const recording *r) {
  PD_Config *config = PD_ConfigCreate();
  byte_span model = r->merged.data ? r->merged : r->model;
  PD_ConfigSetModelBuffer(config, (const char *)model.data, model.size, NULL, 0);
  PD_ConfigSetParamsFile(config, r->params);
  if (test_use_gpu()) PD_ConfigEnableUseGpu(config, 100, 0);
  return predictor_from(config);
}

static size_t run_case(const char *folder) {
  recording r;
  size_t runs = 0;
  name_row("%s", folder);
  if (!CHECK(!read_recording(&r, folder)) || r.kind != CASE_FORWARD) return 0;
  PD_Predictor *predictor = predictor_of(&r);
  for (size_t i = 0; predictor && i < r.batch_count; i++) {
    if (r.batches[i].train) continue;
    check_batch(predictor, &r.batches[i], r.allowed);
    runs++;
  }
  PD_PredictorDestroy(predictor);
  return runs;
}

static void a_predictor_gives_the_recorded_results(void) {
  case_list cases = {0};
  size_t runs = 0;
  CHECK(!find_cases(&cases, golden_path("layers")) && !find_cases(&cases, golden_path("models")));
  for (size_t i = 0; i < cases.count; i++) {
    const void *mark = pool_mark();
    runs += run_case(cases.folders[i]);
    pool_release(mark);
  }
  EXPECT(runs > 200, "only %zu batches ran", runs);
}

TEST_SUITE(recorded, TEST(a_predictor_gives_the_recorded_results))
