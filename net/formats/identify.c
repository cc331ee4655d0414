#include "net/formats/identify.h"

#include <dirent.h>
#include <fnmatch.h>
#include <string.h>

#include "math/status.h"
#include "net/formats/message.h"
#include "net/formats/record.h"
#include "net/formats/tar.h"

#define LATER_PADDLE \
  ", which needs Paddle Inference: this library reads the models of 0.10 and 0.11"
#define DUMP_CONFIG "paddle.utils.dump_config with --binary, or dump_v2_config(binary=True)"

static const char fluid_model[] = "a Fluid model (a ProgramDesc: __model__, .pdmodel)" LATER_PADDLE;
static const char fluid_weights[] = "the weights of a Fluid or PIR model" LATER_PADDLE;
static const char compressed[] = "compressed with something other than gzip: unpack it first";

static bool starts_with(pd_bytes bytes, const char *prefix, size_t size) {
  return bytes.size >= size && memcmp(bytes.data, prefix, size) == 0;
}
#define STARTS_WITH(bytes, literal) starts_with(bytes, literal, sizeof(literal) - 1)

static bool contains(pd_bytes bytes, const char *text) {
  return memmem(bytes.data, bytes.size, text, strlen(text)) != NULL;
}

// Steps into field 1 of a message, which may be cut short.
static bool enter_first_field(pd_bytes *bytes) {
  uint64_t length = 0;
  if (!STARTS_WITH(*bytes, "\x0a")) return false;
  *bytes = pd_bytes_from(*bytes, 1);
  return pd_wire_take_varint(&length, bytes);
}

bool pd_is_merged_model(pd_bytes start) {
  uint64_t length = 0;
  if (start.size < sizeof length || pd_is_gzip(start) || pd_is_tar(start)) return false;
  memcpy(&length, start.data, sizeof length);
  if (length <= PD_MAX_MESSAGE_BYTES) return length > 0;
  return length <= INT32_MAX && pd_is_config(pd_bytes_from(start, sizeof length));
}

bool pd_is_config(pd_bytes start) {
  for (int depth = 0; depth < 2 && enter_first_field(&start); depth++) {
    if (STARTS_WITH(start, "nn") || STARTS_WITH(start, "recurrent_nn") ||
        STARTS_WITH(start, "multi_nn")) {
      return true;
    }
  }
  return false;
}

bool pd_is_checkpoint(pd_bytes start) { return STARTS_WITH(start, PD_CHECKPOINT_MAGIC); }

// Its first block has index 0 and parent -1.
static bool is_fluid_program(pd_bytes start) {
  return enter_first_field(&start) && STARTS_WITH(start, "\x08\x00\x10\xff");
}

// Two versions and a count of levels, all 0; a length; and a message that opens with a data type.
static bool is_fluid_tensor(pd_bytes start) {
  static const char zeros[16];
  return start.size > 20 && starts_with(start, zeros, sizeof zeros) &&
         STARTS_WITH(pd_bytes_from(start, 17), "\0\0\0\x08");
}

static bool is_text(pd_bytes start) {
  const unsigned char *bytes = start.data;
  for (size_t i = 0; i < start.size; i++) {
    if (bytes[i] < ' ' && bytes[i] != '\t' && bytes[i] != '\n' && bytes[i] != '\r') return false;
  }
  return start.size >= 8;
}

static const char *identify_text(pd_bytes text) {
  if (STARTS_WITH(text, "version https://git-lfs")) {
    return "a Git LFS pointer: get the file itself with `git lfs pull`";
  }
  if (STARTS_WITH(text, "{") && (contains(text, "\"pir\"") || contains(text, "\"program\""))) {
    return "a PIR model (.json)" LATER_PADDLE;
  }
  if (contains(text, "layers {") || contains(text, "model_config {")) {
    return "a config in text form: write it in binary form, with " DUMP_CONFIG;
  }
  if (contains(text, "import ") || contains(text, "_layer(") || contains(text, "Layer(") ||
      contains(text, "ettings(")) {
    return "a Python config: have PaddlePaddle turn it into a binary one, with " DUMP_CONFIG;
  }
  return "text: a binary config is written by " DUMP_CONFIG;
}

static const char *identify_bytes(pd_bytes start) {
  // Far enough to pass a script's licence header.
  start.size = pd_min(start.size, 8192);
  if (start.size == 0) return "empty";
  if (pd_is_tar(start)) {
    return "a v2 archive, which has parameters and no network: load it into a machine made from "
           "its config, or join the two with `paddle-model merge`";
  }
  if (pd_is_merged_model(start)) {
    return "a merged model: give it to "
           "paddle_gradient_machine_create_for_inference_with_parameters";
  }
  if (pd_is_config(start)) {
    return "a config without parameters: give it to paddle_gradient_machine_create_for_inference, "
           "or join it to its parameters with `paddle-model merge`";
  }
  if (pd_is_record(start)) {
    return "a parameter file: load its folder into a machine made from the model's config";
  }
  if (pd_is_checkpoint(start)) return "a checkpoint: give it to paddle_updater_load_checkpoint";
  if (pd_is_gzip(start)) return "gzipped twice: unpack it first";
  if (is_fluid_program(start)) return fluid_model;
  if (is_fluid_tensor(start)) return fluid_weights;
  if (STARTS_WITH(start, "PK\3\4") || STARTS_WITH(start, "BZh") || STARTS_WITH(start, "\3757zXZ") ||
      STARTS_WITH(start, "\x28\xb5\x2f\xfd")) {
    return compressed;
  }
  return is_text(start) ? identify_text(start) : NULL;
}

paddle_error pd_refuse_bytes(pd_bytes start, const char *wanted) {
  const char *kind = identify_bytes(start);
  if (!kind)
    return PD_FAIL(kPD_PROTOBUF_ERROR, "this is no %s, or is cut short or damaged", wanted);
  return PD_FAIL(kPD_PROTOBUF_ERROR, "this is no %s: it seems to be %s", wanted, kind);
}

const char *pd_identify_folder(const char *path) {
  static const char pass[] =
      "a pass directory: load it into a machine made from the config that it was trained with";
  static const char archives[] = "a folder of archives: give the path of one";
  // The first that matches any entry counts.
  static const struct {
    const char *pattern, *kind;
  } signs[] = {{"__model__", fluid_model},
               {"*.pdmodel", fluid_model},
               {"*.pdiparams", fluid_weights},
               {"*.w0", pass},
               {"*.wbias", pass},
               {"pass-[0-9]*", "a trainer's output: give one of the pass-* folders in it"},
               {"*.tar", archives},
               {"*.tar.gz", archives}};
  const size_t count = sizeof signs / sizeof *signs;
  size_t best = count;
  DIR *folder = opendir(path);
  if (!folder) return NULL;
  for (const struct dirent *entry; (entry = readdir(folder)) != NULL;) {
    for (size_t i = 0; i < best; i++) {
      if (fnmatch(signs[i].pattern, entry->d_name, 0) == 0) best = i;
    }
  }
  closedir(folder);
  return best < count ? signs[best].kind : NULL;
}
