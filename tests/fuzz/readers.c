// A target for each reader of outside bytes. An input opens with a few bytes of choices. The first
// of them says whether checksums are repaired and whether the rest is gzipped, since either would
// otherwise stop nearly every changed input at the door.
#include <paddle/optimizer/optimizer.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "tests/fuzz/target.h"
#include "tests/support/text_config.h"

enum { GZIPPED = 1, UNREPAIRED = 2, LARGEST_SEED = 1 << 14 };

static byte_span choices(const size_t *values, size_t count) {
  byte_span bytes = {pool_alloc(count, 1), count};
  for (size_t i = 0; i < count; i++) bytes.data[i] = (unsigned char)values[i];
  return bytes;
}
#define CHOICES(...) \
  choices((size_t[]){__VA_ARGS__}, sizeof((size_t[]){__VA_ARGS__}) / sizeof(size_t))

static unsigned take_choice(byte_span *input) {
  if (input->size == 0) return 0;
  input->size--;
  return *input->data++;
}

static byte_span gzipped(byte_span bytes) {
  enum { SMALL_GZIP_WINDOW = 9 + 16 };
  z_stream z = {.next_in = bytes.data, .avail_in = (uInt)bytes.size};
  REQUIRE(deflateInit2(&z, 1, Z_DEFLATED, SMALL_GZIP_WINDOW, 1, Z_DEFAULT_STRATEGY) == Z_OK);
  z.avail_out = (uInt)deflateBound(&z, bytes.size);
  unsigned char *packed = z.next_out = pool_alloc(z.avail_out, 1);
  REQUIRE(deflate(&z, Z_FINISH) == Z_STREAM_END && deflateEnd(&z) == Z_OK);
  return (byte_span){packed, z.total_out};
}

static byte_span wrapped(byte_span bytes, unsigned choice) {
  return choice & GZIPPED ? gzipped(bytes) : bytes;
}

// Configs and merged models. The target `fields` is the one that runs them.

static void describe(paddle_gradient_machine machine) {
  paddle_slot_info slot_info;
  paddle_parameter_info info;
  uint64_t i = 0;
  for (i = 0; PASSES(paddle_gradient_machine_get_input_info(machine, i, &slot_info));) i++;
  for (i = 0; PASSES(paddle_gradient_machine_get_output_info(machine, i, &slot_info));) i++;
  for (i = 0; PASSES(paddle_gradient_machine_get_parameter_info(machine, i, &info)); i++) {
    uint64_t found = 0;
    REQUIRE(!paddle_gradient_machine_find_parameter(machine, info.name, &found) && found == i);
  }
}

static void create_for_training(byte_span model) {
  paddle_gradient_machine machine = NULL;
  paddle_updater updater = NULL;
  if (PASSES(paddle_gradient_machine_create_for_training_from_buffer(&machine, model.data,
                                                                     model.size, 0)) &&
      PASSES(paddle_updater_create_from_config(&updater, machine, NULL, 0))) {
    PASSES(paddle_updater_step(updater, 1));
  }
  paddle_updater_destroy(updater);
  paddle_gradient_machine_destroy(machine);
}

static bool run_config(byte_span input) {
  unsigned choice = take_choice(&input);
  input = wrapped(input, choice);
  paddle_gradient_machine machine = NULL;
  if (!PASSES(
          paddle_gradient_machine_create_for_inference(&machine, input.data, (int)input.size))) {
    return false;
  }
  describe(machine);
  paddle_gradient_machine_destroy(machine);
  create_for_training(input);
  return true;
}

static void seed_config(const recording *c, seed_keeper *keep) {
  Pd__TrainerConfig trainer = PD__TRAINER_CONFIG__INIT;
  Pd__OptimizationConfig settings = PD__OPTIMIZATION_CONFIG__INIT;
  keep(joined(CHOICES(0), c->model));
  if (c->kind != CASE_GRADIENT) return;
  settings.algorithm = (char *)"sgd";
  settings.learning_method = (char *)(c->model.size % 2 ? "adam" : "momentum");
  settings.learning_rate_schedule = (char *)(c->model.size % 3 ? "poly" : "manual");
  settings.learning_rate_args = (char *)"10:1.0,20:0.5";
  trainer.opt_config = &settings;
  trainer.model_config =
      parse_config((char *)pool_read(pool_printf("%s/model.txt", c->folder)).data);
  byte_span packed = {pool_alloc(pd__trainer_config__get_packed_size(&trainer), 1), 0};
  packed.size = pd__trainer_config__pack(&trainer, packed.data);
  keep(joined(CHOICES(0), packed));
}

