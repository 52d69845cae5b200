"""A lesson as the text of a TOML file."""

from typing import Any

import tomlkit
from tomlkit.items import Item, Trivia

from ..formats.json.arrays import only_numbers
from ..formats.json.text import to_json
from .call import Content


class Row(Item):
    """A list of numbers, which JSON spells as TOML does. tomlkit would make an object of each."""

    def __init__(self, numbers: list[float]) -> None:
        super().__init__(Trivia())
        self.numbers = numbers

    def as_string(self) -> str:
        return to_json(self.numbers).decode().replace(",", ", ")


def with_rows(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: with_rows(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return Row(value) if only_numbers(value) else [with_rows(entry) for entry in value]
    return value


def as_toml(lesson: Content) -> str:
    return tomlkit.dumps(with_rows(lesson))
