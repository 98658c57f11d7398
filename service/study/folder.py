"""A study's folder: its file, its frozen materials and its key."""

import fcntl
import os
import secrets
import time
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import orjson

from service.study import Json, migration
from service.study.study_file import (
    IDLE_MINUTES,
    VERSION,
    ConductSchema,
    DesignSchema,
    StudyFileSchema,
    read_study_file,
)
from teachd import presets
from teachd.documents import read_document
from teachd.problems import Problem

STUDY_FILE = "study.yaml"
MATERIALS = "materials.json"
LINKS = "links.csv"
KEY = "researcher.key"
SHORTEST_KEY = 16


@dataclass(frozen=True)
class Study:
    folder: Path
    conduct: Json
    """The fields of the study file that may change at any time."""
    materials: Json

    @property
    def design(self) -> Json:
        return self.materials["design"]

    @property
    def simulated(self) -> bool:
        return self.materials.get("simulated", False)

    @cached_property
    def parts(self) -> dict[str, Json]:
        """Each domain's spec, demonstrations and tests, by its name."""
        return {part["name"]: part for part in self.materials["domains"]}

    def idle_before(self) -> float:
        """Whoever last replied before this time counts as having dropped out."""
        return time.time() - 60 * self.conduct.get("idle_minutes", IDLE_MINUTES)

    def test(self, domain: str, number: int) -> Json:
        return self.parts[domain]["tests"][number - 1]

    def ratings_after(self, moment: str) -> dict[str, Json]:
        return {name: rating for name, rating in self.design["ratings"].items() if rating["after"] == moment}


def open_study(folder: Path) -> Study:
    """The study as it was frozen. Nothing is computed or written."""
    materials = read_materials(folder)
    conduct = {}
    if (folder / STUDY_FILE).exists():
        written = read_settings(folder, materials)
        conduct = {name: written[name] for name in ConductSchema().fields if name in written}
    return Study(folder, conduct, materials)


def read_materials(folder: Path) -> Json:
    path = folder / MATERIALS
    if not path.exists():
        raise Problem(404, f"{folder} holds no {MATERIALS}. Write a study with: teachd study {folder}")
    materials = read_document(path)
    if not isinstance(materials, dict) or materials.get("format") != "teachd-study":
        raise Problem(422, f"{path} is not a study's materials.")
    if materials.get("version") not in (1, VERSION):
        raise Problem(
            422, f"{path} is of version {materials.get('version')}. This teachd reads 1 and {VERSION}."
        )
    return migration.materials(materials) if materials["version"] == 1 else materials


def read_settings(folder: Path, materials: Json) -> Json:
    return read_study_file(folder / STUDY_FILE, ConductSchema if is_sealed(materials) else StudyFileSchema)


def is_sealed(materials: Json) -> bool:
    """A version 1 study and a dry run keep their design in their materials, so their file may state none."""
    return "migrated_from" in materials or "simulated" in materials


def read_domain(source: str, folder: Path) -> Json:
    """A preset or a file as a whole spec, so that a later change to a preset leaves the study as it was."""
    if source in presets.names():
        return presets.load(source)
    if not (folder / source).is_file():
        raise Problem(400, f"{source!r} is neither a preset ({', '.join(presets.names())}) nor a file.")
    document = read_document(folder / source)
    domain = document.get("domain", document) if isinstance(document, dict) else None
    if not isinstance(domain, dict):
        raise Problem(422, f"{folder / source} must hold a domain.")
    return migration.expanded(domain)


def design_of(settings: Json, specs: dict[str, Json]) -> Json:
    """The frozen fields of a study file. A digest stands for each domain file, so that edits are noticed."""
    design = {name: settings[name] for name in DesignSchema().fields if name in settings}
    design["domains"] = {
        name: source if source in presets.names() else sha256(orjson.dumps(spec)).hexdigest()[:12]
        for source, (name, spec) in zip(settings["domains"], specs.items(), strict=True)
    }
    return design


def lock(folder: Path, *, alone: bool) -> int:
    """Servers share the folder, and materials are replaced alone. Closing the result ends the lock."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if alone else fcntl.LOCK_SH)
    except BlockingIOError:
        os.close(descriptor)
        raise Problem(
            409, f"A server is running the study in {folder}. Stop it to change the design."
        ) from None
    return descriptor


def researcher_key(folder: Path) -> str:
    """Made on first use, and readable by its owner alone."""
    path = folder / KEY
    if not path.exists():
        path.touch(0o600)
        path.write_text(secrets.token_hex(16) + "\n")
    key = path.read_text("utf-8-sig").strip()
    if len(key) < SHORTEST_KEY or not (key.isascii() and key.replace("-", "").replace("_", "").isalnum()):
        raise Problem(
            422, f"{path} must hold {SHORTEST_KEY} or more letters and digits. Delete it for a new key."
        )
    return key
