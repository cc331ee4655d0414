#include "tests/formats/samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "math/status.h"

bool check_result(paddle_error got, paddle_error want, const char *cause, const char *file,
                  int line) {
  bool explained = strstr(pd_message(), cause) && !strstr(pd_message(), "paddle_set_num_threads");
  return test_expect(got == want && (!want || explained), file, line,
                     "%s: gave %d \"%s\", not %d \"%s\"", row_name(), (int)got,
                     got ? pd_message() : "", (int)want, cause);
}

pd_bytes exactly(const file_bytes *bytes, size_t size) {
  static void *copy;
  free(copy);
  copy = size > 0 ? malloc(size) : NULL;
  if (size > 0) memcpy(copy, bytes->data, size);
  return (pd_bytes){copy, size};
}

static void append_varint(file_bytes *out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) append_bytes(out, &(uint8_t){(uint8_t)(value | 0x80)}, 1);
  append_bytes(out, &(uint8_t){(uint8_t)value}, 1);
}

// Gives the text after the value.
static const char *append_field(file_bytes *out, uint64_t number, const char *value) {
  char *end = NULL;
  if (*value == '\'') {
    size_t length = strcspn(value + 1, "'");
    append_varint(out, number << 3 | 2);
    append_varint(out, length);
    append_bytes(out, value + 1, length);
    return value + length + 2;
  }
  append_varint(out, number << 3 | (*value == 'f' ? 5 : *value == 'd' ? 1 : 0));
  if (*value == 'f') {
    append_bytes(out, &(float){strtof(value + 1, &end)}, sizeof(float));
  } else if (*value == 'd') {
    append_bytes(out, &(double){strtod(value + 1, &end)}, sizeof(double));
  } else {
    append_varint(out, strtoull(value, &end, 10));
  }
  return end;
}

static void insert_length(file_bytes *out, size_t start) {
  static file_bytes content;
  content.size = 0;
  append_bytes(&content, out->data + start, out->size - start);
  out->size = start;
  append_varint(out, content.size);
  append_bytes(out, content.data, content.size);
}

file_bytes *encode(const char *fields) {
  static file_bytes out;
  size_t starts[8] = {0}, depth = 0;
  out.size = 0;
  for (const char *at = fields; *(at += strspn(at, " "));) {
    char *end = NULL;
    if (*at == '}') {
      insert_length(&out, starts[--depth % 8]);
      at++;
    } else if (*at == '#') {
      append_bytes(&out, &(uint8_t){(uint8_t)strtoul(at + 1, &end, 16)}, 1);
      at = end;
    } else {
      uint64_t number = strtoull(at, &end, 10);
      at = *end == '=' ? append_field(&out, number, end + 1) : end + 1;
      if (*end != '{') continue;
      append_varint(&out, number << 3 | 2);
      starts[depth++ % 8] = out.size;
    }
  }
  return &out;
}

pd_config parsed(const char *fields) {
  pd_config config;
  if (!CHECK_RESULT(pd_config_parse(&config, bytes_of(encode(fields))), kPD_NO_ERROR, "")) abort();
  return config;
}

void check_row(pd_array **value, const paddle_real *want, size_t count) {
  const pd_array *row = *value;
  bool fits = row && row->rows == 1 && row->cols == count && !pd_array_is_sparse(row);
  for (size_t i = 0; fits && i < count; i++) {
    fits = ((const paddle_real *)row->data)[i] == (want ? want[i] : (paddle_real)(i + 1));
  }
  EXPECT(fits, "%s: a row of %zu values is not as it should be", row_name(), count);
  pd_array_assign(value, NULL);
}

void check_counting(pd_array **values, const Pd__ModelConfig *model, paddle_error error) {
  for (size_t i = 0; i < model->n_parameters; i++) {
    if (error) {
      CHECK(values[i] == NULL);
    } else {
      check_row(&values[i], NULL, (size_t)model->parameters[i]->size);
    }
  }
}

void append_zeros(file_bytes *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) append_bytes(bytes, "", 1);
}

void seal_tar_header(unsigned char *header) {
  unsigned sum = 0;
  memset(header + 148, ' ', 8);
  for (size_t i = 0; i < 512; i++) sum += header[i];
  snprintf((char *)header + 148, 8, "%06o", sum & 0777777);
}

void append_tar_header(file_bytes *tar, const char *prefix, const char *name, char type,
                       size_t size) {
  char header[512] = {0};
  snprintf(header, 100, "%s", name);
  snprintf(header + 124, 12, "%011o", (unsigned)size);
  header[156] = type;
  snprintf(header + 257, 8, "%s", prefix ? "ustar" : "ustar  ");
  snprintf(header + 345, 155, "%s", prefix ? prefix : "GNU keeps times here");
  seal_tar_header((unsigned char *)header);
  append_bytes(tar, header, sizeof header);
}

void append_tar_member(file_bytes *tar, const char *name, char type, pd_bytes content) {
  append_tar_header(tar, NULL, name, type, content.size);
  append_bytes(tar, content.data, content.size);
  append_zeros(tar, -content.size % 512);
}

file_bytes *small_archive(void) {
  static file_bytes tar;
  tar.size = 0;
  append_tar_member(&tar, "w", '0', bytes_of(counting_record(6)));
  append_tar_member(&tar, "w.protobuf", '0', bytes_of(encode("1='w' 2=6")));
  append_tar_member(&tar, "b", '0', bytes_of(counting_record(3)));
  append_tar_member(&tar, "b.protobuf", '0', bytes_of(encode("1='b' 2=3")));
  return &tar;
}
