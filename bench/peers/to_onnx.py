"""Translates a merged model to ONNX, as far as the benchmark's networks need.

The peers get the graph that a careful port would give them: fixed shapes, batch norm and dropout
folded into the weights, and one LSTM operator with the projection of its input inside.
"""

import functools
import pathlib
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any

import numpy
import onnx
from google.protobuf import descriptor_pb2, message_factory  # type: ignore[import-untyped]
from onnx import helper, numpy_helper

SCHEMA = pathlib.Path(__file__).resolve().parents[2] / "net/formats/model.proto"
LENGTH_BYTES, RECORD_HEADER_BYTES = 8, 16
ACTIVATIONS = {"relu": "Relu", "softmax": "Softmax"}
ONNX_GATES = [1, 3, 2, 0]  # input, output, forget and candidate, by their legacy positions

Message = Any
Array = Any


@functools.cache
def config_class() -> Any:
    protoc = pathlib.Path(sys.prefix, "bin/protoc")
    with tempfile.NamedTemporaryFile() as out:
        subprocess.run([protoc, f"-I{SCHEMA.parent}", f"-o{out.name}", SCHEMA.name], check=True)
        files = descriptor_pb2.FileDescriptorSet.FromString(out.read()).file
    return message_factory.GetMessages(files)["pd.ModelConfig"]


def read_merged(path: pathlib.Path) -> tuple[Message, dict[str, Array]]:
    data = path.read_bytes()
    offset = LENGTH_BYTES + int.from_bytes(data[:LENGTH_BYTES], "little")
    config = config_class().FromString(data[LENGTH_BYTES:offset])
    parameters = {}
    for parameter in config.parameters:
        values = numpy.frombuffer(data, "<f4", parameter.size, offset + RECORD_HEADER_BYTES)
        parameters[parameter.name] = values
        offset += RECORD_HEADER_BYTES + values.nbytes
    return config, parameters


def require(holds: bool, layer: Message, what: str) -> None:
    if not holds:
        sys.exit(f"{layer.name} ({layer.type}) cannot be translated: {what}")


class Graph:
    """Is built from the output backwards, so that a layer can absorb the one before it."""

    def __init__(self, config: Message, parameters: dict[str, Array]) -> None:
        self.layers = {layer.name: layer for layer in config.layers}
        self.parameters = parameters
        self.nodes: list[Message] = []
        self.constants: list[Message] = []
        self.values: dict[str, str] = {config.input_layer_names[0]: "input"}

    def add(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self.constant(each) for each in inputs]
        name = f"{operator}_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [name], name, **attributes))
        return name

    def constant(self, values: Array) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(values, name))
        return name

    def source(self, layer: Message, index: int = 0) -> Message:
        return self.layers[layer.inputs[index].input_layer_name]

    def weights(self, layer: Message, index: int = 0) -> Array:
        return self.parameters[layer.inputs[index].input_parameter_name]

    def bias(self, layer: Message, count: int) -> Array:
        return self.parameters.get(layer.bias_parameter_name, numpy.zeros(count, "f4"))

    def value(self, layer: Message) -> str:
        if layer.name not in self.values:
            require(layer.type in TRANSLATIONS, layer, "its type")
            require(layer.active_type in ("", *ACTIVATIONS), layer, layer.active_type)
            value = TRANSLATIONS[layer.type](self, layer)
            if layer.active_type:
                value = self.add(ACTIVATIONS[layer.active_type], value)
            self.values[layer.name] = value
        return self.values[layer.name]


def fc(graph: Graph, layer: Message) -> str:
    source = graph.source(layer)
    rows = graph.value(source)
    if source.type == "pool":
        rows = graph.add("Flatten", rows)
    require(not layer.drop_rate or layer.active_type == "relu", layer, "its dropout")
    kept = 1 - layer.drop_rate
    weights = graph.weights(layer).reshape(-1, layer.size).T
    return graph.add("Gemm", rows, weights * kept, graph.bias(layer, layer.size) * kept, transB=1)


