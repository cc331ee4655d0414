// Each limit of docs/limits.md is refused by name, within a second of CPU time and 1 GB of address
// space. What is just within a limit is accepted.
#include <paddle/optimizer/optimizer.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "tests/handles/fresh_process.h"
#include "tests/layers/group_config.h"
#include "tests/machine/fixture.h"

enum { MIB = 1 << 20, TAR_BLOCK = 512 };

static bool in_capped_process(void) {
  // OpenBLAS maps 128 MiB for each of its threads, whatever the cap.
  return !test_use_gpu() && in_fresh_process("capped", "OPENBLAS_NUM_THREADS=1") &&
         cap_address_space();
}

static clock_t started;

static void check_was_quick(void) {
  double seconds = (double)(clock() - started) / CLOCKS_PER_SEC;
  EXPECT(seconds < 1, "%s took %.2f s", row_name(), seconds);
}

#define CHECK_REFUSED(call, code, words) \
  (started = clock(), CHECK_CODE(call, code, words), check_was_quick())
#define CHECK_PAST_LIMIT(call, words) CHECK_REFUSED(call, kPD_OUT_OF_RANGE, words)

#define BYTES(literal) ((byte_span){(unsigned char *)(literal), sizeof(literal) - 1})

static byte_span with_repeats(byte_span start, byte_span piece, size_t count) {
  byte_span all = {pool_alloc(start.size + count * piece.size, 1), start.size};
  memcpy(all.data, start.data, start.size);
  for (size_t i = 0; i < count; i++, all.size += piece.size) {
    memcpy(all.data + all.size, piece.data, piece.size);
  }
  return all;
}

static byte_span gzipped(byte_span bytes) {
  static file_bytes file;
  file.size = 0;
  append_bytes(&file, bytes.data, bytes.size);
  gzip_in_place(&file, 9);
  return with_repeats((byte_span){file.data, file.size}, BYTES(""), 0);
}

// `start`, and then `filler` for that many MiB, as joined gzip files of under 1% of that.
static byte_span bomb(byte_span start, byte_span filler, size_t mebibytes) {
  byte_span piece = with_repeats(BYTES(""), filler, sizeof((file_bytes){0}.data) / filler.size);
  return with_repeats(gzipped(start), gzipped(piece), mebibytes * MIB / piece.size);
}

static byte_span zeros_after(byte_span start, size_t mebibytes) {
  return bomb(start, BYTES("\0"), mebibytes);
}

static byte_span record(uint64_t count, size_t values) {
  const file_bytes *file = parameter_record(0, sizeof(float), count, values);
  return with_repeats((byte_span){(unsigned char *)file->data, file->size}, BYTES(""), 0);
}

#define ONE_WEIGHT DATA("x", 1) LAYER("y", "fc", 1, WEIGHTED("x", "w")) PARAMETER("w", 1)

static byte_span layers(size_t count) {
  enum { LAYER_BYTES = 15 };
  byte_span config = config_bytes(DATA("x", 1)),
            all = with_repeats(config, BYTES("123456789012345"), count - 1);
  for (size_t i = 0; i + 1 < count; i++) {
    char layer[32];
    snprintf(layer, sizeof layer, "\x12\x0d\x0a\x05%05zx\x12\x04%s", i, "data");
    memcpy(all.data + config.size + i * LAYER_BYTES, layer, LAYER_BYTES);
  }
  return all;
}

static byte_span nested_groups(int depth) {
  const char *config = "type: 'recurrent_nn' " DATA("x", 1)
      SUB_MODEL("root", MEMBER("x") MEMBER("g0"), SLOT("x") OUTPUT("x"));
  for (int i = 0; i < depth; i++) {
    config =
        pool_printf("%s" GROUP("g%d") SUB_MODEL("g%d", MEMBER("g%d"), ""), config, i, i, i + 1);
  }
  return config_bytes(config);
}

static byte_span generator(const char *setting) {
  const char *text = (const char *)pool_read(golden_path("layers/generate_beam/model.txt")).data;
  Pd__ModelConfig *config = parse_config(text);
  CHECK(change_config(config, pool_printf("sub_models[1].generator.%s", setting)));
  return pack_config(config);
}

