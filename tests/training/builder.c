// The builder's configs against those of the original's Python tools, and what it refuses.
#include <math.h>
#include <string.h>

#include "tests/training/built.h"

#define CONV(...) (&(paddle_convolution_options){__VA_ARGS__})
#define POOL(...) (&(paddle_pooling_options){__VA_ARGS__})

// The one under test.
static paddle_builder b;

// Checks what docs/builder.md says is deliberately different, and makes it as recorded.
static void align_parameter(Pd__ParameterConfig *own, const Pd__ParameterConfig *recorded,
                            double own_std) {
  if (own->is_static && strstr(own->name, ".w2") && CHECK(own->initial_mean == 1)) {
    own->initial_mean = 0;
  }
  double std = own_std > 0 && own->initial_std > 0 ? own_std : recorded->initial_std;
  if (CHECK(fabs(own->initial_std - std) < 1e-12)) own->initial_std = recorded->initial_std;
  if (strstr(own->name, "embedding") && CHECK(own->sparse_update && !own->initial_smart)) {
    own->has_sparse_update = false;
    own->initial_smart = true;
  }
}

static void swap_texts(char **a, char **b_text) {
  char *kept = *a;
  *a = *b_text;
  *b_text = kept;
}

// The recorded recurrent layers read their data layer, with no projection between.
static void drop_projection(Pd__ModelConfig *model) {
  Pd__LayerConfig *projection = model->layers[1];
  CHECK(strcmp(projection->type, "fc") == 0 && !projection->bias_parameter_name);
  swap_texts(&projection->inputs[0]->input_layer_name,
             &model->layers[2]->inputs[0]->input_layer_name);
  model->layers[1] = model->layers[--model->n_layers];
  model->sub_models[0]->layer_names[1] = model->sub_models[0]->layer_names[2];
  model->sub_models[0]->n_layer_names--;
  model->parameters++;
  model->n_parameters--;
}

static void *from_pool(void *unused, size_t size) {
  (void)unused;
  return pool_alloc(size, 1);
}

static Pd__ModelConfig *unpacked(byte_span bytes) {
  return pd__model_config__unpack(&(ProtobufCAllocator){from_pool, NULL, NULL}, bytes.size,
                                  bytes.data);
}

// Compares every field, and goes on with a new builder. `own_std` is that of its one weight, where
// the original's formula differs.
static void check_is(const char *name, double own_std) {
  Pd__ModelConfig *recorded = unpacked(recorded_case(name).model), *own = unpacked(config_of(b));
  if (own->n_layers == 3 && recorded->n_layers == 2) drop_projection(own);
  for (size_t i = 0; i < own->n_parameters && i < recorded->n_parameters; i++) {
    align_parameter(own->parameters[i], recorded->parameters[i], own_std);
  }
  if (own->n_evaluators == 1 && CHECK(strcmp(own->evaluators[0]->name, "__cost_0__.error") == 0)) {
    own->evaluators[0]->name = recorded->evaluators[0]->name;
    own->sub_models[0]->evaluator_names = recorded->sub_models[0]->evaluator_names;
  }
  CHECK(same_bytes(pack_config(own), pack_config(recorded)));
  CHECK_OK(paddle_builder_destroy(b));
  CHECK_OK(paddle_builder_create(&b));
}

