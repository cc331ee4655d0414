#!/bin/sh
# The recorded cases on the emulated AVX-512 kernels.
exec tests/golden/run_emulated tests/golden/cases
