import pytest

from tests.calls import refusal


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
        (grid(legend={"mud": {}}), "/domain/grid/legend/mud: Length must be 1"),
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
    ],
)
def test_a_pointer_leads_to_the_slip_and_the_message_says_what_would_do(domain, message):
    assert refusal("domains/describe", domain).startswith(message)
