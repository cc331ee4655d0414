// The items of a checkpoint file under its checksum. Each call writes or reads, as the stream does,
// so that the format is spelled out once.
#ifndef PD_NET_TRAINING_CHECKPOINT_STREAM_H
#define PD_NET_TRAINING_CHECKPOINT_STREAM_H

#include "math/array.h"
#include "net/formats/source.h"

enum { PD_STREAM_CHUNK = 1 << 14 };

typedef struct {
  pd_sink *sink;  // NULL in one that reads
  pd_source source;
  const char *part;  // of the file, for a message
  uint64_t real_size;
  uLong checksum;
  bool broke_off;  // reading failed
  union {
    float floats[PD_STREAM_CHUNK];
    double doubles[PD_STREAM_CHUNK];
  } stored;
  paddle_real converted[PD_STREAM_CHUNK];
} pd_stream;

// The magic, the version and the size of a real.
paddle_error pd_stream_begin(pd_stream *stream);

// The checksum. It passes `error` on, unless that just follows from damage to the file.
paddle_error pd_stream_end(pd_stream *stream, paddle_error error);

paddle_error pd_stream_bytes(pd_stream *stream, void *bytes, size_t size);
paddle_error pd_stream_flag(pd_stream *stream, bool *flag);

// Eight bytes each.
static inline paddle_error pd_stream_word(pd_stream *stream, uint64_t *word) {
  return pd_stream_bytes(stream, word, sizeof *word);
}

static inline paddle_error pd_stream_double(pd_stream *stream, double *number) {
  return pd_stream_bytes(stream, number, sizeof *number);
}

// These two write what they are given, and refuse a file that has something else.
paddle_error pd_stream_same_word(pd_stream *stream, const char *what, uint64_t word);
paddle_error pd_stream_same_text(pd_stream *stream, const char *what, const char *text);

// `count` values of an array on any device. With NULL, a stream that reads passes over them.
paddle_error pd_stream_reals(pd_stream *stream, const pd_array *array, size_t count);

#endif
