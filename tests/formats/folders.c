// Parameters by path: pass directories, archives, and what is neither.
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/formats/samples.h"
#include "tests/handles/fresh_process.h"

static void check_load(const char *path, paddle_error want, const char *cause) {
  pd_config config = parsed(SMALL_MODEL);
  pd_array *values[2];
  name_row("%s: %s", path, cause);
  CHECK_RESULT(pd_parameters_from_path(values, config.model, path), want, cause);
  check_counting(values, config.model, want);
  pd_config_free(&config);
}

// The folder "pass", which lacks the bias.
static void set_up(void) {
  enter_scratch_folder();
  CHECK(mkdir("pass", 0777) == 0);
  write_file("pass/w", counting_record(6));
}

static void a_folder_loads_however_it_was_kept(void) {
  set_up();
  write_file("pass/b", parameter_record(0, sizeof(double), 3, 5));
  write_file("pass/done", encode("1='stray'"));
  CHECK(mkfifo("pass/pipe", 0666) == 0 && symlink("pass", "link") == 0);
  check_load("pass", kPD_NO_ERROR, "");
  check_load("./pass//", kPD_NO_ERROR, "");
  check_load("link", kPD_NO_ERROR, "");

  file_bytes *gzipped = counting_record(3);
  gzip_in_place(gzipped, 6);
  write_file("pass/b", gzipped);
  check_load("pass", kPD_NO_ERROR, "");
  CHECK(rename("pass/b", "pass/b.gz") == 0);
  check_load("pass", kPD_NO_ERROR, "");
  leave_scratch_folder();
}

static void a_name_may_go_down_into_a_folder(void) {
  set_up();
  pd_config config = parsed("1='nn' 3{1='pass/w' 2=6}");
  pd_array *value = NULL;
  CHECK_RESULT(pd_parameters_from_path(&value, config.model, "."), kPD_NO_ERROR, "");
  check_row(&value, NULL, 6);
  pd_config_free(&config);
  leave_scratch_folder();
}

static void a_bad_file_is_named(void) {
  set_up();
  check_load("pass", kPD_UNDEFINED_ERROR, "pass: parameter \"b\": is missing");
  CHECK(mkfifo("pass/b", 0666) == 0);
  check_load("pass", kPD_UNDEFINED_ERROR, "\"b\": is a device, pipe or socket");
  CHECK(remove("pass/b") == 0 && mkdir("pass/b", 0777) == 0);
  check_load("pass", kPD_UNDEFINED_ERROR, "\"b\": is a directory");
  CHECK(remove("pass/b") == 0);
  for (int gzipped = 0; gzipped < 2; gzipped++) {
    static file_bytes record;
    record = *counting_record(3);
    if (gzipped) gzip_in_place(&record, 6);
    while (record.size-- > 0) {
      write_file("pass/b", &record);
      check_load("pass", kPD_PROTOBUF_ERROR, "cut short");
    }
  }
  leave_scratch_folder();
}

static void a_file_in_place_of_the_folder_is_read_by_its_content(void) {
  set_up();
  write_file("plain.tar.gz", small_archive());
  check_load("plain.tar.gz", kPD_NO_ERROR, "");
  file_bytes *archive = small_archive();
  append_tar_member(archive, "large.protobuf", '0', (pd_bytes){(char[40000]){0}, 40000});
  gzip_in_place(archive, 0);
  write_file("gzipped.tar", archive);
  check_load("gzipped.tar", kPD_NO_ERROR, "");
  write_file("config", encode(SMALL_MODEL));
  check_load("config", kPD_PROTOBUF_ERROR, "seems to be a config");
  check_load("pass/w", kPD_PROTOBUF_ERROR, "ends before parameter \"b\", with 1 of the model's 2");
  check_load("absent", kPD_UNDEFINED_ERROR, "absent: cannot be opened");
  leave_scratch_folder();
}

static void a_wrong_folder_is_described(void) {
  const char *const cases[][2] = {{"notes", "\"w\" is missing"},
                                  {"params.tar.gz", "folder of archives"},
                                  {"pass-00003", "one of the pass-* folders"},
                                  {"_fc.w0", "the config that it was trained with"},
                                  {"inference.pdiparams", "Fluid or PIR"},
                                  {"__model__", "a Fluid model"}};
  enter_scratch_folder();
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    write_file(cases[i][0], encode(""));
    check_load(".", kPD_UNDEFINED_ERROR, cases[i][1]);
  }
  leave_scratch_folder();
}

static void check_stand_in(const char *flag, paddle_real want) {
  if (!in_fresh_process(flag, NULL)) return;
  CHECK_OK(paddle_init(1, (char *[]){(char *)flag}));
  set_up();
  file_bytes *archive = small_archive();
  archive->size = 2048;
  write_file("archive", archive);
  pd_config config = parsed(SMALL_LAYERS "3{1='w' 2=6} 3{1='b' 2=3 5=d7 6=d0}");
  for (int i = 0; i < 2; i++) {
    pd_array *values[2];
    CHECK_RESULT(pd_parameters_from_path(values, config.model, i ? "archive" : "pass"), 0, "");
    check_row(&values[0], NULL, 6);
    check_row(&values[1], (const paddle_real[]){want, want, want}, 3);
  }
  pd_config_free(&config);
  write_file("pass/b", counting_record(2));
  check_load("pass", kPD_PROTOBUF_ERROR, "holds 2 values");
  leave_scratch_folder();
}

static void a_flag_stands_in_for_what_is_missing(void) {
  check_stand_in("--load_missing_parameter_strategy=zero", 0);
  check_stand_in("--load_missing_parameter_strategy=rand", 7);
}

TEST_SUITE(folders, TEST(a_folder_loads_however_it_was_kept),
           TEST(a_name_may_go_down_into_a_folder), TEST(a_bad_file_is_named),
           TEST(a_file_in_place_of_the_folder_is_read_by_its_content),
           TEST(a_wrong_folder_is_described), TEST(a_flag_stands_in_for_what_is_missing))