static void configs_past_a_limit(void) {
  if (!in_capped_process()) return;
  byte_span small = config_bytes(ONE_WEIGHT);
  const struct {
    byte_span model;
    const char *words;
  } cases[] = {
      {zeros_after(small, 4096), "limit of 67108864 bytes"},
      {with_repeats(BYTES("\1\0\0\4\0\0\0\0"), small, 1), "limit of 67108864 bytes"},
      {bomb(small, BYTES("\x42\x02\x0a\x00"), 60), "limit of 262144 messages"},
      {bomb(small, BYTES("\x22\x00"), 60), "limit of 2097152 fields"},
      {layers(65537), "65537 layers are past the limit of 65536"},
      {nested_groups(9), "nested past the limit of 8"},
      {config_bytes(DATA("x", 2147483648)), "size 2147483648 is past the limit of 2147483647"},
      {config_bytes(DATA("x", 1) PARAMETER("w", 2147483648)), "past the limit of 2147483647"},
      {config_bytes(DATA("x", 1) PARAMETER("a", 2147483647) PARAMETER("b", 2147483647)
                        PARAMETER("c", 3)),
       "past the limit of 4294967296"},
      {generator("beam_size = 1025"), "beam_size 1025 is past the limit of 1024"},
      {generator("max_num_frames = 65537"), "max_num_frames 65537 is past the limit of 65536"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("row %zu", i);
    paddle_gradient_machine machine = NULL;
    byte_span m = cases[i].model;
    CHECK_PAST_LIMIT(paddle_gradient_machine_create_from_buffer(&machine, m.data, m.size, false),
                     cases[i].words);
  }
  const byte_span within[] = {layers(65536), generator("beam_size = 1024"),
                              generator("max_num_frames = 65536")};
  for (size_t i = 0; i < COUNT_OF(within); i++) {
    paddle_gradient_machine machine = NULL;
    CHECK_OK(create_from(&machine, within[i]));
    CHECK_OK(paddle_gradient_machine_destroy(machine));
  }
}

static byte_span tar_header(const char *name, char type, uint64_t size) {
  char *header = pool_alloc(TAR_BLOCK, 1);
  snprintf(header, 100, "%s", name);
  snprintf(header + 124, 12, "%011llo", (unsigned long long)size & 077777777777);
  memset(header + 148, ' ', 8);
  header[156] = type;
  unsigned sum = 0;
  for (size_t i = 0; i < TAR_BLOCK; i++) sum += (unsigned char)header[i];
  snprintf(header + 148, 7, "%06o", sum & 0777777);
  return (byte_span){(unsigned char *)header, TAR_BLOCK};
}

#define UNUSED_LIMIT "limit of 67108864 bytes and 100 times its gzipped size"

static void archives_past_a_limit(void) {
  if (!in_capped_process()) return;
  byte_span file = record(1, 1), member = with_repeats(tar_header("w", '0', file.size), file, 1);
  byte_span inner = zeros_after(file, 4096);
  byte_span gz_member = with_repeats(tar_header("w.gz", '0', inner.size), inner, 1);
  const struct {
    byte_span archive;
    const char *words;
  } cases[] = {{zeros_after(tar_header("other", '0', POWER_OF_2(31)), 4096), UNUSED_LIMIT},
               {zeros_after(member, 4096), UNUSED_LIMIT},
               {zeros_after(file, 4096), UNUSED_LIMIT},
               {gz_member, UNUSED_LIMIT},
               {bomb(BYTES(""), tar_header("empty", '0', 0), 4096), UNUSED_LIMIT},
               {zeros_after(tar_header("pax", 'x', MIB + 1), 2), "past the limit of 1048576"},
               {zeros_after(tar_header("long", 'L', 4096), 2), "past the limit of 4095"}};
  paddle_gradient_machine machine = NULL;
  CHECK_OK(create_from(&machine, config_bytes(ONE_WEIGHT)));
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("row %zu", i);
    byte_span a = cases[i].archive;
    CHECK_PAST_LIMIT(paddle_gradient_machine_load_parameter_from_buffer(machine, a.data, a.size),
                     cases[i].words);
  }
  byte_span padded = zeros_after(with_repeats(member, BYTES("\0"), TAR_BLOCK - file.size), 64);
  CHECK_OK(paddle_gradient_machine_load_parameter_from_buffer(machine, padded.data, padded.size));
  CHECK_OK(paddle_gradient_machine_destroy(machine));
}

static void bombs_in_other_files(void) {
  if (!in_capped_process()) return;
  enter_scratch_folder();
  paddle_gradient_machine machine = NULL, other = NULL;
  paddle_updater updater = NULL;
  paddle_updater_settings settings;
  paddle_matrix matrix = paddle_matrix_create_none();
  byte_span config = config_bytes(ONE_WEIGHT);
  CHECK_OK(create_for_training(&machine, config));
  CHECK_OK(paddle_updater_settings_init(&settings, kPD_METHOD_ADAM));
  CHECK_OK(paddle_updater_create(&updater, machine, &settings));
  CHECK_OK(paddle_updater_save_checkpoint(updater, "checkpoint"));
  save_bytes("checkpoint", zeros_after(pool_read("checkpoint"), 4096));
  save_bytes("merged", zeros_after(merged_model(config, record(1, 1)), 4096));
  save_bytes("w", zeros_after(record(1, 1), 4096));
  CHECK_PAST_LIMIT(paddle_updater_load_checkpoint(updater, "checkpoint"), UNUSED_LIMIT);
  CHECK_PAST_LIMIT(paddle_gradient_machine_create_from_file(&other, "merged", false), UNUSED_LIMIT);
  CHECK_PAST_LIMIT(paddle_gradient_machine_load_parameter_from_disk(machine, "."), UNUSED_LIMIT);
  CHECK_PAST_LIMIT(paddle_matrix_load(matrix, "w"), UNUSED_LIMIT);

  name_row("zeros that are needed do not count");
  save_bytes("w", zeros_after(record((uint64_t)100 * MIB / sizeof(float), 0), 100));
  CHECK_OK(paddle_matrix_load(matrix, "w"));
  DESTROY(matrix);
  CHECK_OK(paddle_updater_destroy(updater));
  CHECK_OK(paddle_gradient_machine_destroy(machine));
  leave_scratch_folder();
}

