"""A copy of a study, served and taken by simulated participants."""

import os
import random
import re
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from service.study.dry_run.participant import SimulatedParticipant
from service.study.dry_run.visit import visit
from service.study.folder import MATERIALS, STUDY_FILE, Study, open_study, read_materials
from service.study.preparing import write_materials
from service.study.store import Store
from teachd import progress
from teachd.cache import Cache
from teachd.documents import yaml_text_of
from teachd.mdp.domain import Domain
from teachd.problems import Problem
from teachd.schemas.domains import DomainSchema

LOG = "server.log"
# Simulated participants come one after another, so whoever is not answering has left.
AT_ONCE_MINUTES = 1e-6


def simulated_copy(study: Study, folder: Path, **conduct: object) -> Study:
    """The same materials under a name that says they are simulated. An earlier dry run is replaced."""
    if (folder / MATERIALS).exists() and read_materials(folder).get("simulated"):
        shutil.rmtree(folder)
    if folder.exists() and any(folder.iterdir()):
        raise Problem(409, f"{folder} holds something other than a dry run. Move it away.")
    folder.mkdir(parents=True, exist_ok=True)
    write_materials(
        folder, study.materials | {"simulated": True, "study": f"simulated-{study.materials['study']}"}
    )
    (folder / STUDY_FILE).write_text(yaml_text_of(study.conduct | conduct), "utf-8")
    return open_study(folder)


def rehearse(study: Study, folder: Path, participants: int, seed: int) -> None:
    copy, store, cache = simulated_copy(study, folder, idle_minutes=AT_ONCE_MINUTES), Store(folder), Cache()
    domains = {name: Domain(DomainSchema().load(part["domain"]), cache) for name, part in copy.parts.items()}
    with _served(folder) as url, closing(store.database):
        for number in range(participants):
            progress.report(number / participants)
            who = SimulatedParticipant(copy, domains, store, random.Random(f"{seed}/{number}"))
            with progress.listening(progress.Listener()):
                deque(visit(url, {"PROLIFIC_PID": f"simulated-{number}"}, who.reply_to), maxlen=0)


@contextmanager
def _served(folder: Path) -> Iterator[str]:
    """On this machine alone and with its own Redis, so that it cannot slow a study that is running."""
    command = [
        sys.executable,
        "-m",
        "service",
        "serve",
        "--study",
        str(folder),
        "--port",
        "0",
        "--workers",
        "1",
    ]
    shared = ("TEACHD_REDIS_URL", "TEACHD_HOST")
    environment = {name: value for name, value in os.environ.items() if name.upper() not in shared}
    with (
        (folder / LOG).open("w") as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, env=environment, text=True) as server,
    ):
        try:
            assert server.stdout is not None
            if not (ready := re.search(r"http://\S+", server.stdout.readline())):
                raise Problem(500, f"The server did not start: {(folder / LOG).read_text().strip()[-500:]}")
            yield ready[0]
        finally:
            server.terminate()
