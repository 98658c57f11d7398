"""A Redis for `teachd serve` alone: no port, no files kept, and a socket that only its owner can open."""

import os
import shutil
import sys
from pathlib import Path

from service.settings import SettingsError

MEMORY = "1gb"


def find_server() -> str:
    if found := shutil.which("redis-server") or shutil.which("valkey-server"):
        return found
    install = "brew install redis" if sys.platform == "darwin" else "sudo apt-get install redis-server"
    raise SettingsError(
        f"There is no redis-server or valkey-server on the PATH, and no TEACHD_REDIS_URL. Run: {install}"
    )


class PrivateRedis:
    def __init__(self, folder: Path) -> None:
        socket = folder / "redis.sock"
        self.url = f"unix://{socket}"
        options = {
            "port": "0",
            "unixsocket": str(socket),
            "unixsocketperm": "600",
            "dir": str(folder),
            "save": "",
            "maxmemory": MEMORY,
            "maxmemory-policy": "volatile-lru",
            "logfile": os.devnull,
        }
        self.command = [find_server()]
        for name, value in options.items():
            self.command += [f"--{name}", value]

    def run(self) -> None:
        os.execv(self.command[0], self.command)