static void seed_configs(seed_keeper *keep) {
  for_each_case("layers", seed_config, keep);
  for_each_case("gradients", seed_config, keep);
}

const fuzz_target config_target = {"config", run_config, seed_configs, NULL};

// A model with each kind of parameter that a file treats in its own way.
#define LONG_NAME                                                                        \
  "a/name/of/more/than/the/hundred/bytes/that/the/header/of/a/member/of/an/archive/has/" \
  "room/for/in/its/first/field"
static const char varied_config[] =
    "layers { name: 'word' type: 'data' size: 5 } "
    "layers { name: 'label' type: 'data' size: 2 } "
    "layers { name: 'embedded' type: 'mixed' size: 3 inputs { input_layer_name: 'word' "
    "  input_parameter_name: 'table' "
    "  proj_conf { type: 'table' name: 't' input_size: 5 output_size: 3 } } } "
    "layers { name: 'hidden' type: 'fc' size: 3 bias_parameter_name: 'static' "
    "  inputs { input_layer_name: 'embedded' input_parameter_name: 'csr' } "
    "  inputs { input_layer_name: 'embedded' input_parameter_name: 'csc' } } "
    "layers { name: 'y' type: 'fc' size: 2 active_type: 'softmax' "
    "  bias_parameter_name: '" LONG_NAME
    "' "
    "  inputs { input_layer_name: 'hidden' input_parameter_name: 'pruned' } } "
    "layers { name: 'cost' type: 'multi-class-cross-entropy' size: 1 "
    "  inputs { input_layer_name: 'y' } inputs { input_layer_name: 'label' } } "
    "parameters { name: 'table' size: 15 dims: [5, 3] } "
    "parameters { name: 'csr' size: 4 dims: [3, 3] is_sparse: true format: 'csr' } "
    "parameters { name: 'csc' size: 5 dims: [3, 3] is_sparse: true format: 'csc' } "
    "parameters { name: 'static' size: 3 dims: [1, 3] is_static: true } "
    "parameters { name: 'pruned' size: 6 dims: [3, 2] update_hooks { type: 'pruning' } } "
    "parameters { name: '" LONG_NAME "' size: 2 dims: [1, 2] num_batches_regularization: 3 } ";

static paddle_gradient_machine varied_machine(void) {
  byte_span config = config_bytes(varied_config);
  paddle_gradient_machine machine = NULL;
  REQUIRE(!paddle_gradient_machine_create_for_training_from_buffer(&machine, config.data,
                                                                   config.size, false));
  REQUIRE(!paddle_gradient_machine_set_seed(machine, 1));
  REQUIRE(!paddle_gradient_machine_randomize_param(machine));
  return machine;
}

static uLong checksum_of(paddle_matrix matrix, uLong sum) {
  uint64_t rows = 0, cols = 0;
  if (paddle_matrix_get_shape(matrix, &rows, &cols)) return sum;
  paddle_real *values = pool_alloc(rows * cols, sizeof *values);
  paddle_matrix dense = paddle_matrix_create_from(values, rows, cols, false, false);
  REQUIRE(!paddle_matrix_copy(dense, matrix));
  paddle_matrix_destroy(dense);
  return crc32_z(sum, (const Bytef *)values, rows * cols * sizeof *values);
}

static uLong checksum_of_weights(paddle_gradient_machine machine) {
  paddle_matrix value = paddle_matrix_create_none();
  uLong sum = 0;
  for (uint64_t i = 0; !paddle_gradient_machine_get_parameter_value(machine, i, value); i++) {
    sum = checksum_of(value, sum);
  }
  paddle_matrix_destroy(value);
  return sum;
}

static bool run_merged(byte_span input) {
  unsigned choice = take_choice(&input);
  input = wrapped(input, choice);
  paddle_gradient_machine machine = NULL;
  if (!PASSES(paddle_gradient_machine_create_for_inference_with_parameters(&machine, input.data,
                                                                           input.size))) {
    return false;
  }
  describe(machine);
  paddle_gradient_machine_destroy(machine);
  write_input("input", input);
  machine = NULL;
  PASSES(paddle_gradient_machine_create_for_training_from_file(&machine, "input", false));
  paddle_gradient_machine_destroy(machine);
  return true;
}

