// A batch that does not fit is refused with the layer and both values, and spoils nothing.
#include <math.h>
#include <string.h>

#include "tests/machine/fixture.h"

static void a_refusal_leaves_the_machine_right(void) {
  const struct {
    const char *model;
    layer_case batch;
  } cases[] = {
      {"fc_basic", {"gm_forward_too_few", REFUSED_BATCH(kPD_OUT_OF_RANGE, "0", "1")}},
      {"fc_basic",
       {"gm_forward_too_many", .in = {{1, 13}, {1, 13}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "2", "1")}},
      {"fc_basic",
       {"gm_forward_unset_slot", .in = {{.frame_height = 1, .frame_width = 1}},
        REFUSED_BATCH(kPD_NULLPTR, "x0")}},
      {"fc_basic",
       {"gm_forward_narrow", .in = {{1, 12}}, REFUSED_BATCH(kPD_OUT_OF_RANGE, "x0", "12", "13")}},
      {"fc_basic",
       {"gm_forward_wide", .in = {{1, 14}}, REFUSED_BATCH(kPD_OUT_OF_RANGE, "x0", "14", "13")}},
      {"fc_basic",
       {"a wide sparse matrix", .in = {{1, 14, .offsets = INTS(0, 1), .columns = INTS(13)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "x0", "14", "13")}},
      {"fc_basic",
       {"gm_forward_ids_for_dense", .in = {{.ids = INTS(1)}},
        REFUSED_BATCH(kPD_NOT_SUPPORTED, "x0", "ids")}},
      {"fc_basic",
       {"subsequences of no sequences", .in = {{1, 13, .substarts = INTS(0, 1)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "x0", "none at level 0")}},
      {"exconv_3x3",
       {"gm_forward_conv_width", .in = {{1, 188}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "__conv_0__", "188", "3 channels of 7 x 9")}},
      {"exconv_3x3",
       {"sparse pixels", .in = {{1, 189, .offsets = INTS(0, 1), .columns = INTS(0)}},
        REFUSED_BATCH(kPD_NOT_SUPPORTED, "img0", "sparse")}},
      {"embedding_ids",
       {"gm_forward_id_beyond", .in = {{.ids = INTS(0, 23)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "__embedding_0__", "23")}},
      {"embedding_ids",
       {"an id far beyond", .in = {{.ids = INTS(2147483647)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "__embedding_0__", "2147483647", "23")}},
      {"embedding_ids",
       {"gm_forward_id_minus2", .in = {{.ids = INTS(-2)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "__embedding_0__", "-2")}},
      {"embedding_ids",
       {"gm_forward_dense_for_ids", .in = {{1, 23}},
        REFUSED_BATCH(kPD_NOT_SUPPORTED, "id0", "ids")}},
      {"lstmemory",
       {"gm_forward_no_starts", .in = {{3, 20}}, REFUSED_BATCH(kPD_OUT_OF_RANGE, "x0", "start")}},
      {"lstmemory",
       {"gm_forward_bad_starts", .in = {{3, 20, .starts = INTS(0, 2)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "x0", "2", "3")}},
      {"lstmemory",
       {"starts past the end", .in = {{3, 20, .starts = INTS(0, 47)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "x0", "47", "3")}},
      {"lstmemory",
       {"starts that fall", .in = {{9, 20, .starts = INTS(0, 7, 4, 9)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "x0", "[2] is 4")}},
      {"seqpool_max",
       {"gm_forward_empty_seq_max", .in = {{3, 7, .starts = INTS(0, 0, 3)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "__seq_pooling_0__", "empty")}},
      {"lstmemory",
       {"starts that begin late", .in = {{9, 20, .starts = INTS(5, 9)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "x0", "5")}},
      {"lstmemory",
       {"a sequence that begins inside a sub-sequence",
        .in = {{9, 20, .starts = INTS(0, 5, 9), .substarts = INTS(0, 4, 9)}},
        REFUSED_BATCH(kPD_OUT_OF_RANGE, "x0", "5")}}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].batch.name);
    recording c = recorded(pool_printf("layers/%s", cases[i].model));
    rig r = recorded_rig(&c);
    CHECK_OK(run(&r));
    CHECK_BATCH(r.machine, &cases[i].batch);
    slot earlier = slot_of(r.out, 0);
    CHECK(!slot_mismatch(&earlier, &c.batches[0].out[0], c.allowed));
    CHECK_RECORDED(r.machine, &c);
    close_rig(&r);
  }
}

static void inputs_have_one_batch_size(void) {
  const layer_case uneven = {
      "5 rows and 8", DATA("a", 2) DATA("b", 2) LAYER("total", "addto", 2, INPUT("a") INPUT("b")),
      .in = {{5, 2}, {8, 2}}, REFUSED_BATCH(kPD_OUT_OF_RANGE, "total", "5", "8")};
  CHECK_CASE(&uneven);
}

// Programs fill these through raw pointers, after attaching them.
static void indices_are_checked_at_each_forward(void) {
  const layer_case sparse = {"a column", SMALL_CONFIG,
                             .in = {{1, 2, .offsets = INTS(0, 1), .columns = INTS(1)}}};
  rig r = case_rig(&sparse);
  CHECK_OK(run(&r));
  paddle_matrix value = value_of(r.in, 0);
  int *offsets = NULL, *columns = NULL;
  if (CHECK_OK(paddle_matrix_sparse_get_buffers(value, &offsets, &columns, NULL, NULL))) {
    columns[0] = 77;
    CHECK_CODE(run(&r), kPD_OUT_OF_RANGE, "77");
    columns[0] = 0;
    offsets[1] = 99;
    CHECK_CODE(run(&r), kPD_OUT_OF_RANGE, "");
    offsets[1] = 1;
    CHECK_OK(run(&r));
  }
  DESTROY(value);
  close_rig(&r);
}

static reals cut_to(reals values, size_t count) {
  return (reals){values.data, values.data ? count : 0};
}

// Each gives a slot that is well formed, but not what was recorded.
static void spoil(slot *s, int way) {
  bool dense = has_matrix(s) && !s->offsets.data;
  if (way == 0) s->starts = s->substarts = (ints){0};
  if (way == 1) s->substarts = s->substarts.data ? (ints){0} : s->starts;
  if (way == 2 && dense) s->value = cut_to(s->value, --s->rows * s->cols);
  if (way == 2 && s->ids.data) s->ids.count--;
  if (way == 3 && dense) s->value = cut_to(s->value, s->rows * --s->cols);
  if (way == 4 && dense) s->value = cut_to(s->value, s->rows = 0);
  if (way == 4) s->ids.count = 0;
  if (way == 4 && s->starts.data) s->starts.count = 1;
  if (way == 4 && s->substarts.data) s->substarts.count = 1;
  if (way == 5) s->frame_height = s->frame_width = 3;
  if (way == 6) s->frame_height = s->frame_width = POWER_OF_2(32);
  if (way == 7 && dense) s->value = seeded_in(s->value.count, 1, -1e30, 1e30);
  if (way == 8 && s->starts.count > 2 && !s->substarts.data) {
    int *starts = pool_alloc(s->starts.count, sizeof *starts);
    starts[s->starts.count - 1] = s->starts.data[s->starts.count - 1];
    s->starts.data = starts;
  }
  if (way == 9 && s->ids.data) {
    s->ids.data = memset(pool_alloc(s->ids.count, sizeof(int)), 0x7f, s->ids.count * sizeof(int));
  }
  if (way == 10 && s->ids.data) {
    s->ids.data = memset(pool_alloc(s->ids.count, sizeof(int)), 0xff, s->ids.count * sizeof(int));
  }
  if (way == 11 && dense) s->value = cut_to(s->value, s->cols = 0);
  if (way == 12 && dense) s->value = seeded_in(s->value.count, 1, NAN, NAN);
  if (way == 13 && has_matrix(s)) s->ids = (ints){pool_alloc(1, sizeof(int)), 1};
  if (way == 13 && !has_matrix(s)) {
    s->rows = s->cols = 1;
    s->value = seeded(1, 1);
  }
  if (way == 14) s->frame_height = 1;
  // No rows, in one empty sequence of two empty sub-sequences.
  if (way == 15 && !s->offsets.data) {
    s->value = cut_to(s->value, s->rows = s->ids.count = 0);
    if (s->starts.data) s->starts = (ints){pool_alloc(2, sizeof(int)), 2};
    if (s->substarts.data) s->substarts = (ints){pool_alloc(3, sizeof(int)), 3};
  }
}

enum { WAYS = 16 };

// One slot at a time is spoilt, and then all of them.
static void check_spoilt_batches(const recording *c) {
  const recorded_batch *batch = &c->batches[0];
  if (batch->train) return;
  rig r = recorded_rig(c);
  slot *in = pool_alloc(batch->in_count, sizeof *in);
  for (size_t chosen = batch->in_count == 1; chosen <= batch->in_count; chosen++) {
    for (int way = 0; way < WAYS; way++) {
      for (size_t i = 0; i < batch->in_count; i++) {
        in[i] = batch->in[i];
        if (chosen == i || chosen == batch->in_count) spoil(&in[i], way);
      }
      CHECK_OK(put_slots(r.in, in, batch->in_count, false));
      paddle_error error = run(&r);
      EXPECT(error != kPD_UNDEFINED_ERROR && error != kPD_PROTOBUF_ERROR, "%s, way %d: %s",
             row_name(), way, paddle_last_error());
    }
  }
  CHECK_RECORDED(r.machine, c);
  close_rig(&r);
}

static void every_layer_survives_odd_batches(void) {
  for_each_recording("layers", check_spoilt_batches);
}

TEST_SUITE(bad_batches, TEST(a_refusal_leaves_the_machine_right), TEST(inputs_have_one_batch_size),
           TEST(indices_are_checked_at_each_forward), TEST(every_layer_survives_odd_batches))
