"""What a server does before it serves a study."""

import signal
import sys
from functools import partial
from pathlib import Path

from service.settings import Settings
from service.study.folder import lock, open_study, researcher_key
from service.study.identities import Identities
from service.study.invitations import read_invitations
from service.study.preparing import prepare
from service.study.store import Store
from teachd.problems import Problem
from worker import processes


def ready_for_study(settings: Settings) -> Settings:
    """With a study, its materials are brought up to date, and the teaching API needs a key."""
    if not settings.study:
        return settings
    folder = Path(settings.study).absolute()
    # In a child, since this process goes on to start the API, which must not load the mathematics.
    child = processes.start(partial(_prepare_or_exit, folder), signal.SIGTERM)
    child.join()
    if child.exitcode:
        sys.exit(1)
    # Held until this process ends.
    lock(folder, alone=False)
    read_invitations(open_study(folder))
    Store(folder).database.create()
    Identities(folder).database.create()
    keys = (*settings.api_keys, researcher_key(folder))
    return settings.model_copy(update={"study": str(folder), "api_keys": keys})


def _prepare_or_exit(folder: Path) -> None:
    try:
        prepare(folder)
    except Problem as problem:
        sys.exit(f"Error: {problem.detail}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}")
