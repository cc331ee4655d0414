#include "tools/text.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "math/block.h"
#include "math/status.h"

// So that one long name does not widen every line of a table.
enum { MAX_COLUMN_WIDTH = 60 };

typedef struct {
  char bytes[8];
  size_t width;
} shown;

// These count as printable, but reorder the text around them.
static bool sets_direction(wchar_t c) {
  return c == 0x61c || c == 0x200e || c == 0x200f || (c >= 0x202a && c <= 0x202e) ||
         (c >= 0x2066 && c <= 0x2069);
}

// Takes one character, or one byte that is none, off a text that is not empty.
static shown take(const char **text) {
  shown next = {"\\\\", 2};
  wchar_t c = 0;
  size_t size = mbrtowc(&c, *text, strnlen(*text, 4), &(mbstate_t){0});
  if (size > 4 || wcwidth(c) < 0 || sets_direction(c)) {
    size = 1;
    next.width = (size_t)snprintf(next.bytes, sizeof next.bytes, "\\x%02x", (unsigned char)**text);
  } else if (c != L'\\') {
    next = (shown){.width = (size_t)wcwidth(c)};
    memcpy(next.bytes, *text, size);
  }
  *text += size;
  return next;
}

static size_t write_text(FILE *file, const char *text) {
  size_t width = 0;
  while (*text) {
    shown next = take(&text);
    if (file) fputs(next.bytes, file);
    width += next.width;
  }
  return width;
}

size_t text_width(const char *text, size_t least) {
  return pd_max(least, pd_min(write_text(NULL, text), MAX_COLUMN_WIDTH));
}

void print_text(const char *text, size_t width) {
  for (size_t used = write_text(stdout, text); used < width; used++) putchar(' ');
}

void print_dot_text(const char *text) {
  while (*text) {
    shown next = take(&text);
    for (const char *c = next.bytes; *c; c++) {
      if (*c == '"' || *c == '\\') putchar('\\');
      putchar(*c);
      if (*c == '&') fputs("amp;", stdout);  // labels may hold HTML entities
    }
  }
}

void report_failure(void) {
  fflush(stdout);
  fputs("paddle-model: ", stderr);
  write_text(stderr, pd_message());
  fputc('\n', stderr);
}

int exit_status(paddle_error error) {
  if (!error && (fflush(stdout) != 0 || ferror(stdout))) {
    error = PD_FAIL_ERRNO("cannot write the output");
  }
  if (error) report_failure();
  return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
