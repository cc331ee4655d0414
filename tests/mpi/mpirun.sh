#!/bin/sh
# Data-parallel training on two real ranks, which talk TCP on the loopback interface.
ranks=$PWD/tests/mpi/ranks
if ! command -v mpirun >/dev/null; then
  echo 'skipped: there is no mpirun (Debian: openmpi-bin)'
  exit 77
fi
# shellcheck source=examples/tests/common.sh
. "$(dirname "$0")/../../examples/tests/common.sh"

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo
export OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_mpi_yield_when_idle=1
# One machine needs no ssh, which Open MPI would otherwise insist on finding.
export OMPI_MCA_plm=isolated OMPI_MCA_odls_base_sigkill_timeout=0
# Open MPI leaves memory behind.
export ASAN_OPTIONS=detect_leaks=0

on_two() {
  timeout 120 mpirun -n 2 "$@" >out 2>err </dev/null
}

on_two "$ranks" compare || fail "two ranks against one process: $(cat err)"

on_two "$ranks" train unbroken || fail "an unbroken run: $(cat err)"
on_two "$ranks" train broken 3
status=$?
if [ $status -eq 0 ] || [ $status -eq 124 ]; then fail "with a rank killed, the status is $status"; fi
on_two "$ranks" train broken || fail "the resumed run: $(cat err)"
grep -qx 'starting at step 2' out || fail "it did not resume: $(cat out)"
cmp unbroken broken || fail 'the resumed run ends elsewhere than the unbroken one'

write_dataset
on_two "$programs/train_mpi" --data clean --epochs 2 --save checkpoint || fail "train_mpi: $(cat err)"
on_two "$programs/train_mpi" --data clean --epochs 6 --save checkpoint || fail "train_mpi: $(cat err)"
head -n 1 out | grep -q '^epoch 3 ' || fail "train_mpi did not resume: $(cat out)"
[ "$(last_accuracy)" -eq 10000 ] || fail "train_mpi did not learn: $(cat out)"

finish
