// v2 archives, and pass directories as tar programs pack them.
#include <string.h>

#include "tests/formats/samples.h"
#include "tests/handles/failing_malloc.h"

static file_bytes tar;

static pd_bytes text(const char *string) { return (pd_bytes){string, strlen(string)}; }

static void check_load(pd_bytes bytes, paddle_error want, const char *cause) {
  pd_config config = parsed(SMALL_MODEL);
  pd_array *values[2];
  CHECK_RESULT(pd_parameters_from_buffer(values, config.model, bytes), want, cause);
  check_counting(values, config.model, want);
  pd_config_free(&config);
}

// Members are "TYPE NAME". A file holds the record that the last letter of its name asks for,
// or that of the last before ".gz", gzipped.
static void pack(const char *const *members) {
  for (tar.size = 0; *members; members++) {
    const char *name = *members + 2;
    char type = **members, last = name[strlen(name) - 1];
    if (type == '0' && last == 'z') {
      file_bytes *record = counting_record(strstr(name, "w.gz") ? 6 : 3);
      gzip_in_place(record, 6);
      append_tar_member(&tar, name, type, bytes_of(record));
    } else if (type == '0') {
      append_tar_member(&tar, name, type, bytes_of(counting_record(last == 'w' ? 6 : 3)));
    } else if (type == 'L' || type == 'K' || type == 'x' || type == 'g') {
      append_tar_member(&tar, "././@LongLink", type, text(name));
    } else {
      append_tar_header(&tar, NULL, name, type, 0);
    }
  }
  append_zeros(&tar, 1024);
}

static void each_layout_gets_its_verdict(void) {
  const paddle_error ok = kPD_NO_ERROR, bad = kPD_PROTOBUF_ERROR;
  const struct {
    const char *members[7];
    paddle_error want;
    const char *cause;
  } cases[] = {
      {{"0 b", "0 w"}, ok, ""},
      {{"5 ./", "0 ./w", "0 b"}, ok, ""},
      {{"5 pass-00001/", "0 pass-00001/._w", "0 pass-00001/w", "0 ./pass-00001/b"}, ok, ""},
      {{"0 /out/pass/w", "0 /out/pass/b", "0 __MACOSX/out/pass/._b"}, ok, ""},
      {{"0 done", "2 link", "6 pipe", "5 w", "0 w", "0 b"}, ok, ""},
      {{"L w", "K target", "0 cut-off-w", "0 b"}, ok, ""},
      {{"g 13 comment=x\n", "x 12 mtime=10\n10 path=w\n", "0 other-w", "0 b"}, ok, ""},
      {{"x 14 path=other\n", "0 w", "0 w", "0 b"}, ok, ""},
      {{"0 pass/w.gz", "0 pass/b.gz", "0 pass/done.gz"}, ok, ""},
      {{"0 w.gz", "0 w", "0 b", "0 b.gz"}, ok, ""},
      {{"L w", "0 gzipped-w.gz", "0 b"}, ok, ""},

      {{"0 w.gz", "0 w.gz"}, bad, "\"w\": is in the archive twice"},
      {{"0 w.gz", "L w", "0 b"}, bad, "\"w\": holds 3 values"},
      {{"x 11 size=30\n", "0 w.gz", "0 b"}, bad, "\"w\": its gzip data is damaged or cut"},
      {{"0 w"}, kPD_UNDEFINED_ERROR, "\"b\": is missing"},
      {{"0 one/w", "0 one/b", "0 two/w"}, bad, "both in \"./one/\" and in \"./two/\""},
      {{"0 w", "0 old/b"}, bad, "both in \"./\" and in \"./old/\""},
      {{"0 w", "0 b", "0 ./w"}, bad, "\"w\": is in the archive twice"},
      {{"0 w", "2 b"}, kPD_NOT_SUPPORTED, "\"b\": is a link"},
      {{"0 w", "1 b"}, kPD_NOT_SUPPORTED, "\"b\": is a link"},
      {{"L w", "0 b"}, bad, "\"w\": holds 3 values"},
      {{"x 11 size=20\n", "0 w", "0 b"}, bad, "\"w\": is cut short"},
      {{"x 11 size=-1\n", "0 w"}, bad, "damaged tar header"},
      {{"x 31 size=9999999999999999999999\n", "0 w"}, bad, "damaged tar header"},
      {{"x 26 size=99999999999999999\n", "0 done"}, bad, "cut short"},
      {{"x 99 path=w\n", "0 w"}, bad, "damaged tar header"},
      {{"x 0 path=w\n", "0 w"}, bad, "damaged tar header"}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    name_row("row %zu", i);
    pack(cases[i].members);
    check_load(exactly(&tar, tar.size), cases[i].want, cases[i].cause);
    gzip_in_place(&tar, 6);
    check_load(exactly(&tar, tar.size), cases[i].want, cases[i].cause);
  }
}

