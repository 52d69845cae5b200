"""Requests a second, with the contestants taking turns so that all meet the same noise."""

from collections.abc import Callable, Mapping
from statistics import median
from typing import NamedTuple

from benchmarks.processes import CLIENT_CORE, cpu_seconds, pinned
from tests.server import Server

ROUNDS = 5
Load = Callable[[float], tuple[int, float]]
"""Keeps asking for about so many seconds. Gives the answers, and the seconds that they took."""


class Speed(NamedTuple):
    per_second: float
    cpu_ms: float
    """For one request. Where the two figures disagree, the machine was busy with other work."""

    def __str__(self) -> str:
        speed, cpu = (f"{value:,.0f}" if value >= 100 else f"{value:.3g}" for value in self)
        return f"{speed}/s ({cpu} ms of CPU)"


def race(contestants: Mapping[str, tuple[Server, Load]], seconds: float = 1.0) -> dict[str, Speed]:
    """The median of a few rounds for each, after one that warms it up."""
    rounds: dict[str, list[Speed]] = {name: [] for name in contestants}
    with pinned(CLIENT_CORE):
        for _, load in contestants.values():
            load(seconds / 5)
        for _ in range(ROUNDS):
            for name, (server, load) in contestants.items():
                before = cpu_seconds(server)
                count, elapsed = load(seconds)
                cpu_ms = 1000 * (cpu_seconds(server) - before) / count
                rounds[name].append(Speed(count / elapsed, cpu_ms))
    return {name: Speed(*map(median, zip(*each, strict=True))) for name, each in rounds.items()}
