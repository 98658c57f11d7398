"""links.csv: personal links, each with its arm. They suit a lab, and were all that version 1 had."""

import secrets
from collections import Counter
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from service.study import Json, migration
from service.study.columns import LINK_COLUMNS
from service.study.folder import LINKS, Study
from service.study.identities import code_handle
from service.study.places import Place, next_place, order_of
from service.study.tables import csv_text
from teachd.documents.tables import read_table
from teachd.problems import Problem


class Invitation(NamedTuple):
    participant: str
    place: Place
    packed: str
    """What follows `#study/` in a version 1 link."""

    def order(self, study: Study) -> list[Json]:
        return migration.order_in_link(self.packed) if self.packed else order_of(study, self.place.slot)


def code_of_packed(packed: str) -> str:
    """A short code in place of a version 1 link."""
    return sha256(packed.encode()).hexdigest()[:24]


def links_table(study: Study, count: int, url: str) -> str:
    places: list[Place] = []
    given: Counter[str] = Counter()
    for _ in range(count):
        # Earlier blocks are full, so only the last bears on the arm.
        block = places[len(places) - len(places) % len(study.design["arms"]) :]
        places.append(next_place(study, block, given))
        given[places[-1].arm] += 1
    link = f"{url.rstrip('/')}/study?code="
    rows = (
        {"participant": f"p{number:03}", "arm": place.arm, "link": link + secrets.token_hex(10)}
        for number, place in enumerate(places, 1)
    )
    # Programs written for version 1 expect no byte order mark here.
    return csv_text(LINK_COLUMNS, rows).removeprefix("\ufeff")


def read_invitations(study: Study) -> dict[str, Invitation]:
    """By the handle that each link gives."""
    path, invitations, slots = study.folder / LINKS, {}, Counter[str]()
    for number, row in read_table(path, "link").rows.items() if path.exists() else []:
        arm, address = row.get("arm", ""), urlsplit(row["link"])
        packed = address.fragment.removeprefix("study/")
        code = code_of_packed(packed) if packed else parse_qs(address.query).get("code", [""])[0]
        if not (code and row.get("participant")):
            raise Problem(422, f"{path}, row {number} lacks a participant or a personal link.")
        if arm not in study.design["arms"]:
            raise Problem(
                422, f"{path}, row {number}: the study has no arm {arm!r}. Restore it, or delete the file."
            )
        invitations[code_handle(code)] = Invitation(row["participant"], Place(arm, slots[arm]), packed)
        slots[arm] += 1
    return invitations
