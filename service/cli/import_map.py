"""The options of `teachd import map`."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

FILE = click.Path(dir_okay=False, path_type=Path)
# Text with nothing but numbers and the marks between them is a polygon, and not a file's name.
POLYGON = re.compile(r"[-+\u2212\d.e,;()\[\]\s]*,[-+\u2212\d.e,;()\[\]\s]*")


class _Length(click.ParamType):
    """Unlike click's FloatRange, it refuses nan."""

    name = "length"

    def __init__(self, least: float) -> None:
        self.least = least

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        number = click.FLOAT.convert(value, param, ctx)
        if not self.least <= number <= 1e6:
            self.fail(f"{value} is not between {self.least:g} and 1,000,000.", param, ctx)
        return number


def _numbers(text: str, form: str, fits: Callable[[int], bool]) -> list[float]:
    try:
        numbers = [float(word) for word in re.findall(r"[^,;()\[\]\s]+", text.replace("\u2212", "-"))]
    except ValueError:
        numbers = []
    if not fits(len(numbers)) or not all(abs(number) < 1e100 for number in numbers):
        raise click.BadParameter(f"{text!r} is not of the form {form}.")
    return numbers


def _named(setting: str, form: str) -> tuple[str, str]:
    name, _, value = setting.partition("=")
    if not name.strip() or not value.strip():
        raise click.BadParameter(f"{setting!r} is not of the form {form}.")
    return name.strip(), value.strip()


def _once(settings: list[tuple[str, Any]]) -> dict[str, Any]:
    names = [name for name, _ in settings]
    if len(set(names)) < len(names):
        raise click.BadParameter(f"{max(names, key=names.count)!r} is given twice.")
    return dict(settings)


def _goals(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, list[float]]:
    goals = []
    for number, setting in enumerate(given, 1):
        name, _, pose = setting.rpartition("=")
        name = name.strip() or ("goal" if len(given) == 1 else f"goal {number}")
        goals.append((name, _numbers(pose, "X,Y in metres, such as 2.5,-1", lambda count: count == 2)))
    return _once(goals)


def _zones(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, list[Any]]:
    zones: dict[str, list[Any]] = {}
    for name, shape in (_named(setting, "NAME=MASK.yaml or NAME='X,Y X,Y X,Y'") for setting in given):
        zones.setdefault(name, []).append(
            _polygon(shape) if POLYGON.fullmatch(shape) else Path(shape).expanduser()
        )
    return zones


def _polygon(text: str) -> list[list[float]]:
    """Two points are opposite corners of a rectangle."""
    numbers = _numbers(
        text, "'X,Y X,Y ...', with two points or more", lambda count: count >= 4 and count % 2 == 0
    )
    if len(numbers) == 4:
        left, bottom, right, top = numbers
        return [[left, bottom], [right, bottom], [right, top], [left, top]]
    return [numbers[first : first + 2] for first in range(0, len(numbers), 2)]


def _weights(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, float]:
    settings = (_named(setting, "NAME=NUMBER") for setting in given)
    return _once([(name, _numbers(text, "-2.5", lambda count: count == 1)[0]) for name, text in settings])


def _filter(ctx: click.Context, param: click.Parameter, given: str) -> list[float]:
    return _numbers(given, "BASE,MULTIPLIER", lambda count: count == 2)


def _length(name: str, words: str, **settings: Any) -> click.Option:
    usual: dict[str, Any] = {"type": _Length(0.001), "metavar": "METRES", "show_default": True}
    return click.Option([name], help=words, **usual | settings)


def _repeated(name: str, metavar: str, words: str, **settings: Any) -> click.Option:
    return click.Option(
        [f"--{name}", f"{name}s"],
        multiple=True,
        metavar=metavar,
        help=f"{words} May be repeated.",
        **settings,
    )


PARAMETERS = [
    click.Argument(["map"], type=FILE, metavar="MAP.yaml"),
    _length("--cell", "The side of a cell.", default=0.25),
    _repeated("goal", "[NAME=]X,Y", "A place that the robot drives to, in the map's frame.", callback=_goals),
    _repeated(
        "zone",
        "NAME=MASK.yaml|'X,Y X,Y ...'",
        "A mask, a polygon, or two corners of a rectangle.",
        callback=_zones,
    ),
    _repeated(
        "weight",
        "NAME=NUMBER",
        "The reward for a metre in a zone, on top of distance=-1. Costs are negative.",
        callback=_weights,
    ),
    _repeated("keepout", "MASK.yaml", "A Nav2 keepout mask.", type=FILE),
    click.Option(
        ["--speed"], type=FILE, metavar="MASK.yaml", help="A Nav2 speed mask. Each limit becomes a zone."
    ),
    click.Option(
        ["--speed-filter"],
        default="100,-1",
        show_default=True,
        metavar="BASE,MULTIPLIER",
        callback=_filter,
        help="The settings of the speed mask's filter.",
    ),
    _length(
        "--top-speed", "The robot's own, if the filter's limits are in m/s and not in percent.", metavar="M/S"
    ),
    _length("--radius", "Keep the robot's middle this far from walls.", type=_Length(0), default=0.0),
    _length("--margin", "Add the zone 'near wall', this wide."),
    _length("--longest-route", "Show and ask no longer route. Default: 15, or more if that meets no zone."),
    click.Option(["--diagonal/--no-diagonal"], default=True, help="Eight moves, or four. Default: eight."),
    click.Option(
        ["--spots"], is_flag=True, help="Add a goal beside each zone that no --goal is near enough to teach."
    ),
]


def imported(
    speed_filter: list[float], top_speed: float | None, **options: Any
) -> tuple[dict[str, Any], list[str]]:
    """The domain, and notes for the user."""
    # Imported here, so that `teachd import --help` does not wait for SciPy.
    from teachd.importers.ros_maps.building import Building, domain_of
    from teachd.importers.ros_maps.zones import SpeedFilter

    base, multiplier = speed_filter
    return domain_of(Building(speed_filter=SpeedFilter(base, multiplier, top_speed), **options))
