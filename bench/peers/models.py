"""The work that is timed, its targets, and the files that each engine needs for it."""

import dataclasses
import pathlib
import subprocess

import numpy

import to_onnx

HERE = pathlib.Path(__file__).resolve().parent
BUILT = pathlib.Path("bench/peers")  # the benchmark runs in the build folder
RECIPES = [HERE / "models.py", HERE / "to_onnx.py"]
RECIPES += [HERE.parent / "model_weights.c", HERE.parent / "networks.c"]
IMAGE, DIGIT, SENTENCE = (3, 224, 224), (1, 28, 28), (100,)


@dataclasses.dataclass(frozen=True)
class Case:
    network: str
    title: str
    batch: int
    sample: tuple[int, ...]
    classes: int
    target: float  # against the faster peer, on one thread
    two_thread_target: float | None = None  # against one thread
    start_target: float | None = None  # against ONNX Runtime
    words: int = 0  # in the vocabulary, if the input is ids

    @property
    def label(self) -> str:
        return f"{self.title}, batch {self.batch}"

    @property
    def shape(self) -> tuple[int, ...]:
        return (self.batch, *self.sample)

    @property
    def merged(self) -> pathlib.Path:
        return BUILT / "models" / f"{self.network}.paddle"

    def file(self, kind: str) -> pathlib.Path:
        return BUILT / "models" / f"{self.network}-{self.batch}.{kind}"


CASES = [
    Case("mlp", "MLP", 1, (784,), 10, 2.2, start_target=3),
    Case("mlp", "MLP", 64, (784,), 10, 1.0, two_thread_target=1.7),
    Case("lenet", "LeNet", 1, DIGIT, 10, 1.4),
    Case("lenet", "LeNet", 64, DIGIT, 10, 1.25, two_thread_target=1.7),
    Case("mobilenet_v1", "MobileNet-v1", 1, IMAGE, 1000, 1.0, start_target=1.5),
    Case("resnet50", "ResNet-50", 1, IMAGE, 1000, 1.1, two_thread_target=1.7),
    Case("vgg16", "VGG-16", 1, IMAGE, 1000, 1.4, two_thread_target=1.7),
    Case("lstm_text", "LSTM", 1, SENTENCE, 2, 1.05, words=30000),
    Case("lstm_text", "LSTM", 64, SENTENCE, 2, 1.05, two_thread_target=1.7, words=30000),
]


def is_stale(path: pathlib.Path) -> bool:
    return not path.exists() or path.stat().st_mtime < max(r.stat().st_mtime for r in RECIPES)


def write_whole(path: pathlib.Path, data: bytes) -> None:
    draft = path.with_name(f"{path.name}.tmp")
    draft.write_bytes(data)
    draft.replace(path)


def random_input(case: Case, seed: int) -> bytes:
    random = numpy.random.default_rng(seed)
    if case.words:
        return bytes(random.integers(case.words, size=case.shape, dtype="i4").tobytes())
    return bytes(random.uniform(-1, 1, case.shape).astype("f4").tobytes())


def prepare(case: Case) -> None:
    case.merged.parent.mkdir(exist_ok=True)
    if is_stale(case.merged):
        subprocess.run([BUILT / "write_model", case.network, case.merged], check=True)
    if is_stale(case.file("onnx")):
        write_whole(case.file("input"), random_input(case, 1))
        write_whole(case.file("other-input"), random_input(case, 2))
        write_whole(case.file("onnx"), to_onnx.translate(case.merged, case.shape, case.words > 0))