def convolution(graph: Graph, layer: Message, scale: Array = 1, shift: Array = 0) -> str:
    conf = layer.inputs[0].conv_conf
    filters = (graph.weights(layer).reshape(layer.num_filters, -1).T * scale).T
    return graph.add(
        "Conv",
        graph.value(graph.source(layer)),
        filters.reshape(layer.num_filters, -1, conf.filter_size_y, conf.filter_size),
        graph.bias(layer, layer.num_filters) * scale + shift,
        kernel_shape=[conf.filter_size_y, conf.filter_size],
        strides=[conf.stride_y, conf.stride],
        pads=[conf.padding_y, conf.padding] * 2,
        group=conf.groups,
    )


def batch_norm(graph: Graph, layer: Message) -> str:
    source = graph.source(layer)
    require(source.type == "exconv" and not source.active_type, layer, "its input")
    gain, mean, variance = (graph.weights(layer, index) for index in range(3))
    scale = gain / numpy.sqrt(variance + layer.epsilon)
    return convolution(graph, source, scale, graph.bias(layer, len(scale)) - mean * scale)


def pooling(graph: Graph, layer: Message) -> str:
    conf, image = layer.inputs[0].pool_conf, graph.value(graph.source(layer))
    require(conf.padding == 0, layer, "its padding")
    if conf.pool_type == "avg-projection":
        require(conf.size_x == conf.img_size, layer, "an average of part of the image")
        return graph.add("GlobalAveragePool", image)
    overhangs = (conf.img_size - conf.size_x) % conf.stride != 0
    window, strides = [conf.size_x] * 2, [conf.stride] * 2
    return graph.add("MaxPool", image, kernel_shape=window, strides=strides, ceil_mode=overhangs)


def residual_sum(graph: Graph, layer: Message) -> str:
    require(len(layer.inputs) == 2, layer, "its number of inputs")
    return graph.add("Add", *(graph.value(graph.source(layer, index)) for index in range(2)))


def last_lstm_state(graph: Graph, layer: Message) -> str:
    """The four layers from the words to the last step."""
    lstm = graph.source(layer)
    require(lstm.type == "lstmemory", layer, "its input")
    projection = graph.source(lstm)
    embedding = graph.source(projection)
    cells = lstm.size
    bias, peepholes = numpy.split(graph.bias(lstm, 7 * cells), [4 * cells])
    require(not peepholes.any(), lstm, "peepholes, which OpenVINO's fused cell lacks")

    def by_gate(columns: Array) -> Array:
        return columns.reshape(-1, 4, cells)[:, ONNX_GATES].reshape(-1, 4 * cells).T[None]

    words = graph.add("Transpose", graph.value(graph.source(embedding)))
    state = graph.add(
        "LSTM",
        graph.add("Gather", graph.weights(embedding).reshape(-1, embedding.size), words),
        by_gate(graph.weights(projection)),
        by_gate(graph.weights(lstm)),
        numpy.concatenate([by_gate(bias), numpy.zeros_like(by_gate(bias))]).reshape(1, -1),
        hidden_size=cells,
    )
    graph.nodes[-1].output.insert(0, "")  # the states of all steps are not wanted
    return graph.add("Squeeze", state, numpy.array([0]))


TRANSLATIONS: dict[str, Callable[[Graph, Message], str]] = {
    "addto": residual_sum,
    "batch_norm": batch_norm,
    "exconv": convolution,
    "fc": fc,
    "pool": pooling,
    "seqlastins": last_lstm_state,
}


def translate(merged: pathlib.Path, shape: tuple[int, ...], ids: bool) -> bytes:
    """The graph's ends are called "input", which has that shape, and "output"."""
    config, parameters = read_merged(merged)
    graph = Graph(config, parameters)
    last = graph.layers[config.output_layer_names[0]]
    graph.value(last)
    graph.nodes[-1].output[0] = "output"
    types = onnx.TensorProto
    inputs = [helper.make_tensor_value_info("input", types.INT32 if ids else types.FLOAT, shape)]
    outputs = [helper.make_tensor_value_info("output", types.FLOAT, (shape[0], last.size))]
    whole = helper.make_graph(graph.nodes, merged.stem, inputs, outputs, graph.constants)
    model = helper.make_model(whole, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    return bytes(model.SerializeToString())
