"""Strict fields. Marshmallow's own take "3" for 3 and true for 1, and are slow on long lists."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from marshmallow import ValidationError, fields, validate

from teachd import limits

NOT_A_NUMBER = f"Must be a finite number, at most {limits.LARGEST_NUMBER:g} in size."
TEXT_CAUSES = {
    r" *[-+]?\d*\.?\d+([eE][-+]?\d+)? *": " is in quotes. Take them away",
    "[\u2212\u2010-\u2014].*": " starts with a typographic dash. Type - for the minus sign",
    r"[-+]?\d+,\d+": " has a comma. Write a decimal point, and nothing between thousands",
    ".*[\u00a0\u200b\u202f].*": " has a special space in it",
    r"- +\d.*": " has a space after its sign",
    r"[-+]?[\d.]+(;? +[-+]?[\d.]+)+": " has several numbers. Put commas between them",
}


def doc(description: str) -> dict[str, Any]:
    return {"description": description}


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= limits.LARGEST_NUMBER


def _why_text(value: Any) -> str:
    """A sentence on what keeps some text from being a number. For any other value it is empty."""
    if not isinstance(value, str):
        return ""
    cause = next((cause for pattern, cause in TEXT_CAUSES.items() if re.fullmatch(pattern, value[:40])), "")
    return f" This is text: {value[:40]!r}{cause}."


class Number(fields.Float):
    # A Python caller's NaN and infinity arrive as null.
    default_error_messages = {"null": NOT_A_NUMBER}  # noqa: RUF012

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> float:
        if not is_number(value):
            raise ValidationError(NOT_A_NUMBER + _why_text(value))
        return float(value)


class Whole(fields.Integer):
    def __init__(self, least: int, most: int, **kwargs: Any) -> None:
        super().__init__(validate=validate.Range(least, most), **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if not is_number(value) or value != int(value):
            raise ValidationError("Must be a whole number." + _why_text(value))
        return int(value)


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("Must be true or false." + _why_text(value))
        return value


class Name(fields.String):
    default_error_messages = {"null": "Must be a string, not null. In YAML, put ~ in quotes."}  # noqa: RUF012

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError("Must be a string. Put it in quotes.")
        return value


class Symbol(Name):
    """What stands for a tile on a map."""

    def __init__(self, **kwargs: Any) -> None:
        error = "A symbol is one character, and {input!r} has more or fewer."
        super().__init__(validate=validate.Length(equal=1, error=error), **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        symbol = super()._deserialize(value)
        if symbol.isspace():
            raise ValidationError(
                "A space cannot be a symbol, since spaces only lay a map out. `.` is floor."
            )
        return symbol


class Choice(Name):
    """One of a few words, in any letter case."""

    def __init__(self, choices: Sequence[str], **kwargs: Any) -> None:
        super().__init__(validate=validate.OneOf(choices), **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> str:
        return super()._deserialize(value).strip().lower()


class Many(fields.List):
    """A list that is refused by its length before its items are read."""

    holds = ""

    def __init__(self, item: fields.Field, most: int, least: int = 0, **kwargs: Any) -> None:
        self.length = validate.Length(least, most, error="Must have {min} to {max} items.")
        super().__init__(item, validate=self.length, **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise ValidationError(f"Must be a list{self.holds}.")
        self.length(value)
        return self._quickly(value) or super()._deserialize(value, *args, **kwargs)

    def _quickly(self, value: list[Any]) -> list[Any] | None:
        """The loaded list when all is plainly well; otherwise each item gets its own message."""
        return None


class Vector(Many):
    """One number for each feature."""

    holds = " of numbers, such as [0, -1]"

    def __init__(self, most: int = limits.FEATURES, least: int = 1, **kwargs: Any) -> None:
        super().__init__(Number(), most, least, **kwargs)

    def _quickly(self, value: list[Any]) -> list[Any] | None:
        return list(map(float, value)) if all(map(is_number, value)) else None


class Names(Many):
    def __init__(self, most: int, least: int = 0, **kwargs: Any) -> None:
        super().__init__(Name(), most, least, **kwargs)

    def _quickly(self, value: list[Any]) -> list[Any] | None:
        return value if all(type(name) is str for name in value) else None


class Constraints(Many):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Vector(), limits.CONSTRAINTS, **kwargs)

    def _quickly(self, value: list[Any]) -> None:
        if value and all(map(is_number, value)):
            raise ValidationError(
                f"Must be a list of constraints, even of one: [{value[: limits.FEATURES]}]."
            )


class Cell(Many):
    """[x, y], both from 0 at the top left, so that the cell is map[y][x]."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(Whole(0, limits.MAP_SIDE - 1), 2, 2, **kwargs)


class MapRows(Names):
    """Rows of symbols from top to bottom, as a list or as one block of text. Spaces only lay it out."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(limits.MAP_SIDE, 1, **kwargs)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        lines = super()._deserialize(value.splitlines() if isinstance(value, str) else value, *args, **kwargs)
        rows = [row for line in lines if (row := "".join(line.split()))]
        for y, row in enumerate(rows):
            if len(row) != len(rows[0]):
                raise ValidationError(f"Row {y} has {len(row)} cells and row 0 has {len(rows[0])}.")
        if not rows or len(rows[0]) > limits.MAP_SIDE:
            raise ValidationError(f"A map has 1 to {limits.MAP_SIDE} rows and columns.")
        return rows


def fault(path: Iterable[str | int], message: str) -> ValidationError:
    """An error at a path below the schema that raises it."""
    messages: Any = [message]
    for step in reversed(list(path)):
        messages = {step: messages}
    return ValidationError(messages)


def check_length(vector: Sequence[float], features: Sequence[str], *path: str | int) -> None:
    if len(vector) != len(features):
        names = ", ".join(features)
        raise fault(path, f"Has {len(vector)} numbers for {len(features)} features ({names}).")
