// The rules of the wire format, the checks of parameters, and the limits.
#include <stdlib.h>
#include <string.h>

#include "net/formats/message.h"
#include "tests/formats/samples.h"

#define LAYER(fields) "1='nn' 2{1='y' 2='t' " fields "}"
#define INPUT(fields) LAYER("5{1='x' " fields "}")
#define PARAMETER(fields) "1='nn' 3{" fields "}"
#define TRAINER "1{" SMALL_MODEL "} 2{1='py2'} 3{4='sgd' 7=d0.25}"
#define CONV_WITHOUT_MODE "1=3 2=1 3=1 4=0 5=1 6=1 7=2 8=4 10=3 11=0 12=1"

static void check_parse(pd_bytes bytes, paddle_error want, const char *cause) {
  pd_config config;
  CHECK_RESULT(pd_config_parse(&config, bytes), want, cause);
  CHECK((config.model != NULL) == (want == kPD_NO_ERROR));
  pd_config_free(&config);
}

static void each_config_gets_its_verdict(void) {
  const paddle_error ok = kPD_NO_ERROR, bad = kPD_PROTOBUF_ERROR, huge = kPD_OUT_OF_RANGE;
  const struct {
    const char *fields;
    paddle_error want;
    const char *cause;
  } cases[] = {{LAYER("99=1 100=d1 101=f1 102{#ff} 536870911=0"), ok, ""},
               {"2{1='y' 2='t'} 1='nn'", ok, ""},
               {"3{4='sgd' 7=d1} 1{1='nn'}", ok, ""},
               {INPUT("3{" CONV_WITHOUT_MODE " 9=1}"), ok, ""},
               {PARAMETER("1='w' 2=1 20{1='pruning' 2='mask.bin'}"), ok, ""},

               {"2{1='y' 2='t'}", bad, "no binary model config"},
               {"1='nn' 2{1='y'}", bad, "LayerConfig lacks its type"},
               {INPUT("3{" CONV_WITHOUT_MODE "}"), bad, "ConvConfig lacks its caffe_mode"},
               {"1{1='nn'}", bad, "lacks its opt_config"},
               {"1{1='nn'} 3{7=d1}", bad, "lacks its algorithm"},
               {LAYER("8='yes'"), bad, "shared_biases has wire type 2, not 0"},
               {LAYER("3=d1"), bad, "size has wire type 1, not 0"},
               {LAYER("5=1"), bad, "inputs has wire type 0, not 2"},
               {LAYER("4{#61 #0 #62}"), bad, "active_type holds a NUL"},
               {LAYER("55{#80}"), bad, "damaged, within one LayerConfig"},
               {INPUT("13{3{#0 #0 #0}}"), bad, "damaged, within one PriorBoxConfig"},
               {INPUT("8{2=1 #40} 8{#1}"), bad, "damaged, within one ImageConfig"},
               {LAYER("#7b #7b #7c #7c"), bad, "damaged"},
               {LAYER("#0 #0"), bad, "damaged"},
               {LAYER("#18 #ff #ff #ff #ff #ff #ff #ff #ff #ff #ff #1"), bad, "damaged"},
               {"1='nn' #12 #ff #ff #ff #ff #7f", bad, "damaged"},

               {LAYER("10=f0.5"), bad, "v0.9 (see its LayerConfig.drop_rate)"},
               {PARAMETER("1='w' 2=1 6=f0.01"), bad, "v0.9"},
               {"1{1='nn'} 3{4='sgd' 7=f1}", bad, "v0.9"},
               {LAYER("11=1 17{#0 #0 #80 #3f}"), bad, "v0.9"},
               {LAYER("11=2 17{#0 #0 #0 #3f #0 #0 #0 #3f}"), bad, "v0.9"},
               {INPUT("11{1=4 2=2 3=5 4=5}"), bad, "v0.9 (see its MaxOutConfig"},
               {INPUT("12{1='max-projection' 2=2 3=4 4=5}"), bad, "v0.9 (see its SppConfig"},
               {INPUT("10{3=4 4=4 5=2}"), bad, "v0.9 (see its BilinearInterpConfig"},

               {PARAMETER("1='scope/..w..' 2=48 9=2 9=2 9=4"), ok, ""},
               {PARAMETER("1='w' 2=2147483647"), ok, ""},
               {PARAMETER("1='' 2=1"), bad, "needs a name"},
               {PARAMETER("1='..' 2=1"), bad, "would leave"},
               {PARAMETER("1='a//../../w' 2=1"), bad, "\"a//../../w\": its name would leave"},
               {PARAMETER("1='/w' 2=1"), bad, "would leave"},
               {SMALL_MODEL "3{1='w' 2=1}", bad, "two parameters are named \"w\""},
               {PARAMETER("1='w' 2=7 9=2 9=3"), bad, "dims 2x3 and size 7"},
               {PARAMETER("1='w' 2=5 9=2 9=3"), bad, "dims 2x3 and size 5"},
               {PARAMETER("1='w' 2=7 9=2 9=3 14=1"), bad, "dims 2x3 and size 7"},
               {PARAMETER("1='w' 2=7 14=1"), bad, "needs 2 dims"},
               {PARAMETER("1='w' 2=2147483648"), huge, "limit of 2147483647"},
               {PARAMETER("1='w' 2=0 9=4294967296 9=4294967296"), huge, "limit"},
               {PARAMETER("1='w' 2=1 9=65536 9=65536 14=1"), huge, "4294967296 values"},
               {"1='nn' 3{1='a' 2=2147483647} 3{1='b' 2=2147483647} 3{1='c' 2=3}", huge, "in all"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].fields);
    file_bytes *bytes = encode(cases[i].fields);
    check_parse(exactly(bytes, bytes->size), cases[i].want, cases[i].cause);
  }
}

