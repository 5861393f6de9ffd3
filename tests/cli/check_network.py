"""Evaluates the positions of p.npz with n.safetensors, by NumPy alone, in the working folder.

It writes seat 0's log-odds to odds.json, and the network in other types to TYPE.safetensors.
"""

import json
import struct

import numpy

with open("n.safetensors", "rb") as file:
    header = json.loads(file.read(struct.unpack("<Q", file.read(8))[0]))
    data = file.read()
metadata = header.pop("__metadata__")
assert {entry["dtype"] for entry in header.values()} == {"F32"}
net = {
    name: numpy.frombuffer(data[slice(*entry["data_offsets"])], "<f4").reshape(entry["shape"])
    for name, entry in header.items()
}
arrays = dict(numpy.load("p.npz"))


def tapered(values, progress):
    return numpy.interp(progress, numpy.linspace(0, 1, len(values)), values)


def strength(index, seat):
    inputs = arrays["input_indexes"][slice(*arrays["input_starts"][2 * index + seat:][:2])]
    hidden = numpy.clip(net["hidden.bias"] + net["hidden.weight"][inputs].sum(axis=0), 0, 1) ** 2
    head = arrays["heads"][index, seat]
    outputs = net["output.weight"][head] @ hidden + net["output.bias"][head]
    linear = arrays["features"][index, seat] @ net["linear.weight"]
    return tapered(outputs, arrays["progress"][index]) + linear[0]


with open("odds.json", "w") as file:
    json.dump({
        position.decode(): float(strength(index, 0) - strength(index, 1))
        for index, position in enumerate(arrays["position"])
    }, file)

CONVERSIONS = {
    "F16": lambda array: array.astype("<f2"),
    "F64": lambda array: array.astype("<f8"),
    "BF16": lambda array: ((array.view("<u4") + 0x8000) >> 16).astype("<u2"),
}
for dtype, convert in CONVERSIONS.items():
    entries, data = {"__metadata__": metadata}, b""
    for name, array in reversed(net.items()):
        start, data = len(data), data + convert(array).tobytes()
        entries[name] = {"dtype": dtype, "shape": array.shape, "data_offsets": [start, len(data)]}
    text = json.dumps(entries).encode()
    with open(f"{dtype}.safetensors", "wb") as file:
        file.write(struct.pack("<Q", len(text)) + text + data)
