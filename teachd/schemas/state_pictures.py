"""Small pictures of a table's states, as data: rows of symbols, and a legend that says how each looks."""

from typing import Any

from marshmallow import Schema, fields, validate

from teachd.schemas.fields import Choice, Flag, Many, MapRows, Name, doc, fault

LOOKS = ["zone", "floor", "wall", "goal", "hole", "road", "robot", "car", "person", "letter"]
SIDES = ["left", "right", "up", "down"]
STANDARD_LEGEND = {".": {"look": "floor"}, "#": {"look": "wall"}}
LAYERS = 8


class SymbolSchema(Schema):
    name = Name(metadata=doc("What the picture's key calls it. Without a name it is not in the key."))
    look = Choice(
        LOOKS, load_default="zone", metadata=doc("`zone` is a patterned tile, `letter` the symbol.")
    )
    colour = Name(validate=validate.Regexp(r"#[0-9a-fA-F]{6}\Z", error="Must be like '#3c9c7e', in quotes."))
    on = Name(metadata=doc("The symbol that is drawn underneath this one."))
    walls = Many(Choice(SIDES), len(SIDES), metadata=doc("The sides of its cell that have a thin wall."))
    agent = Flag(metadata=doc("It stands for the robot, though its `look` is another."))


def legend() -> fields.Dict:
    return fields.Dict(
        keys=Name(validate=validate.Length(equal=1, error="A symbol is one character.")),
        values=fields.Nested(SymbolSchema),
        metadata=doc("How the symbols of `pictures` look. `.` is floor and `#` a wall unless given here."),
    )


class Pictures(fields.Dict):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(keys=Name(), values=MapRows(), **kwargs)


def with_complete_legend(tabular: dict[str, Any]) -> dict[str, Any]:
    if "legend" not in tabular and not any("pictures" in instance for instance in tabular["instances"]):
        return tabular
    symbols = STANDARD_LEGEND | tabular.get("legend", {})
    for symbol in symbols:
        _check_layers(symbols, symbol)
    for number, instance in enumerate(tabular["instances"]):
        for state, rows in instance.get("pictures", {}).items():
            if unknown := set("".join(rows)).difference(symbols):
                raise fault(["instances", number, "pictures", state], f"The legend lacks {min(unknown)!r}.")
    return tabular | {"legend": symbols}


def _check_layers(symbols: dict[str, Any], top: str) -> None:
    symbol = top
    for _ in range(LAYERS):
        if (under := symbols[symbol].get("on")) is None:
            return
        if under not in symbols:
            raise fault(["legend", symbol, "on"], f"The legend lacks {under!r}.")
        symbol = under
    raise fault(["legend", top, "on"], f"The symbols underneath form a loop, or more than {LAYERS} layers.")