static void layers_over_rows_are_as_recorded(void) {
  CHECK_OK(paddle_builder_create(&b));
  paddle_builder_add_ids_input(b, "id0", 31);
  paddle_builder_add_embedding(b, "__embedding_0__", "id0", 5);
  check_is("layers/embedding_sequence", 1 / sqrt(5));
  paddle_builder_add_vector_input(b, "x0", 5);
  paddle_builder_add_fc(b, "__fc_layer_0__", "x0", 9, NULL);
  paddle_builder_add_batch_norm(b, "__batch_norm_0__", "__fc_layer_0__",
                                &(paddle_batch_norm_options){.activation = "relu"});
  check_is("layers/batch_norm_after_fc", 0);
  paddle_builder_add_vector_input(b, "x0", 11);
  paddle_builder_add_dropout(b, "__dropout_0__", "x0", 0.3);
  check_is("layers/dropout_layer_test", 0);
  for (int i = 0; i < 3; i++) paddle_builder_add_vector_input(b, pool_printf("x%d", i), 7);
  paddle_builder_add_sum(b, "__addto_0__", NAMES("x0", "x1", "x2"), NULL);
  check_is("layers/addto", 0);
  paddle_builder_add_vector_input(b, "x0", 28);
  paddle_builder_add_lstm(b, "__lstmemory_0__", "x0", 7,
                          &(paddle_recurrent_options){.reversed = true});
  check_is("layers/lstmemory_reverse", 0);
  paddle_builder_add_vector_input(b, "x0", 15);
  paddle_builder_add_gru(b, "__gru_0__", "x0", 5, NULL);
  check_is("layers/gated_recurrent", 0);

  static const char *const poolings[][2] = {
      [kPD_SEQUENCE_MAX] = {"layers/seqpool_max", "__seq_pooling_0__"},
      [kPD_SEQUENCE_AVERAGE] = {"layers/seqpool_average", "__seq_pooling_0__"},
      [kPD_SEQUENCE_SUM] = {"layers/seqpool_sum", "__seq_pooling_0__"},
      [kPD_SEQUENCE_SQRT_LENGTH] = {"layers/seqpool_sqrt", "__seq_pooling_0__"},
      [kPD_SEQUENCE_FIRST] = {"layers/first_seq", "__first_seq_0__"},
      [kPD_SEQUENCE_LAST] = {"layers/last_seq", "__last_seq_0__"}};
  for (size_t i = 0; i < COUNT_OF(poolings); i++) {
    paddle_builder_add_vector_input(b, "x0", 7);
    paddle_builder_add_sequence_pooling(b, poolings[i][1], "x0", (paddle_sequence_pooling)i);
    check_is(poolings[i][0], 0);
  }
  paddle_builder_destroy(b);
}

static void layers_over_images_are_as_recorded(void) {
  CHECK_OK(paddle_builder_create(&b));
  paddle_builder_add_image_input(b, "img0", 2, 5, 7);
  paddle_builder_add_convolution(b, "__conv_0__", "img0", 5, 3, CONV(.no_bias = true));
  paddle_builder_add_batch_norm(b, "__batch_norm_0__", "__conv_0__",
                                &(paddle_batch_norm_options){.activation = "relu"});
  check_is("layers/batch_norm_after_conv", 0);
  paddle_builder_add_image_input(b, "img0", 3, 5, 7);
  paddle_builder_add_convolution(b, "__conv_0__", "img0", 2, 1, CONV(.activation = "relu"));
  paddle_builder_add_convolution(b, "__conv_1__", "img0", 3, 3, CONV("relu", .padding = 1));
  paddle_builder_add_pooling(b, "__pool_0__", "img0", 3, POOL(.stride = 1, .padding = 1));
  paddle_builder_add_concat(b, "__concat_0__", NAMES("__conv_0__", "__conv_1__", "__pool_0__"));
  paddle_builder_add_pooling(b, "__pool_1__", "__concat_0__", 3,
                             POOL(.average = true, .stride = 2));
  check_is("layers/concat_inception", 0);
  paddle_builder_add_image_input(b, "img0", 2, 9, 8);
  paddle_builder_add_convolution(b, "__conv_0__", "img0", 3, 3,
                                 CONV(.padding = 2, .window_y = 2, .stride_y = 2));
  check_is("layers/exconv_rectangular", sqrt(2.0 / (2 * 2 * 3)));
  paddle_builder_add_image_input(b, "img0", 6, 5, 7);
  paddle_builder_add_convolution(b, "__conv_0__", "img0", 4, 3, CONV(.padding = 1, .groups = 2));
  check_is("layers/exconv_groups", sqrt(2.0 / (3 * 3 * 3)));
  paddle_builder_add_image_input(b, "img0", 2, 8, 7);
  paddle_builder_add_pooling(b, "__pool_0__", "img0", 3, POOL(.stride = 2, .padding = 1));
  check_is("layers/pool_max_padding", 0);
  // The recorded rectangular one has a window outside its image.
  paddle_builder_add_image_input(b, "img0", 2, 8, 7);
  paddle_builder_add_pooling(b, "y", "img0", 3,
                             POOL(.stride = 1, .padding = 1, .window_y = 2, .stride_y = 3));
  const Pd__PoolConfig *pool = unpacked(config_of(b))->layers[1]->inputs[0]->pool_conf;
  CHECK(pool->size_x == 3 && pool->stride == 1 && pool->padding == 1 && pool->output_x == 7);
  CHECK(pool->size_y == 2 && pool->stride_y == 3 && pool->padding_y == 0 && pool->output_y == 3);
  paddle_builder_destroy(b);
}

