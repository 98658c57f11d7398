"""Refusals and failures, as RFC 9457 problem documents."""

from functools import reduce
from http import HTTPStatus
from typing import Any

from teachd.errors import InputError


class Problem(Exception):
    """`errors` lists the bad fields, each as a JSON `pointer` and a `detail`."""

    def __init__(
        self,
        status: int,
        detail: str,
        errors: list[dict[str, str]] | None = None,
        headers: dict[str, str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.status = status
        self.detail = detail
        self.errors = errors or []
        self.headers = headers or {}

    @classmethod
    def at(cls, pointer: str, detail: str, status: int = 422) -> "Problem":
        """A fault in one field, or in the whole request when the pointer is empty."""
        summary = f"{pointer}: {detail}" if pointer else detail
        return cls(status, summary, [{"pointer": pointer, "detail": detail}])

    @classmethod
    def of(cls, error: InputError) -> "Problem":
        return cls.at(reduce(pointer_to, error.place, ""), error.detail)

    @classmethod
    def from_document(cls, document: dict[str, Any], headers: dict[str, str] | None = None) -> "Problem":
        return cls(document["status"], document["detail"], document.get("errors"), headers)

    @property
    def field(self) -> str | None:
        """The pointer to the first bad field, such as `/domain/weights`."""
        return self.errors[0]["pointer"] if self.errors else None

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets it pass from one process of a pool to another."""
        return type(self), (self.status, self.detail, self.errors, self.headers)

    def document(self) -> dict[str, Any]:
        return {
            "type": "about:blank",
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "detail": self.detail,
            "errors": self.errors,
        }


def pointer_to(parent: str, key: str | int) -> str:
    return f"{parent}/{str(key).replace('~', '~0').replace('/', '~1')}"
