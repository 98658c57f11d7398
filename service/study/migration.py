"""Version 1 of a study, read as the present version. Its files are left as they are."""

import base64
import zlib

import orjson

from service.study import Json
from service.study.study_file import VERSION, DesignSchema
from teachd import presets
from teachd.validation import load_request


def expanded(domain: Json) -> Json:
    """The domain with its preset written out."""
    if (name := str(domain.get("preset")).strip().lower()) not in presets.names():
        return domain
    return presets.load(name) | {field: value for field, value in domain.items() if field != "preset"}


def materials(old: Json) -> Json:
    """The same demonstrations and tests. It had no practice and no attention checks, and gets none."""
    settings = {
        "arms": old["arms"],
        "tests": {"per_tier": old["design"]["tests_per_tier"]},
        "seed": old["design"]["seed"],
        "practice": False,
    }
    names = {part["name"]: part["name"] for part in old["domains"]}
    parts = [
        {name: part[name] for name in ("name", "weights", "demonstrations", "tests")}
        | {"domain": expanded(part["domain"]) | {"weights": part["weights"]}}
        for part in old["domains"]
    ]
    design = load_request(DesignSchema, settings) | {"domains": names}
    return old | {"version": VERSION, "migrated_from": 1, "design": design, "domains": parts}


def order_in_link(packed: str) -> list[Json]:
    """The order of domains and tests in the part of a link that follows `#study/`."""
    assignment = orjson.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))
    return [
        {"domain": part["name"], "tests": [test["test"] for test in part["tests"]]}
        for part in assignment["domains"]
    ]


def kept_reply(step: Json, entries: Json) -> tuple[Json, float] | None:
    """The reply to this step and its seconds, if the old page kept them in the participant's browser."""
    game, index = step.get("game"), step.get("index")
    name = {
        "rules": f"{game}/rules",
        "demonstration": f"{game}/demonstration/{index}",
        "ratings": f"{game}/ratings" if index is None else f"{game}/confidence/{index}",
        "test": f"{game}/test/{index}",
        "comment": "comment",
    }.get(step["kind"], "")
    entry = entries.get(name)
    if not isinstance(entry, dict) or not entry.get("done") or type(entry.get("seconds")) not in (int, float):
        return None
    given = {field: value for field, value in entry.items() if field not in ("done", "began", "seconds")}
    return ({"ratings": given} if step["kind"] == "ratings" else given), entry["seconds"]
