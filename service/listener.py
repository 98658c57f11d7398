"""The API's socket. It is opened once, so callers queue on it while the API restarts."""

import os
import socket

from service.settings import Settings, SettingsError

BACKLOG = 2048


def listen(settings: Settings) -> socket.socket:
    settings.check_exposure()
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=BACKLOG)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise SettingsError(
            f"Cannot listen on {settings.host} port {settings.port}: {cause}. Try another --host or --port."
        ) from error


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