static void seed_merged_model(const recording *c, seed_keeper *keep) {
  paddle_gradient_machine machine = NULL;
  REQUIRE(!paddle_gradient_machine_create_from_buffer(&machine, c->model.data, c->model.size, 0));
  REQUIRE(!paddle_gradient_machine_randomize_param(machine));
  if (!paddle_gradient_machine_save_merged(machine, "seed", NULL, 0)) {
    byte_span model = pool_read("seed");
    if (model.size <= LARGEST_SEED) keep(joined(CHOICES(0), model));
  }
  paddle_gradient_machine_destroy(machine);
}

static void seed_merged(seed_keeper *keep) {
  paddle_gradient_machine machine = varied_machine();
  REQUIRE(!paddle_gradient_machine_save_merged(machine, "seed", NULL, 0));
  paddle_gradient_machine_destroy(machine);
  keep(joined(CHOICES(0), pool_read("seed")));
  keep(joined(CHOICES(GZIPPED), pool_read("seed")));
  keep(joined(CHOICES(0), gzipped(pool_read("seed"))));
  for_each_case("gradients", seed_merged_model, keep);
}

const fuzz_target merged_target = {"merged", run_merged, seed_merged, NULL};

// Parameter files. The choices also give the kind and the shape of the matrix that is loaded.

enum { NONE, DENSE, COLUMNS, CSR, CSC, MATRIX_KINDS };

static paddle_matrix make_matrix(unsigned kind, uint64_t rows, uint64_t cols) {
  if (kind == DENSE) return paddle_matrix_create(rows, cols, false);
  if (kind == CSR) return paddle_matrix_create_sparse(rows, cols, 0, false, false);
  if (kind == CSC) return paddle_matrix_create_sparse_csc(rows, cols, 0, false, false);
  paddle_matrix matrix = paddle_matrix_create_none();
  if (kind == NONE) return matrix;
  paddle_matrix parent = paddle_matrix_create(rows, cols + 1, false);
  REQUIRE(!paddle_matrix_view_columns(matrix, parent, 1, cols));
  paddle_matrix_destroy(parent);
  return matrix;
}

static bool run_parameter(byte_span input) {
  unsigned choice = take_choice(&input), kind = take_choice(&input) % MATRIX_KINDS;
  unsigned rows = take_choice(&input), cols = take_choice(&input);
  write_input("input", wrapped(input, choice));
  paddle_matrix matrix = make_matrix(kind, rows, cols);
  REQUIRE(matrix);
  uLong before = checksum_of(matrix, 0);
  bool accepted = PASSES(paddle_matrix_load(matrix, "input"));
  REQUIRE(checksum_of(matrix, 0) == before || accepted);
  paddle_matrix_destroy(matrix);
  return accepted;
}

static void seed_parameters(seed_keeper *keep) {
  int offsets[] = {0, 2, 2, 4}, indices[] = {1, 2, 0, 2};
  float values[] = {5, 6, 7, 8};
  for (unsigned kind = DENSE; kind < MATRIX_KINDS; kind++) {
    paddle_matrix matrix = make_matrix(kind, 3, 3);
    if (kind == CSR)
      REQUIRE(!paddle_matrix_sparse_copy_from(matrix, offsets, 4, indices, 4, values, 4));
    if (kind == CSC)
      REQUIRE(!paddle_matrix_sparse_copy_from(matrix, indices, 4, offsets, 4, values, 4));
    REQUIRE(!paddle_matrix_save(matrix, "seed"));
    paddle_matrix_destroy(matrix);
    keep(joined(CHOICES(0, kind, 3, 3), pool_read("seed")));
    keep(joined(CHOICES(GZIPPED, NONE, 0, 0), pool_read("seed")));
    keep(joined(CHOICES(0, kind, 3, 3), gzipped(pool_read("seed"))));
  }
}

const fuzz_target parameter_target = {"parameter", run_parameter, seed_parameters, NULL};

// Archives, and the joined records that the same call takes.

enum { TAR_BLOCK = 512, TAR_SIZE = 124, TAR_CHECKSUM = 148, TAR_TYPE = 156 };

// A block counts as a header if its checksum ends as tar ends one.
static void repair_headers(byte_span archive) {
  for (size_t at = 0; at + TAR_BLOCK <= archive.size; at += TAR_BLOCK) {
    unsigned char *block = archive.data + at;
    if (memcmp(block + TAR_CHECKSUM + 6, "\0 ", 2) != 0) continue;
    memset(block + TAR_CHECKSUM, ' ', 8);
    unsigned sum = 0;
    for (size_t i = 0; i < TAR_BLOCK; i++) sum += block[i];
    snprintf((char *)block + TAR_CHECKSUM, 7, "%06o", sum & 0777777);
  }
}

