"""A belief, with the true weights and its overlap with a test (Lee et al., Fig. 2)."""

import numpy as np

from teachd.belief.belief import Belief
from teachd.belief.constraints import unit
from teachd.belief.exact_belief import ExactBelief
from teachd.belief.revision import belief_of
from teachd.pictures import sphere, textures
from teachd.pictures.regions import BELIEF_LOOK, OVERLAP_LOOK, TEST_LOOK, Region, star
from teachd.pictures.sheet import Key, Page, Panel, sheet, square, titled_alike
from teachd.pictures.trade_offs import signs_of, trade_offs
from teachd.words.constraints import sentence
from teachd.words.english import share
from teachd.words.vocabulary import Vocabulary

LISTED_SENTENCES = 12


def belief_picture(
    belief: Belief,
    words: Vocabulary,
    weights: np.ndarray | None,
    test: np.ndarray | None,
    page: Page,
    seed: int,
) -> str:
    """`test` holds the constraints behind the robot's route in a test."""
    held, asked = [Region("belief", belief, BELIEF_LOOK)], []
    notes, features = _sentences(belief, words, weights), words.spec["features"]
    if test is not None:
        if cone := belief_of(test, seed):
            asked.append(Region("test", cone, TEST_LOOK))
        if overlap := belief_of(np.vstack([belief.rows, test]), seed):
            held.append(Region("both", overlap, OVERLAP_LOOK))
        part = min(overlap.fraction / belief.fraction, 1) if overlap else 0
        notes.append(f"{_about(belief)}{share(part)} of the belief takes the robot's route in the test.")
    direction = None if weights is None else unit(weights)
    size = f"{_about(belief)}{share(belief.fraction)} of all weights"
    views = _views(belief, asked, held, features, direction, size)
    page = page.holding(len(views), max(panel.width for panel in views.values()))
    panels = titled_alike(list(views.values()), [(title, "") for title in views], page)
    drawn = held + asked if isinstance(belief, ExactBelief) else held
    keys = [Key(square(region.look["fill"], region.look["stroke"]), region.name) for region in drawn]
    keys += [Key(star(0, 0), "true weights")] * (weights is not None)
    said = f"The belief: {size}. {' '.join(notes)}"
    return sheet(panels, page, keys, notes, said, [textures.BELIEF, textures.TEST])


def _about(belief: Belief) -> str:
    return "About " if belief.error else ""


def _sentences(belief: Belief, words: Vocabulary, weights: np.ndarray | None) -> list[str]:
    centre, rest = belief.centre(), len(belief.rows) - LISTED_SENTENCES
    listed = enumerate(belief.rows[:LISTED_SENTENCES], 1)
    numbered = [f"({number}) {sentence(words, row, centre, weights)}." for number, row in listed]
    return numbered + [f"And {rest:,} more."] * (rest > 0)


def _views(
    belief: Belief,
    asked: list[Region],
    held: list[Region],
    features: list[str],
    weights: np.ndarray | None,
    size: str,
) -> dict[str, Panel]:
    """Each panel under its heading."""
    if not isinstance(belief, ExactBelief):
        return {size: trade_offs(held, features, weights)}
    if len(features) == 2:
        wedge = sphere.circle(asked + held, features, weights)
        return {size: wedge, "The trade-off": trade_offs(held, features, weights)}
    whole = {size: sphere.globe(belief, asked + held, features, weights)}
    if sphere.is_sliver(belief):
        return whole | {"Close up, stretched to fit": sphere.close_up(belief, asked + held, weights)}
    if belief.fraction < sphere.SMALL and any(signs_of(belief)):
        return whole | {"The trade-offs": trade_offs(held, features, weights)}
    return whole
