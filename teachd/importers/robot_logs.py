"""Files of what a robot did, as the `routes` and `policy` of a request."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from teachd.documents import read_document
from teachd.importers import log_tables
from teachd.mdp.kind import DomainKind
from teachd.problems import Problem

Json = dict[str, Any]

DOCUMENTS = (".json", ".yaml", ".yml")
FORMS = "a list of routes, an object with `routes` or `policy`, or a table from state to action or to values"


@dataclass
class Logs:
    """`scenario` is given to each policy that names none."""

    kind: DomainKind
    scenario: Json | None = None
    parts: dict[str, list[Any]] = field(default_factory=lambda: {"routes": [], "policy": []})
    sources: dict[str, list[log_tables.Source]] = field(default_factory=lambda: {"routes": [], "policy": []})

    def read(self, path: Path) -> None:
        if path.suffix.lower() == ".npy":
            found = [("policy", _policy(_array(path), path), log_tables.Source(str(path)))]
        elif path.suffix.lower() in DOCUMENTS:
            found = _of_document(read_document(path), path)
        else:
            found = log_tables.read(path, self.kind)
        if not found:
            raise Problem(422, f"{path} holds no route and no policy.")
        for part, entry, source in found:
            if self.scenario is not None and isinstance(entry, dict) and "poses" not in entry:
                entry = entry | {"scenario": self.scenario | entry.get("scenario", {})}
            self.parts[part].append(entry)
            self.sources[part].append(source)

    def observed(self) -> Json:
        return {part: entries for part, entries in self.parts.items() if entries}

    def in_own_terms(self, problem: Problem) -> Problem:
        """The same fault, placed by file and row and not by a pointer into the request."""
        for fault in problem.errors[:1]:
            if found := re.fullmatch(
                r"/(routes|policy)/(\d+)(?:/(?:poses|actions|states)(?:/(\d+))?\b)?(.*)", fault["pointer"]
            ):
                source = self.sources[found[1]][int(found[2])]
                where = [source.name]
                if found[3] and source.rows:
                    where.append(f"row {source.rows[min(int(found[3]), len(source.rows) - 1)]}")
                elif rest := fault["pointer"][found.end(2) + 1 :]:
                    where.append(rest)
                return Problem(problem.status, f"{', '.join(where)}: {fault['detail']}")
        return problem


def _array(path: Path) -> Any:
    try:
        return np.load(path, allow_pickle=False).tolist()
    except (OSError, ValueError, EOFError) as error:
        raise Problem(400, f"{path} is no array of numbers that numpy.save wrote.") from error


def _of_document(document: Any, path: Path) -> list[log_tables.Entry]:
    if isinstance(document, list) and any(isinstance(each, dict) for each in document):
        document = {"routes": document}
    if not (isinstance(document, dict) and document.keys() & {"routes", "policy"}):
        return [("policy", _policy(document, path), log_tables.Source(str(path)))]
    for name, part in document.items():
        if name != "domain" and (name not in ("routes", "policy") or not isinstance(part, list)):
            raise Problem(422, f"{path} may hold only the lists `routes` and `policy`, and has {name!r}.")
    return [
        (part, entry, log_tables.Source(f"{path}, {part}/{index}"))
        for part in ("routes", "policy")
        for index, entry in enumerate(document.get(part, []))
    ]


def _policy(table: Any, path: Path) -> Json:
    """Lists stand for tables whose keys are 0, 1, 2 and so on, as Gymnasium numbers states and actions."""
    table = _numbered(table)
    if not isinstance(table, dict) or not table:
        raise Problem(422, f"{path} must hold {FORMS}.")
    if all(isinstance(row, dict | list) for row in table.values()):
        return {"values": {state: _numbered(row) for state, row in table.items()}}
    return {
        "actions": {
            state: f"{action:g}" if isinstance(action, int | float) else action
            for state, action in table.items()
        }
    }


def _numbered(value: Any) -> Any:
    return {str(index): item for index, item in enumerate(value)} if isinstance(value, list) else value
