"""The peer of training_worker.c: eager PyTorch with fused Adam, on the same weights and batches.

Usage: training_peer.py example|mlp|lenet|lstm FOLDER
"""

import pathlib
import sys
import time
from collections.abc import Callable, Sequence

import torch
from torch.nn import functional

BATCH_ROWS = 128
HEADER_VALUES = 4  # a parameter file's 16 bytes

Network = Callable[[torch.Tensor], torch.Tensor]


class Folder:
    """What our worker has left, and the parameters that were made of it."""

    def __init__(self, path: str) -> None:
        self.path = pathlib.Path(path)
        self.parameters: list[torch.Tensor] = []

    def read(self, name: str, dtype: torch.dtype) -> torch.Tensor:
        file = self.path / name
        return torch.from_file(str(file), size=file.stat().st_size // dtype.itemsize, dtype=dtype)

    def weights(self, name: str, *shape: int) -> torch.Tensor:
        return self.read(f"_{name}", torch.float32)[HEADER_VALUES:].view(shape)

    def learn(self, values: torch.Tensor) -> torch.Tensor:
        self.parameters.append(values.clone().requires_grad_())
        return self.parameters[-1]

    def linear(self, name: str, size: int) -> Network:
        weight = self.learn(self.weights(f"{name}.w0", -1, size).t().contiguous())
        bias = self.learn(self.weights(f"{name}.wbias", size))
        return lambda x: functional.linear(x, weight, bias)

    def convolve_and_pool(self, name: str, filters: int) -> Network:
        # Channels last is the faster of PyTorch's two layouts here.
        stored = self.weights(f"{name}.w0", filters, -1, 5, 5)
        weight = self.learn(stored.to(memory_format=torch.channels_last))
        bias = self.learn(self.weights(f"{name}.wbias", filters))
        return lambda x: functional.max_pool2d(functional.conv2d(x, weight, bias).relu_(), 2)


def mlp(folder: Folder, names: Sequence[str] = ("first", "features", "head")) -> Network:
    first, second, head = map(folder.linear, names, (128, 64, 10))
    return lambda x: head(second(first(x).relu_()).relu_())


def example(folder: Folder) -> Network:
    return mlp(folder, [f"__fc_layer_{i}__" for i in range(3)])


def lenet(folder: Folder) -> Network:
    first, second = folder.convolve_and_pool("first", 20), folder.convolve_and_pool("second", 50)
    head = folder.linear("head", 10)
    return lambda x: head(second(first(x.view(-1, 28, 28, 1).permute(0, 3, 1, 2))).flatten(1))


def lstm(folder: Folder) -> Network:
    """It has no peepholes. Ours start at 0, so the first step is the same."""

    def by_gate(name: str, rows: int) -> torch.Tensor:
        ours = folder.weights(name, rows, -1, 512)  # candidate, input, forget, output
        return ours[:, [1, 2, 0, 3]].flatten(1).t()

    table = folder.learn(folder.weights("meanings.w0", -1, 128))
    cells = torch.nn.LSTM(128, 512)
    with torch.no_grad():
        cells.weight_ih_l0.copy_(by_gate("lstm.input.w0", 128))
        cells.weight_hh_l0.copy_(by_gate("lstm.w0", 512))
        cells.bias_ih_l0.zero_()
        cells.bias_hh_l0.copy_(by_gate("lstm.wbias", 1).flatten())
    folder.parameters += cells.parameters()
    head = folder.linear("head", 2)
    return lambda words: head(cells(functional.embedding(words, table))[1][0][0])


def main(model: str, path: str) -> None:
    torch.set_num_threads(1)
    folder = Folder(path)
    makers: dict[str, Callable[[Folder], Network]] = {
        "example": example,
        "mlp": mlp,
        "lenet": lenet,
        "lstm": lstm,
    }
    network = makers[model](folder)
    adam = torch.optim.Adam(folder.parameters, fused=True)

    def step(inputs: torch.Tensor, answers: torch.Tensor) -> float:
        cost = functional.cross_entropy(network(inputs), answers, reduction="sum")
        adam.zero_grad()
        cost.backward()
        adam.step()
        return float(cost.item())

    labels = folder.read("labels", torch.int32 if model == "lstm" else torch.uint8).long()
    if model == "lstm":
        words = folder.read("words", torch.int32).view(len(labels), -1).t().contiguous()
    else:
        pixels = folder.read("pixels", torch.uint8).view(len(labels), -1)
        batches = folder.read("order", torch.int64).split(BATCH_ROWS)

    print("ready", torch.__version__, flush=True)
    for _ in sys.stdin:
        start = time.perf_counter()
        if model == "lstm":
            cost = step(words, labels)
        else:
            cost = sum(step(pixels.index_select(0, b).float().mul_(1 / 255), labels[b]) for b in batches)
        print(time.perf_counter() - start, cost / len(labels), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
