// Configs and archives built byte by byte, and a small model to load them into.
#ifndef PD_TESTS_FORMATS_SAMPLES_H
#define PD_TESTS_FORMATS_SAMPLES_H

#include "net/formats/model_file.h"
#include "net/formats/parameters.h"
#include "tests/handles/files.h"

// The message of a failure must be new and contain `cause`.
#define CHECK_RESULT(call, want, cause) \
  check_result((spoil_message(), (call)), (want), (cause), __FILE__, __LINE__)
bool check_result(paddle_error got, paddle_error want, const char *cause, const char *file,
                  int line);

static inline pd_bytes bytes_of(const file_bytes *bytes) {
  return (pd_bytes){bytes->data, bytes->size};
}

// A heap copy with no room after it, so that a sanitizer sees any read past its end. It lasts until
// the next call.
pd_bytes exactly(const file_bytes *bytes, size_t size);

// Serializes fields such as  1='text' 2=7 3=f0.5 4=d0.5 5{ ... }  and raw bytes such as  #ff.
// Each call reuses the same bytes.
file_bytes *encode(const char *fields);
pd_config parsed(const char *fields);

// An fc layer with the 2x3 weight "w" and the bias "b".
#define SMALL_LAYERS "1='nn' 2{1='x' 2='data' 3=2} 2{1='y' 2='fc' 3=3 5{1='x' 2='w'} 6='b'} "
#define SMALL_MODEL SMALL_LAYERS "3{1='w' 2=6 9=2 9=3} 3{1='b' 2=3} "

// A record of floats that count up from 1.
static inline file_bytes *counting_record(size_t count) {
  return parameter_record(0, sizeof(float), count, count);
}

// Each of these checks and releases. After a failure all must be NULL; otherwise each counts up.
void check_counting(pd_array **values, const Pd__ModelConfig *model, paddle_error error);
void check_row(pd_array **value, const paddle_real *want, size_t count);

// A GNU header, or a ustar one if there is a prefix.
void append_tar_header(file_bytes *tar, const char *prefix, const char *name, char type,
                       size_t size);
void append_tar_member(file_bytes *tar, const char *name, char type, pd_bytes content);
void append_zeros(file_bytes *bytes, size_t count);
// Makes the checksum of a changed header right again.
void seal_tar_header(unsigned char *header);

// The small model's parameters as Parameters.to_tar wrote them. Each call reuses the same bytes.
file_bytes *small_archive(void);

#endif
