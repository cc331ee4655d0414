#!/bin/sh
# Help, the version, and mistakes.
# shellcheck source=tests/tools/common.sh
. "$(dirname "$0")/common.sh"

passes --help && shows 'Usage: paddle-model info' '--batch N'
passes bench -h && shows 'Usage:'
passes --version && shows 'paddle-model 0.'

while IFS='|' read -r message words; do
  # shellcheck disable=SC2086 # a list of words
  refuses 2 "$message" $words
done <<'END'
needs a command|
"show" is not a command|show model
info takes MODEL [PARAMETERS]|info
info takes MODEL [PARAMETERS]|info a b c
merge takes MODEL PARAMETERS OUTPUT|merge a b
--dot draws MODEL alone|info --dot a b
"--colour" is not an option|info --colour a
"-x" is not an option|info -xy a
--dot takes no value|info --dot=yes a
--dot is an option of info|bench --dot a
--batch is an option of bench|info a --batch 2
--batch needs a value|bench a --batch
--batch is "0", and must be a whole number from 1|bench --batch 0 a
--runs is "-1"|bench --runs=-1 a
--length is "3x"|bench --length 3x a
--threads is "99999999999999999999"|bench --threads 99999999999999999999 a
--levels is "1,3"|bench --levels 1,3 a
--levels is "1,"|bench --levels 1, a
END

refuses 1 'absent: cannot be opened' info absent
cp "$mlp/model.pb" ./-odd
passes info -- -odd

if [ -w /dev/full ]; then
  "$tool" info "$mlp/model.pb" >/dev/full 2>err
  if [ $? -ne 1 ] || ! grep -q 'cannot write the output' err; then fail "a full disk: $(cat err)"; fi
fi

finish
