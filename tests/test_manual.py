"""The manual's `sh` blocks run. A `json` block after one is part of its output, to the digits shown."""

import json
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

from tests.live import ROOT, environment

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```sh\n(.*?)^```\n(?:\n```json\n(.*?)^```)?", re.DOTALL | re.MULTILINE)


def cut_to(actual, shown):
    """The actual value with only the fields and digits that are shown."""
    if isinstance(shown, dict):
        return {name: cut_to(actual[name], part) for name, part in shown.items()}
    if isinstance(shown, list):
        return [cut_to(*pair) for pair in zip(actual, shown, strict=True)]
    return Decimal(actual).quantize(shown) if isinstance(shown, Decimal) else actual


@pytest.mark.parametrize(
    "page", [page for page in PAGES if "```sh" in page.read_text()], ids=lambda p: p.name
)
def test_the_examples_run_and_give_what_is_shown(page, service, tmp_path):
    variables = environment() | {"no_proxy": "*"}
    variables["PATH"] = f"{Path(sys.executable).parent}:{variables['PATH']}"
    for commands, reply in EXAMPLE.findall(page.read_text()):
        script = commands.replace("localhost:8000", service.url)
        output = subprocess.check_output(["sh", "-ec", script], cwd=tmp_path, env=variables, text=True)
        if reply:
            shown = json.loads(reply, parse_float=Decimal)
            assert cut_to(json.loads(output), shown) == shown
        elif "curl" in commands:
            assert json.loads(output)["status"] == "succeeded"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one).lower().replace(" ", "-") for one in headings]
