#!/bin/sh
# docs/layers.md has every registered type, and says "recording" only where one uses the type.
set -u
source=$(dirname "$0")/../..
failures=0

complain() {
  echo "$*"
  failures=$((failures + 1))
}

# The quoted names in the first cell of each row whose second cell matches.
documented() {
  awk -F'|' -v pattern="$1" '/^\|/ && $3 ~ pattern {
    count = split($2, parts, "`")
    for (i = 2; i < count; i += 2) print parts[i]
  }' "$source/docs/layers.md"
}

has() {
  printf '%s\n' "$1" | grep -qxF -- "$2"
}

registered=$(sed -n 's/^ *{"\([^"]*\)", *&pd_layer.*/\1/p' "$source/net/layers/registry.c")
# An empty activation is the linear one.
recorded=$(cat tests/golden/cases/layers/*/model.txt tests/golden/cases/models/*/model.txt |
  sed -n 's/active_type: ""/type: "linear"/; s/.*type: "\(.*\)"/\1/p' | sort -u)
# Types that are only refused are named in a paragraph.
listed=$(documented '' &&
  awk -v RS='' '!/^\|/ && /kPD_NOT_SUPPORTED/' "$source/docs/layers.md" | tr '`' '\n')

has "$registered" fc || complain 'the registry could not be read'
for type in $registered; do
  has "$listed" "$type" || complain "$type is registered, and is not listed"
done
for type in $(documented '^ *recording'); do
  has "$recorded" "$type" || complain "$type is marked as recorded, and no recording uses it"
done

[ $failures -eq 0 ]
