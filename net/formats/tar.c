#include "net/formats/tar.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "math/status.h"

enum { BLOCK = 512, MAX_PAX_BYTES = 1 << 20 };

typedef struct {
  char name[100], mode[8], owner[8], group[8], size[12], time[12], checksum[8], type, link[100];
  char magic[6], version[2], owner_name[32], group_name[32], device[16], prefix[155], unused[12];
} tar_header;
_Static_assert(sizeof(tar_header) == BLOCK, "a header is one block");

// What extended headers say about the member that follows them. The name goes straight into it.
typedef struct {
  bool has_name, has_size;
  uint64_t size;
} overrides;

// Takes digits off the front of a text. Sizes stay far below where sums of them could overflow.
static bool take_number(uint64_t *value, const char **at, const char *end, unsigned base) {
  const char *start = *at;
  for (*value = 0; *at < end && (unsigned)(**at - '0') < base; ++*at) {
    if (*value >> 56) return false;
    *value = *value * base + (unsigned)(**at - '0');
  }
  return *at > start;
}

// Octal, or GNU's base 256 for what that cannot hold.
static bool read_number(uint64_t *value, const char *field, size_t size) {
  const char *end = field + size;
  if ((unsigned char)*field == 0x80) {
    for (*value = 0; ++field < end; *value = *value << 8 | (unsigned char)*field) {
      if (*value >> 52) return false;
    }
    return true;
  }
  while (field < end && *field == ' ') field++;
  return take_number(value, &field, end, 8) && (field == end || *field == ' ' || *field == '\0');
}

static unsigned checksum_of(tar_header header) {
  unsigned sum = 0;
  memset(header.checksum, ' ', sizeof header.checksum);
  for (size_t i = 0; i < BLOCK; i++) sum += ((const unsigned char *)&header)[i];
  return sum;
}

static bool checksum_holds(tar_header header) {
  uint64_t stated = 0;
  return read_number(&stated, header.checksum, sizeof header.checksum) &&
         stated == checksum_of(header);
}

bool pd_is_tar(pd_bytes start) {
  tar_header header;
  if (start.size < BLOCK) return false;
  memcpy(&header, start.data, BLOCK);
  return checksum_holds(header);
}

static const char zeros[2 * BLOCK];

static bool is_zero(const void *bytes, size_t size) { return memcmp(bytes, zeros, size) == 0; }

static paddle_error damaged(const pd_source *source) {
  return PD_FAIL(kPD_PROTOBUF_ERROR, "has a damaged tar header before byte %" PRIu64,
                 source->position);
}

static paddle_error cut_short(const char *part) {
  return PD_FAIL(kPD_PROTOBUF_ERROR, "is cut short, within its %s", part);
}

// The end is two or more blocks of zeros. What follows them is not the archive's.
static paddle_error read_end(pd_source *source) {
  char block[BLOCK];
  PD_TRY(pd_source_read(source, block, BLOCK, "end mark"));
  if (!is_zero(block, BLOCK)) return damaged(source);
  size_t got = BLOCK;
  while (got == BLOCK && is_zero(block, BLOCK)) {
    PD_TRY(pd_source_read_up_to(source, block, BLOCK, &got));
  }
  return got > 0 && is_zero(block, got) ? cut_short("end mark") : kPD_NO_ERROR;
}

static paddle_error check_name_size(uint64_t size) {
  if (size < PATH_MAX) return kPD_NO_ERROR;
  return PD_FAIL(kPD_OUT_OF_RANGE,
                 "has a member whose name takes %" PRIu64 " bytes, past the limit of %d", size,
                 PATH_MAX - 1);
}

static paddle_error read_long_name(pd_tar_member *member, overrides *given, pd_source *source) {
  PD_TRY(check_name_size(member->size));
  member->name[member->size] = '\0';
  given->has_name = true;
  return pd_source_read(source, member->name, (size_t)member->size, "long names");
}

static bool take_key(const char **at, const char *end, const char *key) {
  size_t size = strlen(key);
  if ((size_t)(end - *at) < size || memcmp(*at, key, size) != 0) return false;
  *at += size;
  return true;
}

// Lines of "LENGTH KEY=VALUE\n", where the length counts the whole line.
static paddle_error parse_pax(pd_tar_member *member, overrides *given, const char *line,
                              const pd_source *source) {
  for (const char *end = line + member->size; line < end;) {
    const char *at = line;
    uint64_t length = 0;
    if (!take_number(&length, &at, end, 10) || length > (uint64_t)(end - line) ||
        length <= (uint64_t)(at - line)) {
      return damaged(source);
    }
    line += length;
    const char *value_end = line - 1;
    if (take_key(&at, value_end, " path=")) {
      size_t size = (size_t)(value_end - at);
      PD_TRY(check_name_size(size));
      memcpy(member->name, at, size);
      member->name[size] = '\0';
      given->has_name = true;
    } else if (take_key(&at, value_end, " size=")) {
      given->has_size = take_number(&given->size, &at, value_end, 10) && at == value_end;
      if (!given->has_size) return damaged(source);
    }
  }
  return kPD_NO_ERROR;
}

