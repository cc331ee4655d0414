"""Runs each engine in a process of its own (worker.c), and has them take turns."""

import contextlib
import dataclasses
import math
import os
import pathlib
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator

from models import BUILT, Case

OURS, ONNX_RUNTIME, OPENVINO = "paddle", "onnxruntime", "openvino"
PEERS = (ONNX_RUNTIME, OPENVINO)
LIBRARIES = {
    ONNX_RUNTIME: "lib/python3.*/site-packages/onnxruntime/capi/libonnxruntime.so*",
    OPENVINO: "lib/libopenvino_c.so*",
}
AVX2_CAPS = {"PADDLE_CPU": "avx2", "ONEDNN_MAX_CPU_ISA": "AVX2"}
TURN_SECONDS, BATCH_SECONDS = 0.08, 0.5e-3


@dataclasses.dataclass(frozen=True)
class Setting:
    engine: str
    threads: int = 1  # 0 leaves the engine's default
    callers: int = 1
    capped: bool = False  # to AVX2, on a processor with AVX-512
    sustained: bool = False  # a batch is half a turn or more, so that its ends count for little


ONE_CALLER = Setting(OURS, sustained=True)
TWO_CALLERS = Setting(OURS, threads=0, callers=2, sustained=True)


def cpus_by_core() -> list[int]:
    """Those that we may use, with one of every core before any core's second."""

    def rank_in_core(cpu: int) -> int:
        siblings = pathlib.Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
        return 0 if re.split("[,-]", siblings.read_text().strip())[0] == str(cpu) else 1

    return sorted(os.sched_getaffinity(0), key=lambda cpu: (rank_in_core(cpu), -cpu))


@contextlib.contextmanager
def on_cpus(count: int | None) -> Iterator[None]:
    """A process that starts in here keeps to that many. None is all."""
    before = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cpus_by_core()[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, before)


def command(case: Case, setting: Setting, source: str) -> list[str]:
    ours = setting.engine == OURS
    words = [
        BUILT / setting.engine,
        "-" if ours else min(pathlib.Path(sys.prefix).glob(LIBRARIES[setting.engine])),
        case.merged if ours else case.file("onnx"),
        case.file(source),
        "ids" if case.words else "floats",
        "x".join(map(str, case.shape)),
        f"{case.batch}x{case.classes}",
        setting.threads,
        setting.callers,
    ]
    return [str(word) for word in words]


def environment(setting: Setting) -> dict[str, str]:
    # These two can force slower kernels on OpenBLAS.
    unwanted = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    return kept | {"ORT_DISABLE_TELEMETRY": "1"} | (AVX2_CAPS if setting.capped else {})


class Worker:
    """Has given its first result. It is stopped between turns, since idle threads may spin."""

    def __init__(self, case: Case, setting: Setting, source: str = "input") -> None:
        self.setting, self.name = setting, f"{setting.engine} on {case.label}"
        self.seconds = math.inf  # of a run, in the best batch so far
        arguments, variables = command(case, setting, source), environment(setting)
        pipe = subprocess.PIPE
        started = time.perf_counter()
        self.process = subprocess.Popen(
            arguments, stdin=pipe, stdout=pipe, env=variables, text=True, bufsize=1
        )
        self.description = self.read()
        self.start_seconds = time.perf_counter() - started
        self.process.send_signal(signal.SIGSTOP)

    def close(self) -> None:
        self.process.kill()
        self.process.communicate()

    def read(self) -> str:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line:
            sys.exit(f"{self.name} ended with status {self.process.wait()}")
        return str(line).strip()

    def ask(self, question: str) -> str:
        self.process.send_signal(signal.SIGCONT)
        print(question, file=self.process.stdin)
        answer = self.read()
        self.process.send_signal(signal.SIGSTOP)
        return answer

    def outputs(self) -> list[float]:
        return [float(word) for word in self.ask("outputs").split()]

    def take_turn(self) -> None:
        """The first turn is as short as can be, and tells how many runs the next can take."""
        run = self.seconds * self.setting.callers
        if self.setting.sustained:
            repeats = max(2, round(TURN_SECONDS / 2 / run))
        else:
            repeats = max(1, round(BATCH_SECONDS / run))
        # A second batch finds the caches warm, which matters little to the longest runs.
        least = 2 if repeats * run < 2 * TURN_SECONDS else 1
        batches = max(least, round(TURN_SECONDS / (repeats * run)))
        self.seconds = min(self.seconds, float(self.ask(f"{repeats} {batches}")))

    def peak_bytes(self) -> int:
        """Resident memory. That of getrusage would include what this script had at the fork."""
        status = pathlib.Path(f"/proc/{self.process.pid}/status").read_text()
        return 1024 * int(status.split("VmHWM:")[1].split()[0])
