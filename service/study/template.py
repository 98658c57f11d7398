"""A new study file, with comments that say how to edit it."""

import json
import re
import secrets
from importlib.resources import files
from typing import Any

from jinja2 import Environment

from service.study import Json
from service.study.study_file import ARMS, RATINGS, CodesSchema


def new_study_file(design: Json | None) -> str:
    """`design` holds the options of `teachd study`. With None the file has only what is never frozen."""
    environment = Environment(keep_trailing_newline=True)
    environment.filters["flow"] = _flow
    template = environment.from_string(files(__package__).joinpath("template.yaml.jinja").read_text("utf-8"))
    # The leading letter keeps YAML and spreadsheets from reading a code as a number.
    codes = {outcome: "C" + secrets.token_hex(4).upper()[1:] for outcome in CodesSchema().fields}
    return template.render(design=design, arms=ARMS, ratings=RATINGS, codes=codes)


def _flow(value: Any) -> str:
    """One line of YAML: JSON, without the quotes around plain words."""
    return re.sub(r'(?<!\\)"([a-z][a-z_]{4,})"', r"\1", json.dumps(value, ensure_ascii=False))