static paddle_error read_pax(pd_tar_member *member, overrides *given, pd_source *source) {
  if (member->size > MAX_PAX_BYTES) {
    return PD_FAIL(kPD_OUT_OF_RANGE, "has a pax header of %" PRIu64 " bytes, past the limit of %d",
                   member->size, MAX_PAX_BYTES);
  }
  size_t size = (size_t)member->size;
  char *text = malloc(size + 1);
  if (!text) return pd_out_of_memory(size + 1);
  paddle_error error = pd_source_read(source, text, size, "pax headers");
  if (!error) error = parse_pax(member, given, text, source);
  free(text);
  return error;
}

// GNU's format, whose magic ends in a space, keeps other things where ustar has the prefix.
static void copy_name(pd_tar_member *member, const tar_header *header) {
  bool has_prefix = memcmp(header->magic, "ustar", sizeof header->magic) == 0 && header->prefix[0];
  snprintf(member->name, sizeof member->name, "%.*s%s%.*s",
           has_prefix ? (int)sizeof header->prefix : 0, header->prefix, has_prefix ? "/" : "",
           (int)sizeof header->name, header->name);
}

static void set_size(pd_tar_member *member, uint64_t size, const pd_source *source) {
  member->size = size;
  member->next = source->position + (size + BLOCK - 1) / BLOCK * BLOCK;
}

static void describe(pd_tar_member *member, const tar_header *header, const overrides *given,
                     const pd_source *source) {
  if (!given->has_name) copy_name(member, header);
  if (given->has_size) set_size(member, given->size, source);
  bool is_file = header->type == '0' || header->type == '\0' || header->type == '7';
  member->kind = is_file ? PD_TAR_FILE : header->type == '5' ? PD_TAR_FOLDER : PD_TAR_OTHER;
  // Links, devices and folders have no content, whatever size they state.
  if (header->type >= '1' && header->type <= '6') set_size(member, 0, source);
}

paddle_error pd_tar_next(pd_tar_member *member, pd_source *source) {
  overrides given = {0};
  for (bool extended = false;; extended = true) {
    tar_header header;
    size_t got = 0;
    uint64_t size = 0;
    PD_TRY(pd_source_skip(source, member->next - source->position, "members"));
    PD_TRY(pd_source_read_up_to(source, &header, BLOCK, &got));
    if (got < BLOCK && (got > 0 || extended)) return cut_short("headers");
    if (is_zero(&header, got)) {
      member->kind = got > 0 ? PD_TAR_END : PD_TAR_UNMARKED_END;
      return got > 0 ? read_end(source) : kPD_NO_ERROR;
    }
    bool is_label = header.type == 'V';  // which has no size
    if (!checksum_holds(header) ||
        !(is_label || read_number(&size, header.size, sizeof header.size))) {
      return damaged(source);
    }
    set_size(member, size, source);
    switch (header.type) {
      case 'L': PD_TRY(read_long_name(member, &given, source)); break;
      case 'x': PD_TRY(read_pax(member, &given, source)); break;
      case 'V':
      case 'K':  // a long link target
      case 'g':  // pax settings for the whole archive
        break;
      default: describe(member, &header, &given, source); return kPD_NO_ERROR;
    }
  }
}

// The inverse of read_number.
static void write_number(char *field, size_t size, uint64_t value) {
  bool octal = value >> (3 * (size - 1)) == 0;
  field[size - 1] = '\0';
  for (size_t i = size - octal; i-- > 0; value >>= octal ? 3 : 8) {
    field[i] = (char)(octal ? '0' + (value & 7) : value & 0xff);
  }
  if (!octal) field[0] = (char)0x80;
}

static paddle_error write_header(pd_sink *sink, const char *name, char type, uint64_t size) {
  tar_header header = {.mode = "0000644", .owner = "0000000", .group = "0000000", .type = type};
  memcpy(header.name, name, strnlen(name, sizeof header.name));
  write_number(header.size, sizeof header.size, size);
  write_number(header.time, sizeof header.time, 0);
  memcpy(header.magic, "ustar ", sizeof header.magic);
  header.version[0] = header.checksum[7] = ' ';
  write_number(header.device, 8, 0);
  write_number(header.device + 8, 8, 0);
  write_number(header.checksum, 7, checksum_of(header));
  return pd_sink_write(sink, &header, BLOCK);
}

paddle_error pd_tar_start_member(pd_sink *sink, const char *name, uint64_t size) {
  size_t length = strlen(name);
  if (length > sizeof((tar_header){0}.name)) {
    PD_TRY(check_name_size(length + 1));
    PD_TRY(write_header(sink, "././@LongLink", 'L', length + 1));
    PD_TRY(pd_sink_write(sink, name, length + 1));
    PD_TRY(pd_tar_end_member(sink, length + 1));
  }
  return write_header(sink, name, '0', size);
}

paddle_error pd_tar_end_member(pd_sink *sink, uint64_t size) {
  return pd_sink_write(sink, zeros, (BLOCK - size % BLOCK) % BLOCK);
}

paddle_error pd_tar_end(pd_sink *sink) { return pd_sink_write(sink, zeros, sizeof zeros); }
