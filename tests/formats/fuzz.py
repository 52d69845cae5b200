"""Damage the samples at random and read them: python -m tests.formats.fuzz SEED ROUNDS.

Each result must be a refusal that can be sent, or a network that the API would accept. This runs
as a process of its own, under the server's memory cap, since a damaged file can ask for anything.
"""

import faulthandler
import json
import sys
from collections import Counter
from random import Random

import orjson

from app.engine.problem import Problem
from app.formats.json.saved import from_network
from app.formats.json.text import from_json, to_json
from app.formats.models.json_file import read_saved
from app.formats.models.onnx.steps import STEPS
from app.formats.models.onnx.values import messages
from app.hosts.server.upload.child import set_limit
from app.service.refusals import refusal
from tests.formats.samples import CASES, activations_for, files_of, parts_of, read, zipped

ODD_BYTES = [b"\0", b"\xff", b"\x7f", b"\xff\xff\xff\x7f", b"\xff" * 8, b"\xed\xa0\x80", b"-1"]
ODD_VALUES = [None, -1, 0, 10**30, 1e999, "", "\ud800", [], {}, [0, -1], True, "Dense", "softmax"]


def damage_bytes(data, random):
    data = bytearray(data)
    for _ in range(random.choice([1, 1, 2, 5])):
        at = random.randrange(len(data) or 1)
        piece = random.choice([random.choice(ODD_BYTES), random.randbytes(1)])
        match random.randrange(8):
            case 0:
                del data[at : at + random.choice([1, 9, len(data)])]
            case 1:
                data[at:at] = data[random.randrange(len(data) or 1) :][:20]
            case _:
                data[at : at + len(piece)] = piece
    return bytes(data)


def damage_json(data, random):
    def places(value):
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(len(value)):
                yield value, key
                yield from places(value[key])

    content = json.loads(data)
    holder, key = random.choice(list(places(content)))
    holder[key] = random.choice(ODD_VALUES)
    return json.dumps(content).encode()


def damage_graph(data, random):
    model = messages().ModelProto.FromString(data)
    nodes = model.graph.node
    node, other = random.choice(nodes), random.choice(nodes)
    match random.randrange(4):
        case 0:
            node.op_type = random.choice([other.op_type, *sorted(STEPS)])
        case 1:
            node.input[:] = random.sample([*node.input, *other.output], len(node.input))
        case 2:
            nodes.remove(node)
        case _:
            for attribute in node.attribute:
                attribute.i = attribute.f = random.choice([-7, 0, 1, 2, 2**40])
    return model.SerializeToString()


def damage(file, random):
    """Most damage goes inside the wrapping, where a checksum or a parser would not stop it."""
    inside = random.random() < 0.8
    if file.data.startswith(b"PK") and inside:
        parts = parts_of(file.data)
        vital = [name for name in parts if name.endswith(("data.pkl", "config.json"))]
        name = random.choice(vital * 20 + list(parts))
        parts[name] = (damage_json if name == "config.json" else damage_bytes)(parts[name], random)
        return zipped(parts)
    if file.name.endswith(".onnx") and inside:
        return damage_graph(file.data, random)
    return damage_bytes(file.data, random)


def outcome(files, activations):
    try:
        network, notes = read(files, activations=activations)
    except Problem as problem:
        assert 400 <= refusal(problem).status < 500
        return problem.kind
    except MemoryError:
        return "memory"
    orjson.dumps(notes)
    assert read_saved(from_json(to_json(from_network(network)))).sizes == network.sizes
    return "read"


def main(seed, rounds):
    set_limit("RLIMIT_AS", 2**30)
    outcomes = Counter()
    for case in CASES:
        model, *others = files_of(case)
        for number in range(rounds):
            label = f"{seed} {case['file']} {number}"
            print(label, file=sys.stderr)
            # Some damage sends the HDF5 library into an endless loop. The server has its clock.
            faulthandler.dump_traceback_later(30, exit=True)
            damaged = model._replace(data=damage(model, Random(label)))
            outcomes[outcome([damaged, *others], activations_for(case))] += 1
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
