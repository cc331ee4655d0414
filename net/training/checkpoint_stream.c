#include "net/training/checkpoint_stream.h"

#include <inttypes.h>
#include <string.h>

#include "math/transfer.h"
#include "net/formats/identify.h"

enum { VERSION = 1, SHOWN_TEXT = 200 };

// The CRC-32 of any bytes that end in the CRC-32 of the others.
#define SOUND_CHECKSUM 0x2144df1cU

paddle_error pd_stream_bytes(pd_stream *stream, void *bytes, size_t size) {
  pd_source_expect(&stream->source, size);
  paddle_error error = stream->sink ? pd_sink_write(stream->sink, bytes, size)
                                    : pd_source_read(&stream->source, bytes, size, stream->part);
  stream->broke_off = error != kPD_NO_ERROR;
  if (!error) stream->checksum = crc32_z(stream->checksum, bytes, size);
  return error;
}

paddle_error pd_stream_flag(pd_stream *stream, bool *flag) {
  uint64_t word = *flag;
  PD_TRY(pd_stream_word(stream, &word));
  *flag = word != 0;
  return kPD_NO_ERROR;
}

paddle_error pd_stream_begin(pd_stream *stream) {
  char magic[] = PD_CHECKPOINT_MAGIC;
  pd_bytes head = pd_source_head(&stream->source);
  if (!stream->sink && !pd_is_checkpoint(head)) return pd_refuse_bytes(head, "checkpoint");
  uint64_t version = VERSION;
  stream->part = "header";
  stream->real_size = sizeof(paddle_real);
  PD_TRY(pd_stream_bytes(stream, magic, sizeof magic - 1));
  PD_TRY(pd_stream_word(stream, &version));
  if (version > VERSION) {
    return PD_FAIL(kPD_NOT_SUPPORTED,
                   "is a checkpoint of version %" PRIu64
                   ", and this library reads up to version %d",
                   version, VERSION);
  }
  PD_TRY(pd_stream_word(stream, &stream->real_size));
  if (version > 0 && (stream->real_size == sizeof(float) || stream->real_size == sizeof(double))) {
    return kPD_NO_ERROR;
  }
  return PD_FAIL(kPD_PROTOBUF_ERROR,
                 "is damaged: it has version %" PRIu64 " and reals of %" PRIu64 " bytes", version,
                 stream->real_size);
}

static paddle_error read_to_end(pd_stream *stream, uint64_t *count) {
  size_t got = 0;
  do {
    PD_TRY(pd_source_read_up_to(&stream->source, &stream->stored, sizeof stream->stored, &got));
    stream->checksum = crc32_z(stream->checksum, (const Bytef *)&stream->stored, got);
    *count += got;
  } while (got > 0);
  return kPD_NO_ERROR;
}

paddle_error pd_stream_end(pd_stream *stream, paddle_error error) {
  uint32_t checksum = (uint32_t)stream->checksum;
  stream->part = "checksum";
  if (!error) error = pd_stream_bytes(stream, &checksum, sizeof checksum);
  if (stream->sink || stream->broke_off) return error;
  bool was_sound = stream->checksum == SOUND_CHECKSUM;
  uint64_t left = 0;
  PD_TRY(read_to_end(stream, &left));
  if (!error && was_sound && left > 0) {
    return PD_FAIL(kPD_PROTOBUF_ERROR, "is damaged: %" PRIu64 " bytes follow its end", left);
  }
  if (error ? stream->checksum == SOUND_CHECKSUM : was_sound) return error;
  return PD_FAIL(kPD_PROTOBUF_ERROR, "is damaged: its checksum does not match");
}

paddle_error pd_stream_same_word(pd_stream *stream, const char *what, uint64_t word) {
  uint64_t stored = word;
  PD_TRY(pd_stream_word(stream, &stored));
  if (stored == word) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "%s is %" PRIu64 " in the checkpoint, and %" PRIu64 " here",
                 what, stored, word);
}

paddle_error pd_stream_same_text(pd_stream *stream, const char *what, const char *text) {
  uint64_t length = strlen(text), stored = length;
  PD_TRY(pd_stream_word(stream, &stored));
  if (stream->sink) return pd_stream_bytes(stream, (char *)text, (size_t)length);
  char part[SHOWN_TEXT + 1] = "";
  bool same = stored == length;
  uint64_t done = 0;
  do {
    size_t size = stored - done < SHOWN_TEXT ? (size_t)(stored - done) : SHOWN_TEXT;
    PD_TRY(pd_stream_bytes(stream, part, size));
    part[size] = '\0';
    same = same && memcmp(part, text + done, size) == 0;
    done += size;
  } while (same && done < stored);
  if (same) return kPD_NO_ERROR;
  return PD_FAIL(kPD_NOT_SUPPORTED, "%s is \"%s\" in the checkpoint, and \"%.200s\" here", what,
                 part, text);
}

static paddle_error write_chunk(pd_stream *stream, const pd_array *array, size_t first,
                                size_t count) {
  size_t size = count * sizeof(paddle_real);
  PD_TRY(pd_copy_bytes(pd_array_backend(array), stream->converted,
                       pd_array_block(array).data + first, size));
  return pd_stream_bytes(stream, stream->converted, size);
}

static paddle_error read_chunk(pd_stream *stream, const pd_array *array, size_t first,
                               size_t count) {
  PD_TRY(pd_stream_bytes(stream, &stream->stored, count * (size_t)stream->real_size));
  if (!array) return kPD_NO_ERROR;
  const void *values = &stream->stored;
  if (stream->real_size != sizeof(paddle_real)) {
    for (size_t i = 0; i < count; i++) {
      stream->converted[i] = sizeof(paddle_real) == sizeof(double)
                                 ? (paddle_real)stream->stored.floats[i]
                                 : (paddle_real)stream->stored.doubles[i];
    }
    values = stream->converted;
  }
  return pd_copy_bytes(pd_array_backend(array), pd_array_block(array).data + first, values,
                       count * sizeof(paddle_real));
}

paddle_error pd_stream_reals(pd_stream *stream, const pd_array *array, size_t count) {
  for (size_t first = 0; first < count; first += PD_STREAM_CHUNK) {
    size_t size = pd_min(PD_STREAM_CHUNK, count - first);
    PD_TRY(stream->sink && array ? write_chunk(stream, array, first, size)
                                 : read_chunk(stream, array, first, size));
  }
  return kPD_NO_ERROR;
}
