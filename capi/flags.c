#include "capi/flags.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "math/status.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

static bool parse_bool(bool *out, const char *text) {
  static const char *const words[] = {"false", "true", "f", "t", "no", "yes", "n", "y", "0", "1"};
  for (size_t i = 0; i < COUNT(words); i++) {
    if (strcasecmp(text, words[i]) == 0) {
      *out = i % 2 == 1;
      return true;
    }
  }
  return false;
}

// Decimal or, after 0x, hexadecimal; a leading 0 does not mean octal.
static int base_of(const char *text) { return strncasecmp(text, "0x", 2) == 0 ? 16 : 10; }

static bool parse_int(int *out, const char *text, int low) {
  char *end = NULL;
  long long value = strtoll(text, &end, base_of(text));
  if (end == text || *end != '\0' || value < low || value > INT_MAX) return false;
  *out = (int)value;
  return true;
}

// A negative number wraps round.
static bool parse_uint64(uint64_t *out, const char *text) {
  char *end = NULL;
  errno = 0;
  *out = strtoull(text, &end, base_of(text));
  return errno == 0 && end != text && *end == '\0';
}

static bool set_use_gpu(pd_settings *s, const char *text) { return parse_bool(&s->use_gpu, text); }
static bool set_gpu_id(pd_settings *s, const char *text) {
  return parse_int(&s->gpu_id, text, INT_MIN);
}
static bool set_seed(pd_settings *s, const char *text) { return parse_uint64(&s->seed, text); }

static bool set_pool_limit(pd_settings *s, const char *text) {
  return !strchr(text, '-') && parse_uint64(&s->pool_limit_size, text);
}

static bool set_trainer_count(pd_settings *s, const char *text) {
  return parse_int(&s->trainer_count, text, 0);
}

static bool set_beam_size(pd_settings *s, const char *text) {
  return parse_int(&s->beam_size, text, 1);
}

static bool set_legacy_avg_pool(pd_settings *s, const char *text) {
  return parse_bool(&s->legacy_avg_pool, text);
}

static bool set_missing_strategy(pd_settings *s, const char *text) {
  static const char *const names[] = {
      [PD_MISSING_FAIL] = "fail", [PD_MISSING_RANDOM] = "rand", [PD_MISSING_ZERO] = "zero"};
  for (size_t i = 0; i < COUNT(names); i++) {
    if (strcmp(text, names[i]) == 0) {
      s->missing_parameter = (pd_missing_strategy)i;
      return true;
    }
  }
  return false;
}

typedef struct {
  const char *name;
  bool (*set)(pd_settings *settings, const char *text);
  const char *expected;
  bool is_switch;
} flag;

static const flag flags[] = {
    {"use_gpu", set_use_gpu, "true or false", true},
    {"gpu_id", set_gpu_id, "an integer", false},
    {"seed", set_seed, "an integer", false},
    {"pool_limit_size", set_pool_limit, "a number of bytes", false},
    {"trainer_count", set_trainer_count, "a count", false},
    {"beam_size", set_beam_size, "a positive count", false},
    {"load_missing_parameter_strategy", set_missing_strategy, "fail, rand or zero", false},
    {"legacy_avg_pool", set_legacy_avg_pool, "true or false", true},
};

// gflags takes a dash for an underscore.
static bool is_named(const flag *f, const char *name, size_t length) {
  if (strlen(f->name) != length) return false;
  for (size_t i = 0; i < length; i++) {
    if ((name[i] == '-' ? '_' : name[i]) != f->name[i]) return false;
  }
  return true;
}

// Also gives the value that the word itself carries, or NULL if the next word is the value.
static const flag *find_flag(const char *word, const char **value) {
  if (word[0] != '-') return NULL;
  const char *name = word + (word[1] == '-' ? 2 : 1);
  size_t length = strcspn(name, "=");
  for (const flag *f = flags; f < flags + COUNT(flags); f++) {
    if (is_named(f, name, length)) {
      *value = name[length] == '=' ? name + length + 1 : f->is_switch ? "true" : NULL;
      return f;
    }
    if (f->is_switch && strncmp(name, "no", 2) == 0 && is_named(f, name + 2, length - 2)) {
      *value = "false";
      return f;
    }
  }
  return NULL;
}

paddle_error pd_parse_flags(pd_settings *settings, int count, char *const *words) {
  for (int i = 0; i < count; i++) {
    if (!words[i]) continue;
    if (strcmp(words[i], "--") == 0) break;
    const char *value = NULL;
    const flag *f = find_flag(words[i], &value);
    if (!f) continue;
    if (!value && i + 1 < count) value = words[++i];
    if (!value) return PD_FAIL(kPD_OUT_OF_RANGE, "--%s needs a value: %s", f->name, f->expected);
    if (!f->set(settings, value)) {
      return PD_FAIL(kPD_OUT_OF_RANGE, "--%s is \"%.100s\", and must be %s", f->name, value,
                     f->expected);
    }
  }
  return kPD_NO_ERROR;
}
