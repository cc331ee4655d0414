// Each form of a parameter's record, and random values.
#include <math.h>
#include <stdlib.h>

#include "tests/formats/samples.h"

#define ONE(fields) "1='nn' 3{1='w' " fields "}"
#define SPARSE(fields) ONE("2=4 9=3 9=4 14=1 " fields)

// Loads the model's first parameter alone.
static paddle_error load_first(pd_array **value, const char *fields, const file_bytes *record) {
  pd_config config = parsed(fields);
  Pd__ModelConfig first = *config.model;
  first.n_parameters = 1;
  pd_source source;
  CHECK(!pd_source_open_bytes(&source, exactly(record, record->size)));
  paddle_error error = pd_parameters_from_source(value, &first, &source);
  pd_source_close(&source);
  pd_config_free(&config);
  CHECK((*value == NULL) == (error != kPD_NO_ERROR));
  return error;
}

static void values_of_either_size_load(void) {
  for (uint32_t size = 4; size <= 8; size += 4) {
    pd_array *value = NULL;
    name_row("%u bytes", size);
    CHECK_RESULT(load_first(&value, ONE("2=2500"), parameter_record(0, size, 2500, 2500)), 0, "");
    check_row(&value, NULL, 2500);
  }
}

static void a_transposed_fc_weight_is_turned_upright(void) {
  pd_array *value = NULL;
  CHECK_RESULT(load_first(&value, SMALL_MODEL, parameter_record(1, 4, 6, 6)), kPD_NO_ERROR, "");
  check_row(&value, (const paddle_real[]){1, 3, 5, 2, 4, 6}, 6);
}

static void a_record_that_does_not_fit_is_refused(void) {
  const struct {
    const char *model;
    int32_t format;
    uint32_t value_size;
    uint64_t count;
    paddle_error want;
    const char *cause;
  } cases[] = {
      {SMALL_MODEL, 0, 4, 5, kPD_PROTOBUF_ERROR, "\"w\": holds 5 values, and the model needs 6"},
      {SMALL_MODEL, 0, 4, POWER_OF_2(62) + 6, kPD_PROTOBUF_ERROR, "needs 6"},
      {SMALL_MODEL, 7, 4, 6, kPD_PROTOBUF_ERROR, "format 7"},
      {SMALL_MODEL, 0, 2, 6, kPD_PROTOBUF_ERROR, "2 bytes"},
      {ONE("2=6 9=2 9=3"), 1, 4, 6, kPD_NOT_SUPPORTED, "only an fc layer's weight"},
      {SMALL_LAYERS "3{1='w' 2=4}", 1, 4, 4, kPD_NOT_SUPPORTED, "transposed"},
      {ONE("2=2000000000"), 0, 8, 2000000000, kPD_PROTOBUF_ERROR, "within its 2000000000 values"},
      {ONE("2=1 9=2000000000 9=1 14=1 15='csr'"), 0, 4, 1, kPD_PROTOBUF_ERROR, "its indices"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    pd_array *value = NULL;
    name_row("%s", cases[i].cause);
    file_bytes *record = parameter_record(cases[i].format, cases[i].value_size, cases[i].count, 6);
    CHECK_RESULT(load_first(&value, cases[i].model, record), cases[i].want, cases[i].cause);
  }
}

static void sparse_records_are_expanded(void) {
  const struct {
    const char *model;
    paddle_matrix_format format;
  } cases[] = {{SPARSE("15='csr'"), kPD_MATRIX_CSR},
               {SPARSE("15='csc'"), kPD_MATRIX_CSC},
               {SPARSE(""), kPD_MATRIX_CSC}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    pd_array *value = NULL;
    name_row("%s", cases[i].model);
    file_bytes *record = sparse_record(cases[i].format);
    CHECK_RESULT(load_first(&value, cases[i].model, record), kPD_NO_ERROR, "");
    check_row(&value, (const paddle_real[]){EXAMPLE_VALUES}, 12);

    // Each of the last eight numbers is an offset or an index.
    for (size_t at = record->size - 32; at < record->size; at += 4) {
      record = sparse_record(cases[i].format);
      record->data[at] = 77;
      CHECK_RESULT(load_first(&value, cases[i].model, record), kPD_PROTOBUF_ERROR, "is 77");
    }
    for (record = sparse_record(cases[i].format); record->size-- > 0;) {
      CHECK_RESULT(load_first(&value, cases[i].model, record), kPD_PROTOBUF_ERROR, "cut short");
    }
  }
}

static void sparse_entries_in_one_place_add_up(void) {
  pd_array *value = NULL;
  file_bytes *record = counting_record(2);
  append_bytes(record, (const int32_t[]){0, 2, 1, 1}, 16);
  CHECK_RESULT(load_first(&value, ONE("2=2 9=1 9=3 14=1 15='csr'"), record), kPD_NO_ERROR, "");
  check_row(&value, (const paddle_real[]){0, 3, 0}, 3);
}

static void a_parameter_to_be_compacted_is_stored_dense(void) {
  pd_array *value = NULL;
  CHECK_RESULT(load_first(&value, ONE("2=12 9=3 9=4 14=1 21=1"), counting_record(12)), 0, "");
  check_row(&value, NULL, 12);
}

static void random_values_follow_the_config(void) {
  const struct {
    const char *model;
    double mean, deviation, reach;
    size_t nonzero;
  } cases[] = {{ONE("2=10000 5=d3 6=d0.5"), 3, 0.5, 4, 10000},
               {ONE("2=10000 5=d3 6=d-0.5"), 3, 0.5, 4, 10000},
               {ONE("2=10000 5=d3 6=d1 11=1"), 3, 0.57735, 1, 10000},
               {ONE("2=10000 5=d1 6=d0"), 1, 0, 0, 10000},
               {ONE("2=10000 6=d0 11=1"), 0, 0, 0, 0},
               {ONE("2=5000 9=100 9=100 14=1 5=d2 6=d0"), 1, 1, 1, 5000}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].model);
    pd_config config = parsed(cases[i].model);
    pd_array *value = NULL;
    if (!CHECK_RESULT(pd_parameters_randomize(&value, config.model, NULL), kPD_NO_ERROR, ""))
      abort();
    double sum = 0, squares = 0, reach = 0;
    size_t nonzero = 0;
    for (size_t j = 0; j < value->cols; j++) {
      double x = ((const paddle_real *)value->data)[j], off = x - cases[i].mean;
      nonzero += x != 0;
      sum += j < 5000 ? off : 0;  // over a half, which also shows a lopsided sparse pattern
      squares += off * off;
      reach = fmax(reach, fabs(off));
    }
    CHECK(value->cols == 10000 && nonzero == cases[i].nonzero && reach <= cases[i].reach);
    CHECK(fabs(sum / 5000) < 0.05 && fabs(sqrt(squares / 10000) - cases[i].deviation) < 0.02);
    pd_array_release(value);
    pd_config_free(&config);
  }
}

