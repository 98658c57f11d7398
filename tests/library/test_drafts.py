import copy
import json
import random

import pytest

import teachd
from teachd import presets
from teachd.documents import parse_document
from teachd.problems import Problem

POND = """\
# Ein Teich für Enten 🦆
features:
- pond   # wet
- step
weights: [-4, -1]  # a guess
grid:
  legend:
    G: {goal: true}
    "~":
      enter: {pond: 1}

  # Seen from the house.
  map: |
    . ~ G
    . . .

  items:
  step: {step: 1}
# The end.
"""


def read(**request):
    return teachd.run("domains/read", request)


def changed(text, change):
    domain = read(text=text)["domain"]
    change(domain)
    result = read(text=text, change_to=domain)
    assert parse_document(result["text"].encode()) in (domain, {"domain": domain, "pace": 0})
    return result["text"]


def test_a_change_touches_nothing_else():
    def repaint(domain):
        domain["grid"]["map"] = ". ~ G\n. ~ .\n"
        domain["weights"][0] = -2.5

    assert changed(POND, repaint) == POND.replace(". . .", ". ~ .").replace("-4", "-2.5")


def test_additions_take_the_layout_of_their_neighbours():
    def add(domain):
        domain["features"].append("tall grass")
        domain["weights"].append(-2)
        domain["grid"]["legend"]["~"]["name"] = "true"
        domain["grid"]["legend"]["t"] = {"enter": {"tall grass": 1}}
        domain["grid"]["items"] = {"duck": {"at": [0, 1]}}

    assert changed(POND, add) == (
        POND.replace("- step\n", "- step\n- tall grass\n")
        .replace("-1]", "-1, -2]")
        .replace("{pond: 1}\n", '{pond: 1}\n      name: "true"\n    t: {enter: {tall grass: 1}}\n')
        .replace("items:", "items: {duck: {at: [0, 1]}}")
    )


def mutate(value, rng):
    """Change, add or drop one member, at any depth."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key = rng.choice(keys) if keys else None
    novelty = rng.choice([1e-7, -3, "#.: é", "null", "word", [], {"a b": [1, None]}, True])
    if key is not None and isinstance(value[key], dict | list) and rng.random() < 0.7:
        mutate(value[key], rng)
    elif key is not None and (roll := rng.random()) < 0.7:
        value.pop(key) if roll < 0.2 else value.__setitem__(key, copy.deepcopy(novelty))
    elif isinstance(value, dict):
        value[rng.choice(["new", "~", "7"])] = novelty
    else:
        value.append(novelty)


@pytest.mark.parametrize("form", ["yaml", "json", "tabs", "request"])
def test_any_change_can_be_written(form):
    rng = random.Random(0)
    for name in presets.names():
        spec = presets.load(name)
        text = {
            "yaml": read(preset=name)["text"],
            "json": json.dumps(spec),
            "tabs": "\ufeff" + json.dumps(spec, indent="\t").replace("\n", "\r\n"),
            "request": json.dumps({"domain": spec, "pace": 0}, indent=2),
        }[form]
        for _ in range(6):
            text = changed(text, lambda domain: [mutate(domain["grid"], rng) for _ in range(3)])
        if form != "yaml":
            json.loads(text)


def test_a_part_that_is_shared_is_not_changed_in_both_places():
    text = "weights: &w [-1, -2]\nhypotheses: [{name: a, weights: *w}]\n"
    with pytest.raises(Problem, match="alias"):
        read(text=text, change_to=read(text=text)["domain"] | {"weights": [-5, -2]})


def test_pointers_get_their_lines():
    pointers = [
        "/domain/features/1",
        "/domain/grid/legend/~0/enter",
        "/domain/grid/map",
        "/domain/grid/agent",
    ]
    assert read(text=POND, locate=pointers)["lines"] == [4, 10, 13, 6]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a: 1\nb: [1, 2\nc: 3", "line 3"),
        ('{"a": 1,\n "b": 2,,\n}', "line 2"),
        ("a: 1\nb: 2\na: 3", "line 3"),
        ("", "holds no domain"),
        ("[1]", "holds no domain"),
    ],
)
def test_unreadable_text_is_refused_with_its_line(text, said):
    with pytest.raises(Problem, match=said):
        read(text=text)
