// Writing text that came from a file or from the user, so that it stays text.
//
// Whatever is not a printable UTF-8 character is written as \xNN, and a backslash as two.
#ifndef PD_TOOLS_TEXT_H
#define PD_TOOLS_TEXT_H

#include <paddle/error.h>
#include <stdio.h>

// In terminal columns, and no less than `least`: the width of a table's column so far.
size_t text_width(const char *text, size_t least);

// To the standard output, with spaces after it up to `width`.
void print_text(const char *text, size_t width);

// For the inside of a quoted string of the DOT language.
void print_dot_text(const char *text);

// Writes the library's latest message to the standard error.
void report_failure(void);

// Reports `error`, or else any failure to write the standard output.
int exit_status(paddle_error error);

#endif
