"""A domain's spec: built, loaded, imported, changed and saved."""

import copy
import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from teachd import presets
from teachd.documents import document_text, read_document
from teachd.importers import nav2, simulator
from teachd.importers.edge_features import EdgeFeatures
from teachd.importers.route_graph import read_graph
from teachd.importers.state_names import name_of
from teachd.objects.record import Json, Vector
from teachd.problems import Problem, pointer_to
from teachd.schemas.fitting import UnweightedRequestSchema
from teachd.serializer import PlainJson, plain
from teachd.validation import load_request

if TYPE_CHECKING:
    from teachd.client import Client

Amounts = Mapping[str, float] | Sequence[float]
"""One number for each feature, in order or by name. A feature that is not named has 0."""


class DomainSpec:
    """`spec` and `fields` together are the API's `domain`. With a `client`, its service computes."""

    def __init__(
        self, spec: Mapping[str, Any] | None = None, /, *, client: "Client | None" = None, **fields: Any
    ) -> None:
        if not isinstance(spec, Mapping | None):
            raise Problem.at(
                "/domain", f"Give a domain's fields. For a preset or a file, use Domain.load({spec!r})."
            )
        given = plain({**(spec or {}), **fields}, "/domain")
        self.client = client
        self.states: Mapping[str, Any] = {}
        """From a simulator: the user's own states, by name."""
        self.actions: Mapping[str, Any] = {}
        """From a simulator: the user's own actions, by name."""
        self._spec = PlainJson(_with_vectors(_written_out(given)))
        self._complete_spec = load_request(UnweightedRequestSchema, {"domain": self._spec})["domain"]

    @classmethod
    def load(cls, source: str | Path, *, client: "Client | None" = None) -> Self:
        """A preset, by its name, or a JSON or YAML file."""
        if source in presets.names():
            return cls(preset=source, client=client)
        if not Path(source).exists():
            raise presets.neither_file_nor_preset(source)
        document = read_document(source)
        if not isinstance(document, dict):
            raise Problem(400, f"{source} must hold an object with named fields.")
        return cls(document.get("domain", document), client=client)

    @classmethod
    def from_simulator(
        cls,
        starts: Iterable[Any],
        actions: Callable[[Any], Iterable[Any]],
        step: Callable[[Any, Any], Any],
        *,
        weights: Mapping[str, float],
        name: Callable[[Any], str] = name_of,
        picture: Callable[[Any], Sequence[str] | str] | None = None,
        legend: Mapping[str, Any] | None = None,
        start_anywhere: bool = False,
        max_states: int = simulator.DEFAULT_MAX_STATES,
        **fields: Any,
    ) -> Self:
        """Explore every state that can be reached from `starts`. States and actions are any hashable values.

        `actions(state)` lists what can be done, and nothing once the episode is over. `step(state, action)`
        gives `(next_state, {feature: amount})` or, with chance, a list of `(probability, next_state, {...})`.
        `name(state)` is what people read, and `picture(state)` gives rows of the `legend`'s symbols.
        """
        if not isinstance(weights, Mapping):
            raise Problem.at("/weights", "Give each feature's name with its weight, as in {'step': -1}.")
        table = simulator.Simulator(actions, step).table(starts, list(weights), name, max_states)
        instance = {"name": "simulator"} | table.instance
        if start_anywhere:
            del instance["starts"]
        if picture:
            instance["pictures"] = {text: picture(state) for text, state in table.states.items()}
        tabular = ({"legend": legend} if legend else {}) | {"instances": [instance]}
        domain = cls(**fields, weights=weights, tabular=tabular)
        domain.states, domain.actions = table.states, table.actions
        return domain

    @classmethod
    def from_gymnasium(
        cls, name: str, *, discount: float = 1.0, start_anywhere: bool = False, **arguments: Any
    ) -> Self:
        """A toy-text environment. `arguments` go to `gymnasium.make`."""
        from teachd.importers import toy_text  # Gymnasium is an extra

        return cls(toy_text.domain_of(name, arguments, discount, start_anywhere))

    @classmethod
    def from_nav2(
        cls,
        path: str | Path,
        goals: Sequence[int] = (),
        features: Sequence[str] = (),
        weights: Mapping[str, float] | None = None,
        **speeds: Any,
    ) -> Self:
        """A route graph, as `teachd import nav2` reads it. `speeds`: `speed_limit_unit`, `top_speed`."""
        graph = read_graph(read_document(path))
        counted = EdgeFeatures(graph.edges, **speeds)
        spec, notes = nav2.domain_of(graph, goals, counted, features, plain(weights or {}, "/weights"))
        for note in notes:
            warnings.warn(note, stacklevel=2)
        return cls(spec)

    @property
    def features(self) -> list[str]:
        return list(self._spec["features"])

    @property
    def weights(self) -> dict[str, float]:
        """The robot's reward for one of each feature. It is empty while they are still to be fitted."""
        return dict(zip(self.features, self._spec.get("weights", []), strict=False))

    def vector(self, amounts: Amounts) -> Vector:
        """Amounts by name as a list, in the order of the features."""
        return _vector(amounts, self.features, "/constraint")

    def replace(self, **fields: Any) -> Self:
        """A copy with other fields, or another `client`. `weights` by name change only those named."""
        client = fields.pop("client", self.client)
        spec = _changed(self._spec, fields)
        changed = type(self)(
            {name: value for name, value in spec.items() if value is not None}, client=client
        )
        changed.states, changed.actions = self.states, self.actions
        return changed

    def as_dict(self) -> Json:
        return copy.deepcopy(dict(self._spec))

    def save(self, path: str | Path) -> None:
        """Write the domain as JSON if the file is named *.json, and otherwise as YAML."""
        text = document_text(dict(self._spec), as_json=Path(path).suffix.lower() == ".json")
        Path(path).write_text(text, encoding="utf-8", newline="")

    @cached_property
    def _state_names(self) -> dict[Any, str]:
        return {state: name for name, state in self.states.items()}

    def _state_name(self, state: Any) -> str:
        """A state is given by its name, or as the simulator has it."""
        if isinstance(state, str) and state in self.states:
            return state
        return (self._state_names.get(state) if isinstance(state, Hashable) else None) or name_of(state)

    def _action_name(self, action: Any) -> str:
        """An action is given by its name, as the simulator has it, or in the words of `action_names`."""
        words, name = self._spec.get("tabular", {}).get("action_names", {}), name_of(action)
        return name if name in words else next((key for key in words if words[key] == name), name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, DomainSpec) and self._spec == other._spec

    def __hash__(self) -> int:
        return hash((*self.features, *self.weights.values()))

    def __repr__(self) -> str:
        return f"Domain(weights={self.weights})" if self.weights else f"Domain(features={self.features})"