static void a_ustar_prefix_and_a_binary_size_are_read(void) {
  pack((const char *[]){"0 folder/w", NULL});
  memcpy(tar.data + 124, (const unsigned char[12]){0x80, [11] = 40}, 12);
  seal_tar_header(tar.data);
  tar.size -= 1024;
  append_tar_header(&tar, "folder", "b", '0', 28);
  append_bytes(&tar, counting_record(3)->data, 28);
  append_zeros(&tar, 484 + 1024);
  check_load(bytes_of(&tar), kPD_NO_ERROR, "");
  append_bytes(&tar, "\n", 1);
  check_load(bytes_of(&tar), kPD_NO_ERROR, "");
}

static void a_volume_label_is_skipped(void) {
  pack((const char *[]){"V w", "0 w", "0 b", NULL});
  memset(tar.data + 124, 0, 12);
  seal_tar_header(tar.data);
  check_load(bytes_of(&tar), kPD_NO_ERROR, "");
}

static void a_damaged_or_huge_header_is_refused(void) {
  tar = *small_archive();
  tar.data[2048]++;
  check_load(bytes_of(&tar), kPD_PROTOBUF_ERROR, "damaged tar header before byte 2560");
  for (const char *type = "Lx"; *type; type++) {
    tar.size = 0;
    append_tar_header(&tar, NULL, "name", *type, 2000000000);
    check_load(bytes_of(&tar), kPD_OUT_OF_RANGE, "2000000000 bytes");
  }
}

static void check_every_cut(const char *name) {
  pd_config config = parsed(SMALL_MODEL);
  pd_array *values[2];
  name_row("%s", name);
  check_load(bytes_of(&tar), kPD_NO_ERROR, "");
  for (size_t size = 0; size < tar.size; size++) {
    paddle_error error = pd_parameters_from_buffer(values, config.model, exactly(&tar, size));
    EXPECT(error != kPD_NO_ERROR, "%s cut to %zu bytes", name, size);
    check_counting(values, config.model, error);
  }
  pd_config_free(&config);
}

static void every_cut_is_an_error(void) {
  tar = *small_archive();
  check_every_cut("without an end mark");
  gzip_in_place(&tar, 6);
  check_every_cut("gzipped");
  pack((const char *[]){"0 w", "0 b.gz", "L long", "0 done", NULL});
  check_every_cut("with an end mark");
  gzip_in_place(&tar, 6);
  check_every_cut("gzipped with an end mark");
  tar = *counting_record(6);
  append_bytes(&tar, counting_record(3)->data, 28);
  check_every_cut("joined records");
}

static void gzip_may_come_in_parts_and_is_verified(void) {
  static file_bytes rest;
  tar = *small_archive();
  rest.size = 0;
  append_bytes(&rest, tar.data + 1500, tar.size - 1500);
  tar.size = 1500;
  gzip_in_place(&tar, 6);
  gzip_in_place(&rest, 0);
  append_bytes(&tar, rest.data, rest.size);
  check_load(bytes_of(&tar), kPD_NO_ERROR, "");
  tar.data[tar.size - 20] ^= 1;
  check_load(bytes_of(&tar), kPD_PROTOBUF_ERROR, "gzip data is damaged");
}

static void a_failed_allocation_leaves_nothing(void) {
  pack((const char *[]){"x 10 path=w\n", "0 other-w", "0 b.gz", NULL});
  gzip_in_place(&tar, 6);
  pd_bytes model = bytes_of(encode(SMALL_MODEL "9{1='z'}"));
  int successes = 0;
  for (bool failed = true; failed; successes++) {
    pd_config config;
    pd_array *values[2];
    name_row("after %d allocations", successes);
    fail_allocation_after(successes);
    paddle_error error = pd_config_parse(&config, model);
    if (!error) error = pd_parameters_from_buffer(values, config.model, bytes_of(&tar));
    failed = stop_failing_allocations();
    CHECK(!error || (failed && error == kPD_UNDEFINED_ERROR));
    CHECK(!error || strstr(paddle_last_error(), "out of memory"));
    if (config.model) check_counting(values, config.model, error);
    pd_config_free(&config);
  }
  CHECK(successes > 20);
}

TEST_SUITE(archives, TEST(each_layout_gets_its_verdict),
           TEST(a_ustar_prefix_and_a_binary_size_are_read), TEST(a_volume_label_is_skipped),
           TEST(a_damaged_or_huge_header_is_refused), TEST(every_cut_is_an_error),
           TEST(gzip_may_come_in_parts_and_is_verified), TEST(a_failed_allocation_leaves_nothing))
