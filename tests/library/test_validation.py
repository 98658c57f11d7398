import pytest

from tests.calls import call, refusal


def grid(**changes):
    plain = {"map": ["mG"], "legend": {"G": {"goal": True}, "m": {"enter": {"mud": 1}}}, "step": {"step": 1}}
    return {"features": ["mud", "step"], "weights": [-3, -1], "grid": plain | changes}


@pytest.mark.parametrize(
    ("domain", "message"),
    [
        (grid(legnd={}), "/domain/grid/legnd: Unknown field. Is it `legend`?"),
        (grid(legend={"m": {"entre": {}}}), "/domain/grid/legend/m/entre: Unknown field. Is it `enter`?"),
        (
            grid(legend={"m": {"value": 1}}),
            "/domain/grid/legend/m/value: Unknown field. There are name, wall",
        ),
        (grid(legend={"mud": {}}), "/domain/grid/legend/mud: "),
        (
            grid(legend={"m": {"enter": {"mud:1": None}}}),
            "/domain/grid/legend/m/enter/mud:1: Lacks its amount",
        ),
        (grid(legend={"m": {}, "G": {}}), "/domain/grid/legend: No tile has `goal: true`"),
        (grid(step=1), "/domain/grid/step: Must give feature names with their amounts, such as {step: 1}"),
        (grid(step={"value": 1}), "/domain/grid/step/value: Not one of the features"),
        (grid(optional=[{"tile": None}]), "/domain/grid/optional/0/tile: Must be a string, not null"),
        (
            grid(optional=[{"tile": "mud"}]),
            "/domain/grid/optional/0/tile: 'mud' is not in `legend`, which has",
        ),
        (grid() | {"prior": [0, -1]}, "/domain/prior: Must be a list of constraints, even of one: [[0, -1]]"),
        (grid() | {"weights": {"mud": -3}}, "/domain/weights: Must be a list of numbers"),
        (grid(MAP=["mG"]), "/domain/grid/MAP: Unknown field. Names are in lower case: write `map`"),
    ],
)
def test_a_pointer_leads_to_the_slip_and_the_message_says_what_would_do(domain, message):
    assert refusal("domains/describe", domain).startswith(message)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("\u22123", "typographic dash"), ("-3", "in quotes"), ("-3,5", "decimal point"), ("-3 -1", "commas")],
)
def test_a_number_that_is_text_says_why(text, cause):
    assert cause in refusal("domains/describe", grid() | {"weights": [text, -1]})


def forks(*names):
    """A table with one move from each of these states."""
    rows = [
        {"state": name, "action": f"way {number}", "next_state": "end", "features": [-1, number]}
        for number, name in enumerate(names)
    ]
    instance = {"name": "one", "terminals": ["end"], "transitions": rows}
    return {"features": ["a", "b"], "weights": [1, -1], "tabular": {"instances": [instance]}}


@pytest.mark.parametrize("times", [1, 2])
@pytest.mark.parametrize(
    "twin",
    [
        "\u201cbay-2 café\u201d",
        "\u2018bay-2 café\u2019",
        "bay\u20132 café",
        "bay-2\u00a0café",
        "bay-2 café\u200b",
        "b\u0430y-2 café",
        "bay-2 cafe\u0301",
    ],
    ids=ascii,
)
def test_a_look_alike_does_not_split_a_state(twin, times):
    assert "reads like" in refusal("domains/describe", forks(*[twin, "bay-2 café"] * times))


def test_the_typeset_name_is_the_one_blamed():
    message = refusal("domains/describe", forks("\u201cbay\u201d", "bay"))
    assert message.startswith(
        "/domain/tabular/instances/0/transitions/0/state: '\u201cbay\u201d' stands only"
    )


def test_names_that_a_reader_tells_apart_are_kept_apart():
    names = ["s", "s'", "s''", "\u03b1", "a", "Bay", "bay", "Bay", "bay"]
    assert call("domains/describe", forks(*names))["states"] == len(set(names)) + 1