static void each_draw_is_new(void) {
  pd_config config = parsed(SMALL_MODEL);
  pd_array *values[4];
  if (pd_parameters_randomize(values, config.model, NULL)) abort();
  if (pd_parameters_randomize(values + 2, config.model, NULL)) abort();
  for (size_t i = 0; i < 4; i++) {
    for (size_t j = i + 1; j < 4; j++) {
      CHECK(*(paddle_real *)values[i]->data != *(paddle_real *)values[j]->data);
    }
    pd_array_release(values[i]);
  }
  pd_config_free(&config);
}

static void an_unknown_distribution_is_refused(void) {
  const char *const cases[][2] = {
      {SMALL_MODEL "3{1='c' 2=1 11=2}", "\"c\": has initial_strategy 2"},
      {SMALL_MODEL "3{1='c' 2=1 6=dnan}", "\"c\": the mean"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    pd_config config = parsed(cases[i][0]);
    pd_array *values[3];
    CHECK_RESULT(pd_parameters_randomize(values, config.model, NULL), kPD_PROTOBUF_ERROR,
                 cases[i][1]);
    check_counting(values, config.model, kPD_PROTOBUF_ERROR);
    pd_config_free(&config);
  }
}

TEST_SUITE(records, TEST(values_of_either_size_load),
           TEST(a_transposed_fc_weight_is_turned_upright),
           TEST(a_record_that_does_not_fit_is_refused), TEST(sparse_records_are_expanded),
           TEST(sparse_entries_in_one_place_add_up),
           TEST(a_parameter_to_be_compacted_is_stored_dense), TEST(random_values_follow_the_config),
           TEST(each_draw_is_new), TEST(an_unknown_distribution_is_refused))