static bool run_archive(byte_span input) {
  unsigned choice = take_choice(&input);
  if (!(choice & UNREPAIRED)) repair_headers(input);
  input = wrapped(input, choice);
  paddle_gradient_machine machine = varied_machine();
  uLong before = checksum_of_weights(machine);
  bool accepted =
      PASSES(paddle_gradient_machine_load_parameter_from_buffer(machine, input.data, input.size));
  REQUIRE(accepted || checksum_of_weights(machine) == before);
  paddle_gradient_machine_destroy(machine);
  return accepted;
}

// We write no pax headers, so this makes one of the header that follows it.
static byte_span pax_member(byte_span archive, const char *lines) {
  byte_span member = {pool_alloc(2, TAR_BLOCK), 2 * (size_t)TAR_BLOCK};
  memcpy(member.data, archive.data, TAR_BLOCK);
  snprintf((char *)member.data + TAR_SIZE, 12, "%011o", (unsigned)strlen(lines));
  member.data[TAR_TYPE] = 'x';
  snprintf((char *)member.data + TAR_BLOCK, TAR_BLOCK, "%s", lines);
  return member;
}

// The archive's first member, as `gzip -r` leaves it.
static byte_span gzipped_member(byte_span archive) {
  byte_span file = gzipped((byte_span){archive.data + TAR_BLOCK, 76});
  byte_span member = pax_member(archive, "");
  snprintf((char *)member.data, TAR_SIZE, "table.gz");
  snprintf((char *)member.data + TAR_SIZE, 12, "%011o", (unsigned)file.size);
  member.data[TAR_TYPE] = '0';
  memcpy(member.data + TAR_BLOCK, file.data, file.size);
  return member;
}

static void seed_archives(seed_keeper *keep) {
  paddle_gradient_machine machine = varied_machine();
  REQUIRE(!paddle_gradient_machine_save_archive(machine, "seed", false));
  byte_span archive = pool_read("seed");
  keep(joined(CHOICES(0), archive));
  keep(joined(CHOICES(GZIPPED), archive));
  keep(joined(CHOICES(0), gzipped(archive)));
  keep(joined(CHOICES(0), joined(pax_member(archive, "16 path=./table\n11 size=76\n"), archive)));
  keep(joined(CHOICES(GZIPPED), joined(gzipped_member(archive), archive)));
  REQUIRE(!paddle_gradient_machine_save_merged(machine, "seed", NULL, 0));
  byte_span merged = pool_read("seed");
  uint64_t skipped = 0;
  memcpy(&skipped, merged.data, sizeof skipped);
  skipped += sizeof skipped;
  keep(joined(CHOICES(0), (byte_span){merged.data + skipped, merged.size - skipped}));
  paddle_gradient_machine_destroy(machine);
}

const fuzz_target archive_target = {"archive", run_archive, seed_archives, NULL};

// The optimizer API. The choices are the number of weights and the length of the config, which the
// state follows.

static paddle_optimizer *make_optimizer(byte_span config, float *weights, int size,
                                        byte_span state) {
  return paddle_create_optimizer(config.data, (int)config.size, PADDLE_ELEMENT_TYPE_FLOAT32,
                                 weights, size, (const char *)state.data, (int)state.size);
}

static bool run_optimizer(byte_span input) {
  size_t count = take_choice(&input), length = take_choice(&input);
  if (length > input.size) length = input.size;
  byte_span config = joined((byte_span){input.data, length}, (byte_span){0});
  float *weights = pool_alloc(count, sizeof *weights), *gradient = pool_alloc(count, sizeof(float));
  int size = (int)(count * sizeof *weights);
  paddle_optimizer *o =
      make_optimizer(config, weights, size, (byte_span){input.data + length, input.size - length});
  if (!o) {
    passes(kPD_UNDEFINED_ERROR, "paddle_create_optimizer");
    REQUIRE(memcmp(weights, gradient, (size_t)size) == 0);
    return false;
  }
  const char *state = NULL;
  int state_size = paddle_optimizer_get_state(o, &state);
  REQUIRE(state_size > 0);
  paddle_release_optimizer(o);
  o = make_optimizer(config, weights, size,
                     (byte_span){(unsigned char *)state, (size_t)state_size});
  REQUIRE(o);
  free((void *)state);
  for (size_t i = 0; i < count; i++) gradient[i] = (float)i - 2;
  REQUIRE(paddle_update_parameter(o, PADDLE_ELEMENT_TYPE_FLOAT32, gradient, size) == 0);
  paddle_release_optimizer(o);
  return true;
}