static void a_trainer_config_gives_its_model_and_its_settings(void) {
  pd_config config = parsed(TRAINER);
  CHECK(config.model->n_layers == 2 && strcmp(config.model->parameters[1]->name, "b") == 0);
  CHECK(config.trainer && config.trainer->opt_config->learning_rate == 0.25);
  pd_config_free(&config);
  config = parsed(SMALL_MODEL);
  CHECK(config.model->n_layers == 2 && !config.trainer);
  pd_config_free(&config);
}

static void repeats_merge_and_lists_may_be_packed(void) {
  pd_config config =
      parsed(LAYER("3=1 3=2 55=1 55{#2 #83 #1} 55=4 12=-1 99=1 17=d0.5 "
                   "5{14{1{2=3} 2=1} 1='x' 14{1{8=5 9=6} 2=2} 14{1{8=7}}}"));
  const Pd__LayerConfig *layer = config.model->layers[0];
  CHECK(layer->size == 2 && layer->has_device && layer->device == -1);
  CHECK(layer->n_offset == 4 && layer->offset[2] == 131 && layer->offset[3] == 4);
  CHECK(layer->n_neg_sampling_dist == 1 && layer->neg_sampling_dist[0] == 0.5);
  CHECK(!layer->has_epsilon && layer->epsilon == 1e-5 && !layer->bias_parameter_name);
  CHECK(layer->base.n_unknown_fields == 0);
  const Pd__PadConfig *pad = layer->inputs[0]->pad_conf;
  CHECK(pad->n_pad_c == 2 && pad->pad_c[0] == 1 && pad->pad_c[1] == 2);
  CHECK(pad->image_conf->channels == 3 && pad->image_conf->img_size == 7 &&
        pad->image_conf->img_size_y == 6);
  pd_config_free(&config);
}

// A ModelConfig that is cut between its five fields is still a message.
static void a_cut_config_is_refused(void) {
  const struct {
    const char *fields;
    size_t whole_prefixes;
  } cases[] = {{SMALL_MODEL, 4}, {TRAINER, 0}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const file_bytes *bytes = encode(cases[i].fields);
    size_t accepted = 0;
    for (size_t size = 0; size < bytes->size; size++) {
      pd_config config;
      paddle_error error = pd_config_parse(&config, exactly(bytes, size));
      CHECK(error == kPD_NO_ERROR || error == kPD_PROTOBUF_ERROR);
      accepted += !error;
      pd_config_free(&config);
    }
    CHECK(accepted == cases[i].whole_prefixes);
  }
}

// Were protobuf-c to refuse what our checks passed, that would show as a lack of memory.
static void a_damaged_config_is_parsed_or_explained(void) {
  uint64_t state = 1;
  for (int trial = 0; trial < 20000; trial++) {
    file_bytes *bytes = encode(trial % 2 ? TRAINER : INPUT("14{1{2=3 8=5} 2{#1 #2}} 14{3=1}"));
    for (int i = 0; i < 2; i++) {
      bytes->data[(size_t)test_random(&state, 0, (double)bytes->size)] =
          (unsigned char)test_random(&state, 0, 256);
    }
    pd_config config;
    paddle_error error = pd_config_parse(&config, exactly(bytes, bytes->size));
    EXPECT(error != kPD_UNDEFINED_ERROR, "trial %d: %s", trial, paddle_last_error());
    pd_config_free(&config);
  }
}

static void a_config_past_a_limit_is_refused(void) {
  const struct {
    const char *field;
    size_t count;
    const char *cause;
  } cases[] = {{"8{1=''}", PD_MAX_SUBMESSAGES + 1, "limit of 262144 messages"},
               {"4=''", PD_MAX_FIELDS, "limit of 2097152 fields"},
               {"", PD_MAX_MESSAGE_BYTES, "limit of 67108864 bytes"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("%s", cases[i].cause);
    const file_bytes *field = encode(cases[i].field);
    size_t size = 4 + cases[i].count * pd_max(field->size, 1);
    unsigned char *bytes = calloc(size, 1);
    if (!bytes) abort();
    memcpy(bytes, (const unsigned char[]){0x0a, 2, 'n', 'n'}, 4);
    for (size_t at = 4; field->size > 0 && at < size; at += field->size) {
      memcpy(bytes + at, field->data, field->size);
    }
    check_parse((pd_bytes){bytes, size}, kPD_OUT_OF_RANGE, cases[i].cause);
    free(bytes);
  }
}

TEST_SUITE(configs, TEST(each_config_gets_its_verdict),
           TEST(a_trainer_config_gives_its_model_and_its_settings),
           TEST(repeats_merge_and_lists_may_be_packed), TEST(a_cut_config_is_refused),
           TEST(a_damaged_config_is_parsed_or_explained), TEST(a_config_past_a_limit_is_refused))