static void costs_are_as_recorded(void) {
  static const struct {
    const char *recorded, *name, *activation, *label;
    paddle_cost_kind cost;
    uint64_t in, out, labels;
    paddle_cost_options options;
  } cases[] = {
      {"gradients/cost_weighted",
       "__cost_0__",
       "softmax",
       "id1",
       kPD_COST_CLASSIFICATION,
       5,
       3,
       3,
       {.weight = "x2"}},
      {"gradients/cost_coeff",
       "__square_error_cost_0__",
       NULL,
       "x1",
       kPD_COST_SQUARE_ERROR,
       3,
       3,
       3,
       {.coeff = 0.25}},
      {"gradients/cost_multi_binary_label", "__multi_binary_label_cross_entropy_0__", "sigmoid",
       "sp1", kPD_COST_MULTI_BINARY_LABEL, 5, 9, 9},
      {"gradients/cost_smooth_l1", "__smooth_l1_cost_0__", NULL, "x1", kPD_COST_SMOOTH_L1, 3, 5, 5},
      {"gradients/cost_huber_classification", "__huber_classification_cost_0__", NULL, "id1",
       kPD_COST_HUBER_CLASSIFICATION, 5, 1, 2}};
  CHECK_OK(paddle_builder_create(&b));
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    const char *label = cases[i].label;
    paddle_builder_add_vector_input(b, "x0", cases[i].in);
    paddle_builder_add_fc(b, "__fc_layer_0__", "x0", cases[i].out, FC(cases[i].activation));
    (*label == 'i' ? paddle_builder_add_ids_input : paddle_builder_add_vector_input)(
        b, label, cases[i].labels);
    if (cases[i].options.weight) paddle_builder_add_vector_input(b, "x2", 1);
    paddle_builder_add_cost(b, cases[i].name, cases[i].cost, "__fc_layer_0__", label,
                            &cases[i].options);
    check_is(cases[i].recorded, 0);
  }
  paddle_builder_destroy(b);
}

#define BAD(call, cause) CHECK_CODE(paddle_builder_##call, kPD_OUT_OF_RANGE, cause)
#define WRONG(call, cause) CHECK_CODE(paddle_builder_##call, kPD_NOT_SUPPORTED, cause)
#define ABSENT(call, cause) CHECK_CODE(paddle_builder_##call, kPD_NULLPTR, cause)

static void refuse_layers(void) {
  BAD(add_fc(b, "y", "absent", 2, NULL), "layer \"y\": there is no layer \"absent\"");
  BAD(add_fc(b, "x", "x", 2, NULL), "already a layer \"x\"");
  BAD(add_fc(b, "", "x", 2, NULL), "needs a name");
  BAD(add_fc(b, "a/../y", "x", 2, NULL), "would leave");
  BAD(add_fc(b, "y", "x", 0, NULL), "its size is 0");
  BAD(add_fc(b, "y", "x", UINT64_MAX, NULL), "its size is");
  BAD(add_fc(b, "y", "x", INT32_MAX, NULL), "past the limit");
  BAD(add_fc(b, "y", "x", 2, FC("sequence_softmax")), "needs 1");
  WRONG(add_fc(b, "y", "x", 2, FC("rellu")), "no activation \"rellu\"");
  WRONG(add_fc(b, "y", "id", 2, NULL), "\"id\" gives ids");
  WRONG(add_embedding(b, "y", "x", 2), "must give ids");
  BAD(add_image_input(b, "y", UINT32_MAX, UINT32_MAX, UINT32_MAX), "layer \"y\"");
  BAD(add_image_input(b, "y", 1, 0, 4), "its size is 0");
  WRONG(add_convolution(b, "y", "x", 2, 1, NULL), "gives no images");
  BAD(add_convolution(b, "y", "image", 2, 5, NULL), "5");
  BAD(add_convolution(b, "y", "image", 2, 0, NULL), "0");
  BAD(add_convolution(b, "y", "image", 3, 1, CONV(.groups = 2)), "groups");
  BAD(add_pooling(b, "y", "image", 9, POOL(.stride = 1)), "9");
  BAD(add_pooling(b, "y", "image", 2, POOL(.padding = 1)),
      "last window lies outside the image's height");
  BAD(add_pooling(b, "y", "image", 1, POOL(.stride = 2)),
      "last window lies outside the image's width");
  BAD(add_pooling(b, "y", "image", 1, POOL(.padding = 1)), "first window");
  BAD(add_batch_norm(b, "y", "x", &(paddle_batch_norm_options){.epsilon = -1}), "epsilon is -1");
  BAD(add_dropout(b, "y", "x", NAN), "its rate");
  BAD(add_sum(b, "y", NAMES("x", "image"), NULL), "has size 24, and \"x\" has 3");
  BAD(add_concat(b, "y", NULL, 0), "at least one");
  WRONG(add_lstm(b, "y", "pooled", 2, NULL), "\"pooled\" is pooled");
  WRONG(add_gru(b, "y", "x", 2, &(paddle_recurrent_options){.activation = "abs"}), "not abs");
  BAD(add_lstm(b, "y", "x", 40000, NULL), "\"_y.w0\"");
  BAD(add_sequence_pooling(b, "y", "x", (paddle_sequence_pooling)6), "6 is no");
  BAD(add_cost(b, "y", (paddle_cost_kind)7, "x", "x", NULL), "7 is no");
  BAD(add_cost(b, "y", kPD_COST_SQUARE_ERROR, "h", "x", NULL), "has size 3, and must have 4");
  BAD(add_cost(b, "y", kPD_COST_SQUARE_ERROR, "x", "x", &(paddle_cost_options){.weight = "h"}),
      "its weight");
  WRONG(add_cost(b, "y", kPD_COST_CLASSIFICATION, "h", "id", NULL), "not \"softmax\"");
  WRONG(add_cost(b, "y", kPD_COST_CLASSIFICATION, "x", "x", NULL), "must give ids");
}

