"""A forward call whose numbers come as an .npz file, and whose text comes beside it."""

import re
from dataclasses import dataclass
from functools import partial
from zipfile import ZipInfo

from pydantic import BaseModel

from ..engine.problem import Problem
from ..formats.json.network import by_course_name
from ..formats.json.strict import validate
from ..formats.models.answers import parse_activations
from ..formats.npz import read_npz
from . import costs
from .job import Job

LAYER_KEY = re.compile(r"([Wb])([1-9][0-9]{0,3})")


@dataclass(frozen=True, slots=True)
class NpzBody:
    data: bytes
    text: list[tuple[str, str]]
    max_bytes: int
    """What it may unpack to."""

    def as_request(self, model: type[BaseModel], job: Job) -> BaseModel:
        fields = read_npz(self.data, job.limits.max_values, partial(self.admit, job))
        for key, value in self.text:
            if key in fields:
                raise Problem("given_twice", key[:60])
            fields[key] = value
        if "network" not in model.model_fields:
            return validate(model, fields)
        gather_network(fields)
        try:
            return validate(model, fields)
        except Problem as problem:
            raise by_course_name(problem) from None

    def admit(self, job: Job, members: list[ZipInfo]) -> None:
        if sum(member.file_size for member in members) > self.max_bytes:
            raise Problem("unpacks_too_large", limit=self.max_bytes)
        job.expect(costs.of_unpacking(members))


def gather_network(fields: dict[str, object]) -> None:
    """An .npz has no nesting, so a network is `sha256`, or W1, b1, W2, … with `activations`."""
    numbers = {int(match[2]) for key in fields if (match := LAYER_KEY.fullmatch(key))}
    if ("network" in fields) + ("sha256" in fields) + bool(numbers) > 1:
        raise Problem("given_twice", "network")
    if "sha256" in fields:
        fields["network"] = {"sha256": fields.pop("sha256")}
    elif numbers:
        count, text = max(numbers), fields.pop("activations", "")
        arrays = [[take(fields, f"{part}{k}") for part in "Wb"] for k in range(1, count + 1)]
        activations = parse_activations(text if isinstance(text, str) else "")
        if len(activations) != count:
            raise Problem("npz_activations", "activations", count=count)
        layers = [
            {"weights": weights, "bias": bias, "activation": name, "alpha": alpha}
            for (weights, bias), (name, alpha) in zip(arrays, activations, strict=True)
        ]
        fields["network"] = {"layers": layers}


def take(fields: dict[str, object], key: str) -> object:
    if key not in fields:
        raise Problem("missing", key)
    return fields.pop(key)
