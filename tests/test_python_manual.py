"""The tutorial and the examples of docs/python.md run, and do what their text says."""

import re

import nbformat
from nbclient import NotebookClient

import teachd
from examples.python import kitchen
from tests.live import ROOT

LOADED = "import sys; print(sorted({'flask', 'redis', 'rq', 'service', 'worker'} & set(sys.modules)))"


def kinds_of_output(notebook):
    """Standard error is left out, since a slow call draws a progress bar there."""
    outputs = [cell.outputs for cell in notebook.cells if cell.cell_type == "code"]
    return [
        {kind for one in some for kind in one.get("data", [one.get("name")])} - {"stderr"} for some in outputs
    ]


def test_the_tutorial_runs_with_the_library_alone(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    stored, fresh = (nbformat.read(ROOT / "docs/tutorial.ipynb", as_version=4) for _ in range(2))
    fresh.cells.append(nbformat.v4.new_code_cell(LOADED))
    NotebookClient(fresh, coalesce_streams=True, resources={"metadata": {"path": tmp_path}}).execute()

    assert fresh.cells.pop().outputs[0].text == "[]\n"
    assert kinds_of_output(fresh) == kinds_of_output(stored)
    outputs = [output for cell in fresh.cells for output in cell.get("outputs", [])]
    printed = "".join(output.text for output in outputs if output.get("name") == "stdout")
    assert all(words in printed for words in ["ideal learner 100%", "suboptimal 1.5\nFalse\n", "feedback"])
    assert teachd.Domain.load(tmp_path / "kitchen.yaml").as_dict() == kitchen.domain.as_dict()


def test_the_examples_of_the_python_page_run_in_turn(service, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (ROOT / "docs/python.md").read_text().replace("http://localhost:8000", service.url)
    names = {}
    for code in re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        exec(code, names)
    assert names["lesson"].finished
    assert (tmp_path / "second.svg").read_text().startswith("<svg")
