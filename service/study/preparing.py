"""Bringing a folder's materials up to date with its study file."""

import os
from contextlib import ExitStack
from pathlib import Path

import orjson

from service.study import Json
from service.study.folder import (
    MATERIALS,
    STUDY_FILE,
    design_of,
    is_sealed,
    lock,
    read_domain,
    read_materials,
    read_settings,
)
from service.study.materials import materials_of
from service.study.store import Store
from service.study.template import new_study_file
from teachd.problems import Problem


def prepare(folder: Path) -> None:
    """Compute the materials if they are missing or out of date. Those that anyone has met never change."""
    if not (folder / STUDY_FILE).exists():
        if "migrated_from" not in read_materials(folder):
            raise Problem(404, f"{folder} has lost its {STUDY_FILE}, which holds the consent text.")
        (folder / STUDY_FILE).write_text(new_study_file(None), "utf-8")
    frozen = read_materials(folder) if (folder / MATERIALS).exists() else {}
    settings = read_settings(folder, frozen)
    if is_sealed(frozen):
        return
    specs = {Path(source).stem: read_domain(source, folder) for source in settings["domains"]}
    design = design_of(settings, specs)
    if changed := _differences(design, frozen.get("design", {})):
        with ExitStack() as cleanup:
            _refuse_if_begun(folder, changed)
            cleanup.callback(os.close, lock(folder, alone=True))
            write_materials(folder, materials_of(design, specs))


def _refuse_if_begun(folder: Path, changed: list[str]) -> None:
    if count := Store.count_in(folder):
        raise Problem(
            409,
            f"{folder / STUDY_FILE} differs from the frozen materials in {', '.join(changed)}, and {count} "
            f"{'person has' if count == 1 else 'people have'} begun. Undo the change, copy the file to a new "
            "folder, or erase those records if they were your own trials.",
        )


def _differences(design: Json, frozen: Json) -> list[str]:
    return [f"`{name}`" for name in design | frozen if design.get(name) != frozen.get(name)]


def write_materials(folder: Path, materials: Json) -> None:
    """Whole or not at all, whenever the process is stopped."""
    draft = folder / f"{MATERIALS}.new"
    draft.write_bytes(orjson.dumps(materials, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))
    draft.replace(folder / MATERIALS)