static void seed_optimizer(const recording *c, seed_keeper *keep) {
  const recorded_optimizer *o = &c->optimizer;
  byte_span start = joined(CHOICES(o->start.count, o->config.size), o->config);
  keep(start);
  keep(joined(start, o->states[o->resumed_after]));
}

static void seed_optimizers(seed_keeper *keep) { for_each_case("optimizer", seed_optimizer, keep); }

const fuzz_target optimizer_target = {"optimizer", run_optimizer, seed_optimizers, NULL};

// Checkpoints. The second choice gives the updater's settings. A run goes on from one that loads.

enum { METHODS = kPD_METHOD_ADAMAX + 1, SETTINGS = 4 * METHODS };

static paddle_updater make_updater(paddle_gradient_machine machine, unsigned choice) {
  paddle_updater_settings settings;
  paddle_updater updater = NULL;
  REQUIRE(!paddle_updater_settings_init(&settings, (paddle_learning_method)(choice % METHODS)));
  settings.schedule = choice % 2 ? kPD_SCHEDULE_POLY : kPD_SCHEDULE_CONSTANT;
  settings.momentum = settings.method <= kPD_METHOD_SPARSE_MOMENTUM ? 0.9 : 0;
  settings.l2 = 0.01;
  settings.lazy_tables = choice / METHODS & 1;
  settings.average_window = choice / METHODS & 2 ? 0.5 : 0;
  REQUIRE(!paddle_updater_create(&updater, machine, &settings));
  return updater;
}

static void train_on(paddle_gradient_machine machine, paddle_updater updater, int word) {
  paddle_arguments args = paddle_arguments_create_none();
  REQUIRE(!put_slots(args, (slot[]){{.ids = INTS(word, 4)}, {.ids = INTS(0, 1)}}, 2, false));
  if (PASSES(paddle_gradient_machine_forward_backward(machine, args, args, NULL, NULL))) {
    PASSES(paddle_updater_step(updater, 2));
  }
  paddle_arguments_destroy(args);
}

static bool run_checkpoint(byte_span input) {
  unsigned choice = take_choice(&input), settings = take_choice(&input);
  uint32_t sum = 0;
  if (!(choice & UNREPAIRED) && input.size >= sizeof sum) {
    sum = (uint32_t)crc32_z(0, input.data, input.size - sizeof sum);
    memcpy(input.data + input.size - sizeof sum, &sum, sizeof sum);
  }
  write_input("input", wrapped(input, choice));
  paddle_gradient_machine machine = varied_machine();
  paddle_updater updater = make_updater(machine, settings);
  uLong before = checksum_of_weights(machine);
  bool accepted = PASSES(paddle_updater_load_checkpoint(updater, "input"));
  REQUIRE(accepted || checksum_of_weights(machine) == before);
  for (int word = 0; accepted && word < 2; word++) {
    train_on(machine, updater, word);
    PASSES(paddle_updater_finish_pass(updater));
    PASSES(paddle_updater_apply_average(updater));
    PASSES(paddle_updater_restore_weights(updater));
  }
  paddle_updater_destroy(updater);
  paddle_gradient_machine_destroy(machine);
  return accepted;
}

static void seed_checkpoints(seed_keeper *keep) {
  for (unsigned choice = 0; choice < SETTINGS; choice++) {
    paddle_gradient_machine machine = varied_machine();
    paddle_updater updater = make_updater(machine, choice);
    for (int word = 0; word < 4; word++) train_on(machine, updater, word);
    paddle_parameter_settings own;
    REQUIRE(!paddle_updater_get_parameter_settings(updater, choice % 3, &own));
    own.frozen = choice % 4 == 1;
    if (choice % 2) REQUIRE(!paddle_updater_set_parameter_settings(updater, choice % 3, &own));
    REQUIRE(!paddle_updater_save_checkpoint(updater, "seed"));
    keep(joined(CHOICES(choice == 0 ? GZIPPED : 0, choice), pool_read("seed")));
    paddle_updater_destroy(updater);
    paddle_gradient_machine_destroy(machine);
  }
}

const fuzz_target checkpoint_target = {"checkpoint", run_checkpoint, seed_checkpoints, NULL};
