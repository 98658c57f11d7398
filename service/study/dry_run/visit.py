"""One simulated participant's way through a study, by the call that the page makes."""

import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

import httpx

from service.study import Json
from teachd.problems import Problem

PATIENCE_SECONDS = 120
# As the page waits between tries: 1 s, doubled each time up to this.
LONGEST_PAUSE_SECONDS = 8
BUSY = (429, 503)


class Exchange(NamedTuple):
    sent: Json
    screen: Json
    """The server's reply, which acknowledges what was sent."""
    began: float
    """When the last try began, by time.monotonic."""
    ended: float
    tries: int


def visit(url: str, who: Json, reply_to: Callable[[Json], Json | None]) -> Iterator[Exchange]:
    """`reply_to` answers a screen, or gives None to drop out."""
    # The address is plain HTTP on this machine, so loading certificates would only take time.
    with httpx.Client(base_url=url, timeout=PATIENCE_SECONDS, trust_env=False, verify=False) as client:
        yield (last := _exchange(client, {"who": who}))
        while last.screen["kind"] != "end" and (reply := reply_to(last.screen)) is not None:
            yield (last := _exchange(client, {"who": who, "number": last.screen["number"], "reply": reply}))


def _exchange(client: httpx.Client, sent: Json) -> Exchange:
    """Like the page, it sends the same again until the server answers."""
    deadline, tries = time.monotonic() + PATIENCE_SECONDS, 0
    while (began := time.monotonic()) < deadline:
        tries += 1
        try:
            response = client.post("/study/step", json=sent)
        except httpx.TransportError:
            response = httpx.Response(503)
        if response.is_success:
            return Exchange(sent, response.json(), began, time.monotonic(), tries)
        if response.status_code not in BUSY:
            raise Problem(response.status_code, f"The server refused a step: {response.json()['detail']}")
        time.sleep(min(2 ** (tries - 1), LONGEST_PAUSE_SECONDS))
    raise Problem(503, f"The server did not answer for {PATIENCE_SECONDS} s.")
