// Merged models and configs, in memory and by path, and what gets mistaken for them.
#include <string.h>
#include <sys/stat.h>

#include "tests/formats/samples.h"

static file_bytes file;

static void merge(const file_bytes *config) {
  file.size = 0;
  append_bytes(&file, &(uint64_t){config->size}, sizeof(uint64_t));
  append_bytes(&file, config->data, config->size);
  append_bytes(&file, counting_record(6)->data, 40);
  append_bytes(&file, counting_record(3)->data, 28);
}

static paddle_error load_stream(pd_model_stream *stream, bool merged) {
  pd_config config;
  pd_array *values[2];
  paddle_error error = pd_config_parse(&config, stream->config);
  if (!error && CHECK(stream->merged == merged) && merged) {
    error = pd_parameters_from_source(values, config.model, &stream->records);
    check_counting(values, config.model, error);
  }
  pd_config_free(&config);
  pd_model_close(stream);
  return error;
}

static paddle_error load_wanted(pd_bytes bytes, pd_model_want want, bool merged) {
  pd_model_stream stream;
  paddle_error error = pd_model_open_bytes(&stream, bytes, want);
  return error ? error : load_stream(&stream, merged);
}

static paddle_error load_bytes(pd_bytes bytes) { return load_wanted(bytes, PD_WANT_MERGED, true); }

static paddle_error load_file(bool merged) {
  pd_model_stream stream;
  write_file("model", &file);
  paddle_error error = pd_model_open(&stream, "model");
  return error ? error : load_stream(&stream, merged);
}

static void a_merged_model_loads_whole_or_not_at_all(void) {
  const char *const configs[] = {SMALL_MODEL, "1{" SMALL_MODEL "} 3{4='sgd' 7=d1}"};
  enter_scratch_folder();
  for (size_t i = 0; i < 2 * COUNT_OF(configs); i++) {
    bool gzipped = i % 2;
    name_row("row %zu", i);
    merge(encode(configs[i / 2]));
    if (gzipped) gzip_in_place(&file, 6);
    append_zeros(&file, 9);
    CHECK_RESULT(load_bytes(bytes_of(&file)), kPD_NO_ERROR, "");
    CHECK_RESULT(load_file(true), kPD_NO_ERROR, "");
    for (file.size -= 9; file.size-- > 0;) {
      name_row("row %zu cut to %zu", i, file.size);
      CHECK_RESULT(load_bytes(exactly(&file, file.size)), kPD_PROTOBUF_ERROR, "");
      CHECK_RESULT(load_file(true), kPD_PROTOBUF_ERROR, "");
    }
  }
  leave_scratch_folder();
}

static void a_bare_config_is_told_from_a_merged_model(void) {
  enter_scratch_folder();
  file = *encode(SMALL_MODEL);
  CHECK_RESULT(load_wanted(bytes_of(&file), PD_WANT_EITHER, false), kPD_NO_ERROR, "");
  CHECK_RESULT(load_bytes(bytes_of(&file)), kPD_PROTOBUF_ERROR, "a config without parameters");
  CHECK_RESULT(load_file(false), kPD_NO_ERROR, "");
  gzip_in_place(&file, 6);
  CHECK_RESULT(load_file(false), kPD_NO_ERROR, "");
  CHECK_RESULT(load_wanted(bytes_of(&file), PD_WANT_CONFIG, false), kPD_NO_ERROR, "");

  merge(encode(SMALL_MODEL));
  CHECK_RESULT(load_wanted(bytes_of(&file), PD_WANT_EITHER, true), kPD_NO_ERROR, "");
  CHECK_RESULT(load_wanted(bytes_of(&file), PD_WANT_CONFIG, true), kPD_PROTOBUF_ERROR,
               "a merged model");
  leave_scratch_folder();
}

static void a_length_that_spells_gzip_is_still_a_length(void) {
  enter_scratch_folder();
  merge(encode(SMALL_MODEL));
  memcpy(file.data, &(uint64_t){0x088b1f}, sizeof(uint64_t));
  CHECK_RESULT(load_file(true), kPD_PROTOBUF_ERROR, "its config takes 559903 bytes");
  leave_scratch_folder();
}

static void check_described(const char *kind) {
  pd_config config;
  name_row("%s", kind);
  CHECK_RESULT(pd_config_parse(&config, exactly(&file, file.size)), kPD_PROTOBUF_ERROR, kind);
  CHECK_RESULT(load_bytes(exactly(&file, file.size)), kPD_PROTOBUF_ERROR, kind);
  CHECK_RESULT(load_file(false), kPD_PROTOBUF_ERROR, kind);
}

static void other_files_are_described(void) {
  const char *const texts[][2] = {
      {"", "empty"},
      {"type: \"nn\"\r\nlayers {\r\n  name: \"x\"\r\n}\r\n", "a config in text form"},
      {"\xef\xbb\xbfmodel_config {\n  type: \"nn\"\n}\n", "a config in text form"},
      {"\n# A network\nfrom paddle.trainer_config_helpers import *\n", "a Python config"},
      {"{\"base_code\":{\"magic\":\"pir\",\"version\":1},\"program\":{}}", "a PIR model"},
      {"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"},
      {"<html>Not Found</html>", "seems to be text"},
      {"PK\3\4\24", "unpack it first"},
      {"\1\2\3\4\5\6\7\10\11", "cut short or damaged"}};
  const char *const messages[][2] = {
      {"1{1=0 2=-1 3{1='feed'}} 4{1=0}", "a Fluid model"},
      {"#0 #0 #0 #0 #0 #0 #0 #0 #0 #0 #0 #0 #0 #0 #0 #0 #4 #0 #0 #0 1=5 2=3", "Fluid or PIR"}};
  enter_scratch_folder();
  for (size_t i = 0; i < COUNT_OF(texts); i++) {
    file.size = 0;
    append_bytes(&file, texts[i][0], strlen(texts[i][0]));
    check_described(texts[i][1]);
  }
  for (size_t i = 0; i < COUNT_OF(messages); i++) {
    file = *encode(messages[i][0]);
    check_described(messages[i][1]);
  }
  file = *counting_record(6);
  check_described("a parameter file");
  file = *small_archive();
  check_described("a v2 archive");
  gzip_in_place(&file, 6);
  CHECK_RESULT(load_file(false), kPD_PROTOBUF_ERROR, "a v2 archive");
  leave_scratch_folder();
}

static void a_path_that_is_no_file_is_described(void) {
  pd_model_stream stream;
  enter_scratch_folder();
  CHECK_RESULT(pd_model_open(&stream, "model"), kPD_UNDEFINED_ERROR, "model: cannot be opened");
  CHECK(mkdir("model", 0777) == 0);
  CHECK_RESULT(pd_model_open(&stream, "model/"), kPD_UNDEFINED_ERROR, "model/: is a folder");
  write_file("model/_fc.w0", encode(""));
  CHECK_RESULT(pd_model_open(&stream, "model"), kPD_UNDEFINED_ERROR, "a pass directory");
  write_file("model/inference.pdmodel", encode(""));
  CHECK_RESULT(pd_model_open(&stream, "model"), kPD_UNDEFINED_ERROR, "a Fluid model");
  leave_scratch_folder();
}

TEST_SUITE(model_files, TEST(a_merged_model_loads_whole_or_not_at_all),
           TEST(a_bare_config_is_told_from_a_merged_model),
           TEST(a_length_that_spells_gzip_is_still_a_length), TEST(other_files_are_described),
           TEST(a_path_that_is_no_file_is_described))
