"""Refusals: one JSON shape for every kind of bad request."""

from pydantic import BaseModel

from ..engine.problem import Problem, field_name
from ..formats.json.text import to_json
from .reply import Reply

STATUS = {
    "uploads_off": 403,
    "uploads_unconfined": 403,
    "upload_origin": 403,
    "not_found": 404,
    "no_such_network": 404,
    "method_not_allowed": 405,
    "upload_timeout": 408,
    "unknown_network": 409,
    "body_too_large": 413,
    "unpacks_too_large": 413,
    "too_many_values": 413,
    "import_unpacks_too_large": 413,
    "busy": 503,
    "unavailable": 503,
}
"""Every host gives these numbers, which are HTTP's. Every other kind is 422."""


class Fault(BaseModel):
    loc: list[str | int]
    msg: str
    type: str
    ctx: dict[str, str | float]


class Refusal(BaseModel):
    """`msg` is English. `type` and `ctx` are stable, for programs and translations."""

    detail: list[Fault]


def refusal(problem: Problem, *, status: int | None = None, source: str = "body") -> Reply:
    fault = {
        "loc": [source, *problem.at],
        "msg": str(problem),
        "type": problem.kind,
        "ctx": {"field": field_name(problem.at), **problem.facts},
    }
    return Reply(to_json({"detail": [fault]}), status or STATUS.get(problem.kind, 422))
