"""The Prefer header (RFC 7240): how long a caller waits."""

import re

from werkzeug.http import parse_list_header

DEFAULT_WAIT_SECONDS = 30
LONGEST_WAIT_SECONDS = 60


def preferred_wait(header: str) -> float | None:
    """Seconds, or None when the header does not say. Unknown preferences are ignored, as the RFC asks."""
    preferences = [item.partition(";")[0].strip().lower() for item in parse_list_header(header)]
    for preference in preferences:
        if match := re.fullmatch(r'wait\s*=\s*"?([0-9]+(?:\.[0-9]+)?)"?', preference):
            return min(float(match[1]), LONGEST_WAIT_SECONDS)
    return 0 if "respond-async" in preferences else None
