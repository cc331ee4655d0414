# Turns a public header's plain comments into Doxygen's, so that the headers need no markup.

function escaped(text) {
  gsub(/[\\@&<>#%"]/, "\\\\&", text)
  gsub(/--/, "\\--", text)
  while (sub(/`/, "<tt>", text)) sub(/`/, "</tt>", text)
  gsub(/(Ownership|Errors|Threads)[a-z, ]*:/, "<br><b>&</b>", text)
  return text
}

# The first comment describes the file. So does a block of rules, whose layout is kept.
function print_comment(text, lines) {
  if (text ~ /NOLINT|clang-format/) return
  if (!described++ && lines == 1) print "/** @file\n@brief " escaped(text) " */"
  else if (described == 1 || (!is_marked && $0 == "")) print "/** @file\n@verbatim" text "\n@endverbatim */"
  else group = "/** " escaped(text) " */"
}

/^\/\*/ { in_comment = 1; is_marked = /^\/\*\*/; comment = ""; lines = 0 }
in_comment {
  in_comment = !sub(/ *\*\/$/, "")
  sub(/^(\/\*\*?| \*) ?/, "")
  if ($0 != "" || in_comment) comment = comment (lines++ ? "\n" : "") $0
  is_pending = 1
  next
}
is_pending { print_comment(comment, lines); is_pending = 0; is_new = 1 }

# A comment serves every function up to the next blank line.
/^$/ { group = "" }
group != "" && (is_new || /^(PD_API|PADDLE_CAPI_EXPORT|OPENVINO_C_API)/) { print group }
{ is_new = 0 }

match($0, / \/\* .* \*\/$/) && /^ / {
  $0 = substr($0, 1, RSTART) (/^ *\/\*/ ? "/** " : "/**< ") escaped(substr($0, RSTART + 4, RLENGTH - 7)) " */"
}
{ print }
