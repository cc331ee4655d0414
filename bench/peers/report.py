"""What was measured, and its tables in Markdown. A ratio above 1 is always in our favour."""

import dataclasses
import math
import pathlib
from collections.abc import Iterator

from models import CASES, Case
from workers import ONE_CALLER, ONNX_RUNTIME, OPENVINO, OURS, PEERS, TWO_CALLERS, Setting

NAMES = {OURS: "paddle-capi", ONNX_RUNTIME: "ONNX Runtime", OPENVINO: "OpenVINO"}
KERNELS = {"avx2": "AVX2", "avx512": "AVX-512"}
CALLERS_TARGET, MOST_LIBRARY_BYTES = 1.8, 2e6

Row = list[str]


@dataclasses.dataclass
class Results:
    rounds: int
    descriptions: dict[str, str]
    seconds: dict[tuple[Case, Setting], float] = dataclasses.field(default_factory=dict)
    peak_bytes: dict[tuple[Case, Setting], int] = dataclasses.field(default_factory=dict)
    start_seconds: dict[tuple[Case, str], float] = dataclasses.field(default_factory=dict)
    distance: float = 0  # the largest between two engines' outputs
    library_bytes: int = 0

    @property
    def kernels(self) -> str:
        return self.descriptions[OURS].split()[-1]

    def cases_with(self, *settings: Setting) -> list[Case]:
        return [case for case in CASES if all((case, s) in self.seconds for s in settings)]

    def time(self, case: Case, engine: str, threads: int, capped: bool = False) -> float:
        return self.seconds.get((case, Setting(engine, threads, capped=capped)), math.inf)

    def faster_peer(self, case: Case, threads: int, capped: bool = False) -> str:
        return min(PEERS, key=lambda peer: self.time(case, peer, threads, capped))

    def ratio(self, case: Case, threads: int, capped: bool = False) -> float:
        peer = self.faster_peer(case, threads, capped)
        return self.time(case, peer, threads, capped) / self.time(case, OURS, threads, capped)

    def machine(self) -> str:
        lines = pathlib.Path("/proc/cpuinfo").read_text().splitlines()
        names = [line.split(":")[1].strip() for line in lines if line.startswith("model name")]
        kernels = KERNELS.get(self.kernels, self.kernels)
        return f"{names[0] if names else 'An unnamed processor'}, with our {kernels} kernels"

    def versions(self) -> str:
        return " and ".join(f"{NAMES[p]} {self.descriptions[p].split('-')[0]}" for p in PEERS)


def figure(value: float) -> str:
    return f"{value:.3g}" if value < 999 else f"{value:,.0f}"


def duration(seconds: float) -> str:
    if math.isinf(seconds):
        return "cannot be capped"
    return f"{figure(seconds * 1e6)} µs" if seconds < 1e-3 else f"{figure(seconds * 1e3)} ms"


def times(ratio: float) -> str:
    """Rounded down, so that no miss reads as its target."""
    return f"{math.floor(ratio * 100) / 100:.2f}x"


def verdict(ratio: float, target: float | None, loss: str = "slower") -> str:
    faults = [loss] * (ratio < 1) + ["missed"] * (target is not None and ratio < target)
    return f"**{', '.join([times(ratio), *faults])}**" if faults else times(ratio)


def judged(ratio: float, target: float | None) -> Row:
    return [verdict(ratio, target), f"{target:g}x" if target else ""]


def table(caption: str, heads: Row, rows: list[Row]) -> str:
    if not rows:
        return ""
    lines = [f"| {' | '.join(row)} |" for row in [["Work", *heads], *rows]]
    lines.insert(1, "|---|" + "--:|" * len(heads))
    return "\n".join([caption, "", *lines, ""])


def speed(results: Results, threads: int, capped: bool) -> str:
    rows = []
    has_targets = threads == 1 and not capped
    for case in results.cases_with(Setting(OPENVINO, threads, capped=capped)):
        durations = [duration(results.time(case, engine, threads, capped)) for engine in NAMES]
        ratio = results.ratio(case, threads, capped)
        last = judged(ratio, case.target) if has_targets else [verdict(ratio, None)]
        rows.append([case.label, *durations, *last])
    caption = "**One thread" if threads == 1 else "**Two threads"
    caption += ", capped at AVX2.**" if capped else ".**"
    against = "Against OpenVINO" if capped else "Against the faster"
    return table(caption, [*NAMES.values(), against] + ["Target"] * has_targets, rows)


def second_thread(results: Results) -> str:
    rows = []
    for case in results.cases_with(Setting(OPENVINO, 1), Setting(OPENVINO, 2)):
        ours, *theirs = (results.time(case, e, 1) / results.time(case, e, 2) for e in NAMES)
        cell, target = judged(ours, case.two_thread_target)
        rows.append([case.label, cell, *map(times, theirs), target])
    return table("**Two threads against one.**", [*NAMES.values(), "Target"], rows)


def second_caller(results: Results) -> str:
    rows = []
    for case in results.cases_with(TWO_CALLERS):
        alone, together = results.seconds[case, ONE_CALLER], results.seconds[case, TWO_CALLERS]
        rates = [figure(1 / alone), figure(1 / together)]
        rows.append([case.label, *rates, *judged(alone / together, CALLERS_TARGET)])
    caption = "**Two callers on clones**, with no setting changed, in batches a second."
    return table(caption, ["One caller on one thread", "Two callers", "Ratio", "Target"], rows)


def start(results: Results) -> str:
    rows = []
    for case in (case for case in CASES if (case, OURS) in results.start_seconds):
        seconds = {engine: results.start_seconds[case, engine] for engine in NAMES}
        last = judged(seconds[ONNX_RUNTIME] / seconds[OURS], case.start_target)
        rows.append([case.label, *map(duration, seconds.values()), *last])
    heads = [*NAMES.values(), "Against ONNX Runtime", "Target"]
    return table("**From the start of a process to its first result.**", heads, rows)


def memory(results: Results) -> str:
    rows = []
    for case in results.cases_with(Setting(OPENVINO)):
        ours, *theirs = peaks = [results.peak_bytes[case, Setting(engine)] for engine in NAMES]
        cells = [figure(peak / 1e6) for peak in peaks]
        rows.append([case.label, *cells, verdict(min(theirs) / ours, 1, "larger")])
    caption = "**Peak resident memory** on one thread, in MB. The target is to be below both."
    return table(caption, [*NAMES.values(), "Against the smaller"], rows)


def sections(results: Results) -> Iterator[str]:
    yield f"{results.machine()}; {results.versions()}.\nRounds: {results.rounds}."
    yield from (speed(results, threads, capped) for capped in (False, True) for threads in (1, 2))
    yield from (each(results) for each in (second_thread, second_caller, start, memory))
    if results.seconds:
        yield f"The logarithms of the engines' probabilities agree to {results.distance:.1e}."
    if results.library_bytes:
        missed = "" if results.library_bytes < MOST_LIBRARY_BYTES else ", which is **missed**"
        size, most = results.library_bytes / 1e6, MOST_LIBRARY_BYTES / 1e6
        yield f"Our stripped CPU libraries take {size:.2f} MB; the limit is {most:g}{missed}."


def tables(results: Results) -> str:
    return "\n\n".join(section.strip() for section in sections(results) if section) + "\n"
