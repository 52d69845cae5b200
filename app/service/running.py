"""Running a call, from the bytes of its request to those of its reply."""

from typing import TYPE_CHECKING

from ..engine.network import Network
from ..engine.problem import Problem
from ..formats.json.strict import validate
from ..formats.json.text import parse_json, to_json
from .calls import find_call
from .costs import ESTIMATES
from .job import Job
from .refusals import refusal
from .reply import NPZ, Reply, to_npz, y_written_once

if TYPE_CHECKING:  # Only a server speaks .npz, and the other hosts start sooner without it.
    from .npz_request import NpzBody


def run(name: str, body: "bytes | NpzBody", job: Job) -> tuple[Reply, dict[str, Network]]:
    """The reply, and the networks that the host should cache."""
    call = find_call(name)
    try:
        if isinstance(body, bytes):
            request = validate(call.request, parse_json(body, job.limits.max_values))
        else:
            request = body.as_request(call.request, job)
        if job.light and (estimate := ESTIMATES.get(name)):
            job.expect(estimate(request, job))
        content = call.handler(request, job)
    except Problem as problem:
        return refusal(problem), {}
    if job.npz_reply:
        return Reply(to_npz(content), media_type=NPZ), job.to_cache
    return Reply(to_json(y_written_once(content))), job.to_cache
