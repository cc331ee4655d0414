"""Times this library beside ONNX Runtime and OpenVINO. `make bench-peers` runs it.

Speed never fails a run; outputs that disagree do.
"""

import argparse
import contextlib
import math
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile

import chart
import report
from models import BUILT, CASES, HERE, Case, prepare, write_whole
from report import Results
from workers import ONE_CALLER, ONNX_RUNTIME, OURS, PEERS, TWO_CALLERS, Setting, Worker, on_cpus

PARTS = ["speed", "avx2", "callers", "start", "size"]
TOLERANCE = 2e-4  # in the logarithm of any probability
RESULTS, DOCS = BUILT / "results", HERE.parents[1] / "docs"
MARKS = ("<!-- make bench-peers-docs writes from here -->\n", "<!-- to here -->\n")


def distance(ours: list[float], theirs: list[float]) -> float:
    """Between logarithms, where a small probability counts as much as a large one."""
    if not all(0 < value < 1 for value in ours + theirs):
        return math.inf
    return max(abs(math.log(a / b)) for a, b in zip(ours, theirs, strict=True))


def check_outputs(case: Case, workers: list[Worker]) -> float:
    """Gives the largest distance from the first worker's outputs."""
    expected = workers[0].outputs()
    distances = [distance(expected, worker.outputs()) for worker in workers]
    for worker, found in zip(workers, distances):
        if found > TOLERANCE:
            sys.exit(f"{worker.name} is {found:.2g} from ours; the limit is {TOLERANCE}")
    # Agreement proves nothing if the input hardly reaches the output.
    with contextlib.closing(Worker(case, Setting(OURS), "other-input")) as other:
        if not 10 * TOLERANCE < distance(expected, other.outputs()) < math.inf:
            sys.exit(f"{case.label}: the outputs are saturated, or ignore the input")
    return max(distances)


def race(case: Case, settings: list[Setting], rounds: int, results: Results) -> None:
    with contextlib.ExitStack() as stack:
        workers = []
        for setting in settings:
            with on_cpus(max(setting.threads, setting.callers)):
                workers.append(stack.enter_context(contextlib.closing(Worker(case, setting))))
        for _ in range(1 + rounds):
            for worker in workers:
                worker.take_turn()
        results.distance = max(results.distance, check_outputs(case, workers))
        for worker in workers:
            results.seconds[case, worker.setting] = worker.seconds
            results.peak_bytes[case, worker.setting] = worker.peak_bytes()


def race_starts(case: Case, rounds: int, results: Results) -> None:
    for engine in (OURS, *PEERS) * 2 * rounds:
        with contextlib.closing(Worker(case, Setting(engine))) as worker:
            best = results.start_seconds.get((case, engine), math.inf)
            results.start_seconds[case, engine] = min(best, worker.start_seconds)


def stripped_size(library: str) -> int:
    with tempfile.NamedTemporaryFile() as copy:
        strip = os.environ.get("STRIP", "strip").split()
        subprocess.run([*strip, "-o", copy.name, f".libs/{library}"], check=True)
        return os.path.getsize(copy.name)


def describe(case: Case, engine: str) -> str:
    with contextlib.closing(Worker(case, Setting(engine))) as worker:
        return worker.description


def measure(cases: list[Case], threads: list[int], parts: list[str], rounds: int) -> Results:
    prepare(CASES[0])
    results = Results(rounds, {engine: describe(CASES[0], engine) for engine in (OURS, *PEERS)})
    usual = [Setting(engine, count) for count in threads for engine in (OURS, *PEERS)]
    settings = usual if "speed" in parts else []
    if "callers" in parts and 2 in threads:
        settings = [*settings, ONE_CALLER, TWO_CALLERS]
    # Nothing makes ONNX Runtime leave AVX-512 alone.
    capped = [Setting(s.engine, s.threads, capped=True) for s in usual if s.engine != ONNX_RUNTIME]
    for case in cases:
        print(case.label, file=sys.stderr)
        prepare(case)
        if settings:
            race(case, settings, rounds, results)
        if "avx2" in parts and results.kernels == "avx512":
            race(case, capped, rounds, results)
        if "start" in parts and case.start_target:
            race_starts(case, rounds, results)
    return results


def publish() -> None:
    page, tables = DOCS / "performance.md", RESULTS / "peers.md"
    if not tables.exists():
        sys.exit(f"{tables} is absent: run make bench-peers with no filter first")
    before, rest = page.read_text().split(MARKS[0])
    after = rest.split(MARKS[1])[1]
    write_whole(page, (before + MARKS[0] + tables.read_text() + MARKS[1] + after).encode())
    shutil.copyfile(RESULTS / "peers.svg", DOCS / "peers.svg")


def main() -> None:
    names = {f"{c.network}{batch}": None for c in CASES for batch in ("", f":{c.batch}")}
    counts = [1, 2][: len(os.sched_getaffinity(0))]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--models", nargs="+", choices=names, default=list(names))
    parser.add_argument("--threads", nargs="+", type=int, choices=counts, default=counts)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--libraries", nargs="+", default=[], help="ours, to be measured")
    parser.add_argument("--publish", action="store_true", help="copy the results into docs/")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error(f"there must be at least 1 round, not {options.rounds}")
    if options.publish:
        return publish()

    cases = [c for c in CASES if {c.network, f"{c.network}:{c.batch}"} & set(options.models)]
    threads = sorted(set(options.threads))
    results = measure(cases, threads, options.parts, options.rounds)
    if "size" in options.parts:
        results.library_bytes = sum(map(stripped_size, options.libraries))
    tables = report.tables(results)
    print(f"\n{tables}")
    if cases == CASES and threads == counts and set(options.parts) == set(PARTS):
        RESULTS.mkdir(exist_ok=True)
        write_whole(RESULTS / "peers.md", tables.encode())
        write_whole(RESULTS / "peers.svg", chart.draw(results))
        print(f"The tables and the chart are in {pathlib.Path.cwd() / RESULTS}.")


if __name__ == "__main__":
    main()
