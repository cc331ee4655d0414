#include "net/formats/model_file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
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

paddle_error pd_merged_split(pd_model_file *parts, pd_bytes merged) {
  if (!pd_is_merged_model(merged)) return pd_refuse_bytes(merged, "merged model");
  uint64_t length = 0;
  memcpy(&length, merged.data, sizeof length);
  pd_bytes rest = pd_bytes_from(merged, sizeof length);
  PD_TRY(check_config_is_whole(length, rest.size));
  *parts = (pd_model_file){{rest.data, (size_t)length}, pd_bytes_from(rest, (size_t)length), true};
  return kPD_NO_ERROR;
}

paddle_error pd_model_split(pd_model_file *parts, pd_bytes bytes) {
  if (pd_is_merged_model(bytes)) return pd_merged_split(parts, bytes);
  *parts = (pd_model_file){.config = bytes};
  return kPD_NO_ERROR;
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
    PD_TRY(pd_source_read_up_to(source, grown + bytes->size, capacity - bytes->size, &got));
    bytes->size += got;
  }
  return kPD_NO_ERROR;
}

static paddle_error read_config(pd_model_stream *stream) {
  pd_source *source = &stream->records;
  stream->merged = pd_is_merged_model(pd_source_head(source));
  // One byte more than a config may have is enough for it to be refused.
  if (!stream->merged) return read_more(&stream->config, source, PD_MAX_MESSAGE_BYTES + 1);
  uint64_t length = 0;
  PD_TRY(pd_source_read(source, &length, sizeof length, "length"));
  PD_TRY(read_more(&stream->config, source, (size_t)length));
  return check_config_is_whole(length, stream->config.size);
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
  stream->config = (pd_bytes){0};
  PD_TRY(pd_about_file(path, open_file(&stream->records, path)));
  paddle_error error = read_config(stream);
  if (error) pd_model_close(stream);
  return pd_about_file(path, error);
}

void pd_model_close(pd_model_stream *stream) {
  free((void *)stream->config.data);
  pd_source_close(&stream->records);
}
