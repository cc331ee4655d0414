#include "net/formats/model_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "math/block.h"
#include "math/status.h"
#include "net/formats/identify.h"
#include "net/formats/message.h"

static paddle_error check_config_is_whole(uint64_t length, size_t present) {
  if (length <= present) return kPD_NO_ERROR;
  return PD_FAIL(kPD_PROTOBUF_ERROR,
                 "the merged model is cut short: its config takes %" PRIu64
                 " bytes, and %zu are there",
                 length, present);
}

// Appends to *bytes, which the caller frees, until it has `most` or the source ends. It grows only
// as bytes arrive.
static paddle_error read_more(pd_bytes *bytes, pd_source *source, size_t most) {
  enum { FIRST_STEP = 1 << 16 };
  for (size_t capacity = bytes->size; bytes->size == capacity && capacity < most;) {
    size_t got = 0;
    capacity += pd_min(most - capacity, pd_max(capacity, FIRST_STEP));
    char *grown = realloc((void *)bytes->data, capacity);
    if (!grown) return pd_out_of_memory(capacity);
    bytes->data = grown;
    pd_source_expect(source, capacity - bytes->size);
    PD_TRY(pd_source_read_up_to(source, grown + bytes->size, capacity - bytes->size, &got));
    bytes->size += got;
  }
  return kPD_NO_ERROR;
}

static paddle_error read_config(pd_model_stream *stream, pd_model_want want) {
  pd_source *source = &stream->records;
  stream->merged = pd_is_merged_model(pd_source_head(source));
  if (!stream->merged) {
    // One byte more than a config may have is enough for it to be refused.
    PD_TRY(read_more(&stream->config, source, PD_MAX_MESSAGE_BYTES + 1));
    return want == PD_WANT_MERGED ? pd_refuse_bytes(stream->config, "merged model") : kPD_NO_ERROR;
  }
  if (want == PD_WANT_CONFIG) return pd_refuse_bytes(pd_source_head(source), "config");
  uint64_t length = 0;
  PD_TRY(pd_source_read(source, &length, sizeof length, "length"));
  PD_TRY(pd_in_context("the model config", pd_check_message_size(length)));
  PD_TRY(read_more(&stream->config, source, (size_t)length));
  return check_config_is_whole(length, stream->config.size);
}

static paddle_error finish_opening(pd_model_stream *stream, pd_model_want want) {
  stream->config = (pd_bytes){0};
  paddle_error error = read_config(stream, want);
  if (error) pd_model_close(stream);
  return error;
}

paddle_error pd_model_open_bytes(pd_model_stream *stream, pd_bytes bytes, pd_model_want want) {
  PD_TRY(pd_source_open_bytes(&stream->records, bytes));
  return finish_opening(stream, want);
}

static paddle_error open_file(pd_source *source, const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
    return pd_source_open_path(source, path);
  const char *kind = pd_identify_folder(path);
  return PD_FAIL(kPD_UNDEFINED_ERROR, "is a folder, not a config or a merged model%s%s",
                 kind ? ": it seems to be " : "", kind ? kind : "");
}

paddle_error pd_model_open(pd_model_stream *stream, const char *path) {
  PD_TRY(pd_about_file(path, open_file(&stream->records, path)));
  return pd_about_file(path, finish_opening(stream, PD_WANT_EITHER));
}

void pd_model_close(pd_model_stream *stream) {
  free((void *)stream->config.data);
  pd_source_close(&stream->records);
}
