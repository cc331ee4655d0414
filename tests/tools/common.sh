# Shared by the tests of paddle-model, which start in the build folder and work in a scratch folder.
# shellcheck shell=sh
tool=$PWD/tools/paddle-model
cases=$PWD/tests/golden/cases
# shellcheck disable=SC2034 # for the scripts that source this one
mlp=$cases/models/fashion_mlp
# shellcheck source=examples/tests/common.sh
. "$(dirname "$0")/../../examples/tests/common.sh"

# passes ARGUMENT...: the output is left in the file `out`.
passes() {
  last="$*"
  if ! "$tool" "$@" >out 2>err || [ -s err ]; then fail "$last: $(cat err)"; fi
}

# refuses STATUS MESSAGE ARGUMENT...
refuses() {
  want=$1 message=$2
  shift 2
  last="$*"
  "$tool" "$@" >out 2>err
  status=$?
  if [ $status -ne "$want" ] || ! grep -qF -- "$message" err; then
    fail "$last: wanted status $want and '$message', got $status and '$(cat err)'"
  fi
}

# shows TEXT...: the latest output has each, with runs of spaces counted as one.
shows() {
  for text; do
    tr -s ' ' <out | grep -qF -- "$text" || fail "$last: no '$text' in: $(cat out)"
  done
}

# edited SCRIPT: the MLP's config after a change that keeps its length.
edited() {
  LC_ALL=C sed "$1" "$mlp/model.pb"
}
