#!/bin/sh
# Tests and times the GPU back end. It runs from the folder that `make gpu-bundle` makes.
set -u
usage="Usage: run.sh [--out DIR] [--data DIR] [--stand-in FILE] [tests|sanitizer|trainer|bench]...
  --out DIR        where report.txt and log.txt go (default: the current folder)
  --data DIR       Fashion-MNIST (default: the half of it in the bundle)
  --stand-in FILE  use this libstandin.so instead of a GPU, to try the bundle itself
With no step named, it runs all four. The status is 1 if a test failed; speed fails nothing."

bundle=$(cd "$(dirname "$0")" && pwd)
out=. data=$bundle/data standin='' steps=''
while [ $# -gt 0 ]; do
  case $1,$# in
    --out,1 | --data,1 | --stand-in,1) echo "$1 needs a value" >&2 && exit 2 ;;
    --out,*) out=$2 && shift ;;
    --data,*) data=$2 && shift ;;
    --stand-in,*) standin=$(readlink -f "$2") && shift ;;
    tests,* | sanitizer,* | trainer,* | bench,*) steps="$steps $1" ;;
    --help,*) echo "$usage" && exit 0 ;;
    *) echo "$usage" >&2 && exit 2 ;;
  esac
  shift
done

work=$(mktemp -d) || exit 2
trap 'rm -rf "$work"' EXIT
trap 'exit 2' HUP INT TERM
mkdir -p "$out" && : >"$out/report.txt" && : >"$out/log.txt" || exit 2
tar -xzf "$bundle/programs.tar.gz" -C "$work" || exit 2

nvcc=$(command -v nvcc) && nvcc=$(readlink -f "$nvcc")
toolkit=${CUDA_HOME:-$(dirname "$(dirname "${nvcc:-/usr/local/cuda/bin/nvcc}")")}
libraries=$work/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}:$toolkit/lib64:$toolkit/lib
failures=0 omissions=0

say() {
  printf '%s\n' "$*" | tee -a "$out/report.txt"
}

omit() {
  say "NOT RUN  $*"
  omissions=$((omissions + 1))
}

# Runs a command on the bundle's libraries. Preloading gives the stand-in the programs' own calls.
bundled() {
  env LD_LIBRARY_PATH="$libraries" PADDLE_TEST_DEVICE=gpu PADDLE_CUDA_MODULE="$standin" \
    PADDLE_TEST_GOLDEN="$work/cases" ${standin:+LD_PRELOAD="$standin"} "$@"
}

# attempt NAME COMMAND...: leaves the output in $work/output. A skip is a failure here.
attempt() {
  name=$1 started=$(date +%s)
  shift
  "$@" >"$work/output" 2>&1 </dev/null
  status=$?
  { echo "==== $name" && cat "$work/output"; } >>"$out/log.txt"
  if [ $status -eq 0 ]; then
    say "passed   $name ($(($(date +%s) - started)) s)"
  else
    say "FAILED   $name (status $status)"
    say "$(grep -v -e 'passed$' -e '^Suite: ' -e '^$' "$work/output" | tail -n 20 | sed 's/^/  /')"
    failures=$((failures + 1))
  fi
  return $status
}

step_tests() {
  while read -r test; do attempt "$test" bundled "$work/bin/$test"; done <"$bundle/tests.txt"
  attempt 'the recorded cases' bundled "$work/bin/run_golden" "$work/cases" &&
    say "  $(tail -n 1 "$work/output")"
}

# sanitize TOOL PROGRAM [SUITE]...: the library checks CUDA's return codes itself.
sanitize() {
  tool=$1 program=$2
  shift 2
  attempt "$program under $tool" bundled "$sanitizer" --tool "$tool" --error-exitcode 1 \
    --report-api-errors no "$work/bin/$program" "$@"
}

step_sanitizer() {
  sanitizer=$(PATH=$PATH:$toolkit/bin command -v compute-sanitizer)
  if [ -n "$standin" ] || [ -z "$sanitizer" ]; then
    omit "compute-sanitizer, which needs a GPU and must be on the PATH or in $toolkit/bin"
    return
  fi
  sanitize memcheck conformance
  # One entry for each piece of kernel code that has shared memory or a barrier.
  for tool in racecheck synccheck; do
    sanitize $tool conformance transpose sum_columns total softmax add_to_rows
  done
}

# train NAME COMMAND...: sets `accuracy` to the last epoch's, and `seconds` to the fastest one's.
train() {
  attempt "$@" || return
  say "$(sed 's/^/  /' "$work/output")"
  accuracy=$(awk '$1 == "epoch" { last = $6 + 0 } END { print last }' "$work/output")
  seconds=$(awk '$1 == "epoch" { print $8 + 0 }' "$work/output" | sort -n | head -n 1)
}

# target WHAT EXPRESSION RELATION GOAL
target() {
  say "$(awk -v what="$1" "BEGIN { x = $2; if (x < 0) x = -x; verdict = x $3 $4 ? \"met\" : \"MISSED\"
    printf \"  %s: %.2f (target $3 $4: %s)\", what, x, verdict }")"
}

step_trainer() {
  epochs=10
  [ -z "$standin" ] || epochs=1
  set -- "$work/bin/train_mlp" --data "$data" --epochs $epochs
  train 'the trainer on the CPU' bundled "$@" --use_gpu=false || return
  cpu_accuracy=$accuracy
  train 'the trainer on the GPU' bundled "$@" --use_gpu=true || return
  target 'points of accuracy between them' "$accuracy - $cpu_accuracy" '<=' 0.5
  our_seconds=$seconds
  if [ -n "$standin" ] ||
    ! python3 -c 'import torch; assert torch.cuda.is_available()' >/dev/null 2>&1; then
    omit 'the comparison with PyTorch, which needs python3 with torch on a GPU'
    return
  fi
  train 'PyTorch on the GPU' python3 "$bundle/train_torch.py" "$data" $epochs || return
  target 'our epoch against eager PyTorch' "$seconds / $our_seconds" '>=' 3
}

step_bench() {
  attempt 'the benchmark' bundled "$work/bin/gpu_bench" ${standin:+--tiny} &&
    say "$(sed 's/^/  /' "$work/output")"
}

say "paddle-capi GPU report, $(date -u '+%Y-%m-%d %H:%M UTC')"
if [ -n "$standin" ]; then
  say 'This run is SIMULATED on the stand-in. Its times say nothing about a GPU.'
else
  say "$(nvidia-smi --query-gpu=name,driver_version,memory.total --format=csv,noheader 2>/dev/null ||
    echo 'nvidia-smi is absent, or sees no GPU')"
fi
# Without a GPU every step would fail, each in its own words.
if attempt 'opening the GPU' bundled "$work/bin/probe"; then
  say "  $(cat "$work/output")"
  for step in ${steps:-tests sanitizer trainer bench}; do "step_$step"; done
fi
say "$failures failed, $omissions not run, $(grep -c MISSED "$out/report.txt") targets missed"
[ $failures -eq 0 ]