static void a_refusal_changes_nothing(void) {
  const void *config = NULL;
  uint64_t size = 0;
  name_row("refusals");
  CHECK_OK(paddle_builder_create(&b));
  BAD(get_config(b, &config, &size), "no layers");
  CHECK_OK(paddle_builder_add_vector_input(b, "x", 3));
  CHECK_OK(paddle_builder_add_ids_input(b, "id", 4));
  CHECK_OK(paddle_builder_add_image_input(b, "image", 2, 3, 4));
  CHECK_OK(paddle_builder_add_fc(b, "h", "x", 4, NULL));
  CHECK_OK(paddle_builder_add_sequence_pooling(b, "pooled", "h", kPD_SEQUENCE_SUM));
  byte_span before = config_of(b);
  refuse_layers();
  BAD(set_outputs(b, NAMES("h", "absent")), "\"absent\"");
  BAD(cut(b, "absent"), "\"absent\"");
  BAD(freeze(b, "absent"), "neither");
  BAD(freeze(b, "pooled"), "without parameters");
  ABSENT(add_vector_input(b, NULL, 1), "name");
  ABSENT(add_fc(b, "y", NULL, 1, NULL), "NULL");
  ABSENT(add_sum(b, "y", NULL, 2, NULL), "inputs");
  ABSENT(add_vector_input(NULL, "y", 1), "builder");
  paddle_builder other = NULL;
  ABSENT(create_from_machine(&other, b), "paddle_builder");
  CHECK(!other);
  ABSENT(create(NULL), "builder");
#define NEWER(kind)            \
  &(paddle_##kind##_options) { \
    .reserved = { [3] = 1 }    \
  }
  WRONG(add_fc(b, "y", "x", 1, NEWER(fc)), "reserved[3]");
  WRONG(add_convolution(b, "y", "image", 1, 1, NEWER(convolution)), "reserved[3]");
  WRONG(add_pooling(b, "y", "image", 1, NEWER(pooling)), "reserved[3]");
  WRONG(add_batch_norm(b, "y", "x", NEWER(batch_norm)), "reserved[3]");
  WRONG(add_lstm(b, "y", "x", 1, NEWER(recurrent)), "reserved[3]");
  WRONG(add_gru(b, "y", "x", 1, NEWER(recurrent)), "reserved[3]");
  WRONG(add_cost(b, "y", kPD_COST_SQUARE_ERROR, "x", "x", NEWER(cost)), "reserved[3]");
  CHECK(same_bytes(config_of(b), before));

  CHECK_OK(paddle_builder_add_lstm(b, "y", "x", 2, NULL));
  CHECK_OK(paddle_builder_add_pooling(b, "whole", "image", 0, NULL));
  CHECK_OK(paddle_builder_get_layer_size(b, "whole", &size));
  CHECK(size == 2);
  CHECK_OK(paddle_builder_set_outputs(b, NAMES("y", "h")));
  CHECK_OUTLINE(config_of(b),
                "x id image h pooled y.input y whole / _h.w0 _h.wbias _y.input.w0 _y.w0 _y.wbias / "
                "x id image / y h /");
  CHECK_OK(paddle_builder_destroy(b));
}

TEST_SUITE(builder, TEST(layers_over_rows_are_as_recorded),
           TEST(layers_over_images_are_as_recorded), TEST(costs_are_as_recorded),
           TEST(a_refusal_changes_nothing))