def _written_out(spec: Json) -> Json:
    """A preset as its full spec, so that any of its fields can be read and replaced."""
    if spec.get("preset") not in presets.names():
        return spec
    return _changed(presets.load(spec["preset"]), {name: spec[name] for name in spec if name != "preset"})


def _changed(spec: Json, fields: Json) -> Json:
    """The spec with these fields. Weights by name leave the other features' weights as they are."""
    if isinstance(fields.get("weights"), Mapping):
        features = fields.get("features") or spec["features"]
        before = zip(spec["features"], spec.get("weights", []), strict=False)
        kept = {name: weight for name, weight in before if name in features}
        fields = fields | {"weights": kept | dict(fields["weights"])}
    return spec | fields


def _with_vectors(spec: Json) -> Json:
    """Weights and constraints may be given by name, and then the weights name the features."""
    if isinstance(spec.get("weights"), dict):
        features = spec.get("features", list(spec["weights"]))
        spec = (
            {"features": features} | spec | {"weights": _vector(spec["weights"], features, "/domain/weights")}
        )
    if isinstance(spec.get("expectations"), dict) and "features" in spec:
        spec = spec | {
            "expectations": _vector(spec["expectations"], spec["features"], "/domain/expectations")
        }
    if isinstance(spec.get("prior"), list) and "features" in spec:
        spec = spec | {"prior": [_vector(one, spec["features"], "/domain/prior") for one in spec["prior"]]}
    return spec


def _vector(amounts: Any, features: list[str], pointer: str) -> Any:
    if not isinstance(amounts, Mapping):
        return amounts
    for name in amounts.keys() - set(features):
        raise Problem.at(pointer_to(pointer, name), f"Not one of the features ({', '.join(features)}).")
    return [amounts.get(name, 0) for name in features]
