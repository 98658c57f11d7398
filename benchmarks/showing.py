"""Showing over HTTP: python -m benchmarks.showing

Set TEACHD_REFERENCE_DATA to a folder with Ho et al.'s demonstrations to time those too.
"""

import os
import re
import statistics
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson

from tests.live import Teachd

REPEATS = 5
REQUEST = {"domain": {"preset": "three_colors"}, "min_probability": 0}


def report(server: Teachd, label: str, operation: str, body: dict[str, Any]) -> None:
    seconds = []
    for _ in range(REPEATS):
        # A temperature of its own keeps each request out of the cache of results.
        content = orjson.dumps(body | {"temperature": 0.2 + time.monotonic() % 1 / 1e3})
        began = time.perf_counter()
        reply = server.http.post(f"/v1/showing/{operation}", content=content)
        seconds.append(time.perf_counter() - began)
    routes = reply.json().get("result", {}).get("considered", "")
    first, median = 1e3 * seconds[0], 1e3 * statistics.median(seconds)
    print(f"{label:<34}{reply.status_code:>7}{routes:>9}{first:>10.0f}{median:>11.0f}{peak_mb(server):>9}")


def peak_mb(server: Teachd) -> int:
    """The most that any worker has held so far."""
    workers = server.workers("quick") + server.workers("long")
    statuses = "".join(Path(f"/proc/{pid}/status").read_text() for pid in workers)
    return max(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses))) // 1024


def main() -> None:
    with TemporaryDirectory() as folder, Teachd("serve", Path(folder)) as server:
        server.http.post("/v1/showing/choose", json={"domain": {"preset": "two_goals"}}).raise_for_status()
        print(f"{'':<34}{'status':>7}{'routes':>9}{'first ms':>10}{'median ms':>11}{'peak MB':>9}")
        for length in (11, 13, 100):
            report(server, f"choose, max_length {length}", "choose", REQUEST | {"max_length": length})
        if data := os.environ.get("TEACHD_REFERENCE_DATA"):
            trials = orjson.loads(Path(data, "showing-human-demonstrations.json").read_bytes())["trials"]
            seen = {"domain": REQUEST["domain"], "routes": [{"actions": each["actions"]} for each in trials]}
            report(server, f"observe {len(trials)} routes", "observe", seen)
            for length in (9, 11):
                report(
                    server, f"  with showing, max_length {length}", "observe", seen | {"max_length": length}
                )


if __name__ == "__main__":
    main()
