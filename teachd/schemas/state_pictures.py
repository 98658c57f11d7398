"""Small pictures of a table's states, as data: rows of symbols, and a legend that says how each looks."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from teachd import limits
from teachd.schemas.fields import Choice, Many, Name, Names, doc, fault

LOOKS = ["floor", "tile", "wall", "goal", "hazard", "agent", "item", "vehicle"]
SIDES = ["left", "right", "up", "down"]
SEE_THROUGH = " ."
LONGEST_SIDE = 64


class SymbolSchema(Schema):
    name = Name(metadata=doc("What the picture's key calls it. Without a name it is not in the key."))
    look = Choice(LOOKS, load_default="floor", metadata=doc("An `item` is a disc that bears the symbol."))
    color = Name(validate=validate.Regexp(r"#[0-9a-fA-F]{6}\Z", error="Must be like '#3c9c7e', in quotes."))
    walls = Many(Choice(SIDES), len(SIDES), metadata=doc("The sides of its cell that have a thin wall."))


def legend() -> fields.Dict:
    return fields.Dict(
        keys=Name(validate=validate.Length(equal=1, error="A symbol is one character.")),
        values=fields.Nested(SymbolSchema),
        metadata=doc("How the symbols of `backdrop` and `pictures` look. A space or `.` is empty."),
    )


class Rows(Names):
    """Rows of symbols from top to bottom. A space is a cell, and short rows are filled with spaces."""

    def __init__(self, side: int = LONGEST_SIDE, **kwargs: Any) -> None:
        super().__init__(side, 1, **kwargs)
        self.side = side

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        rows = super()._deserialize(value.splitlines() if isinstance(value, str) else value, *args, **kwargs)
        if not 0 < (width := max(map(len, rows))) <= self.side:
            raise ValidationError(f"A picture has 1 to {self.side} rows and columns.")
        return [row.ljust(width) for row in rows]


def backdrop() -> Rows:
    said = "What never moves, as rows of symbols. `coordinates` are then its cells, as [column, -row]."
    return Rows(limits.MAP_SIDE, metadata=doc(said))


class Pictures(fields.Dict):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(keys=Name(), values=Rows(), **kwargs)


def with_complete_legend(tabular: dict[str, Any]) -> dict[str, Any]:
    """The table, once its pictures are checked. `#` is a wall unless the legend says otherwise."""
    if not any(instance.keys() & {"backdrop", "pictures"} for instance in tabular["instances"]):
        return tabular
    symbols = {"#": {"look": "wall"}} | tabular.get("legend", {})
    for number, instance in enumerate(tabular["instances"]):
        drawn = {("pictures", state): rows for state, rows in instance.get("pictures", {}).items()}
        for place, rows in ({("backdrop",): instance.get("backdrop", [])} | drawn).items():
            if unknown := set("".join(rows)).difference(symbols, SEE_THROUGH):
                raise fault(["instances", number, *place], f"The legend lacks {min(unknown)!r}.")
        if "backdrop" in instance:
            _check_fit(instance, "instances", number)
    return tabular | {"legend": symbols}


def _check_fit(instance: dict[str, Any], *place: str | int) -> None:
    width, height = len(instance["backdrop"][0]), len(instance["backdrop"])
    for state, rows in instance.get("pictures", {}).items():
        if len(rows[0]) > width or len(rows) > height:
            raise fault([*place, "pictures", state], f"Is larger than the {width} x {height} backdrop.")
    for state, (x, y) in instance.get("coordinates", {}).items():
        if x % 1 or y % 1 or not (0 <= x < width and abs(y) < height):
            message = f"Is no cell of the {width} x {height} backdrop. Cells are [column, -row] from 0."
            raise fault([*place, "coordinates", state], message)