// These sizes are within the limits, and past the cap.
static void small_files_that_declare_much(void) {
  if (!in_capped_process()) return;
  paddle_gradient_machine machine = NULL;
  byte_span config = config_bytes(DATA("x", 1) PARAMETER("w", 2000000000));
  byte_span merged = merged_model(config, record(2000000000, 1)),
            backed = zeros_after(merged, 8000);
  CHECK_REFUSED(paddle_gradient_machine_create_for_training_from_buffer(&machine, config.data,
                                                                        config.size, false),
                kPD_UNDEFINED_ERROR, "out of memory");
  CHECK_REFUSED(
      paddle_gradient_machine_create_from_buffer(&machine, merged.data, merged.size, false),
      kPD_PROTOBUF_ERROR, "cut short, within its 2000000000 values");
  CHECK_REFUSED(
      paddle_gradient_machine_create_from_buffer(&machine, backed.data, backed.size, false),
      kPD_UNDEFINED_ERROR, "out of memory");
}

static void batches_and_tensors_past_a_limit(void) {
  if (!in_capped_process()) return;
  rig r = case_rig(&(layer_case){
      "a wide output",
      DATA("x", 1) LAYER("y", "featmap_expand", 2147483647, INPUT("x") "num_filters: 2147483647"),
      .in = {{3, 1}}});
  CHECK_PAST_LIMIT(paddle_gradient_machine_forward(r.machine, r.in, r.out, false),
                   "past the limit of 4294967296");
  paddle_matrix tall = paddle_matrix_create(POWER_OF_2(31), 0, false);
  CHECK_OK(paddle_arguments_set_value(r.in, 0, tall));
  CHECK_PAST_LIMIT(paddle_gradient_machine_forward(r.machine, r.in, r.out, false),
                   "rows are past the limit of 2147483647");
  CHECK_PAST_LIMIT(paddle_arguments_resize(r.in, MIB + 1), "past the limit of 1048576");
  CHECK_PAST_LIMIT(paddle_set_num_threads(1025), "from 0 to 1024");
  DESTROY(tall);
  close_rig(&r);

  static const int64_t dims[PADDLE_TENSOR_MAX_RANK + 1];
  started = clock();
  CHECK_NOT_CREATED(
      paddle_tensor_create(dims, COUNT_OF(dims), kPD_DTYPE_FLOAT32, (paddle_place){0}),
      "rank 65 is past the limit of 64");
  check_was_quick();
}

static void optimizer_messages_past_a_limit(void) {
  if (!in_capped_process()) return;
  enum { WEIGHTS = 4096 };
  const byte_span none = BYTES(""), one_more_value = BYTES(
                                        "\x0a\x03\x12\x01"
                                        "0");
  const struct {
    byte_span config, state;
    const char *words;
  } cases[] = {{with_repeats(none, BYTES("\x08\x01"), MIB), none, "past the limit of 1048576"},
               {none, with_repeats(none, one_more_value, MIB), "past the limit of 2113536"},
               {none, with_repeats(none, one_more_value, 400000), "limit of 128 times its size"}};
  float *weights = pool_alloc(WEIGHTS, sizeof *weights);
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("row %zu", i);
    byte_span config = cases[i].config, state = cases[i].state;
    started = clock();
    CHECK_NOT_CREATED(
        paddle_create_optimizer(config.data, (int)config.size, PADDLE_ELEMENT_TYPE_FLOAT32, weights,
                                WEIGHTS * sizeof *weights, (char *)state.data, (int)state.size),
        cases[i].words);
    check_was_quick();
  }
}

TEST_SUITE(limits, TEST(configs_past_a_limit), TEST(archives_past_a_limit),
           TEST(bombs_in_other_files), TEST(small_files_that_declare_much),
           TEST(batches_and_tensors_past_a_limit), TEST(optimizer_messages_past_a_limit))
