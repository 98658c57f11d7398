"""What a version 1 study's folder adds to its participants' files: a second grading, and `p_person`."""

import json

import teachd
from service.study import Json
from service.study.analysis.answers import Sources
from service.study.replies import forecasts
from teachd.problems import Problem


def complete(sources: Sources) -> None:
    """Rows gain `p_person`. A grade that the actions do not bear out is noted, and left as it is."""
    if not (study := sources.study):
        return
    parts, known = {name.lower(): part for name, part in study.parts.items()}, {}
    for row in sources.rows:
        if row["version"] > 1 or row["study"] != study.materials["study"]:
            continue
        part, arm = parts.get(row["domain"]), row["arm"]
        if not part or arm not in part["demonstrations"] or not 1 <= row["test"] <= len(part["tests"]):
            raise Problem(422, f"{row['place']}: the study has no such arm, domain or test.")
        if (part["name"], arm) not in known:
            history = [
                {"kind": "demonstration"} | {name: shown[name] for name in ("scenario", "actions", "states")}
                for shown in part["demonstrations"][arm]
            ]
            known[part["name"], arm] = forecasts(study, arm, part["name"], history, teachd.run)
        row["p_person"] = known[part["name"], arm][row["test"] - 1]
        if _is_optimal(part, row) not in (None, row["optimal"]):
            sources.notes.append(
                f"{row['place']} has optimal {row['optimal']}, which its actions do not earn."
            )


def _is_optimal(part: Json, row: Json) -> bool | None:
    """None where the row does not tell, as under chance, since it has no states."""
    try:
        answer = {
            "scenario": part["tests"][row["test"] - 1]["scenario"],
            "actions": json.loads(row["actions"] or ""),
        }
        return teachd.run("tests/grade", {"domain": part["domain"], "answers": [answer]})["answers"][0][
            "optimal"
        ]
    except (ValueError, Problem):
        return None
