"""How results show themselves in a notebook."""

from base64 import b64encode
from contextlib import suppress
from html import escape
from pathlib import Path

from teachd.objects.record import Record
from teachd.problems import Problem


class Drawn(Record):
    """A result with a picture."""

    def svg(self) -> str:
        raise NotImplementedError

    def save(self, path: str | Path) -> None:
        """Write the picture to an SVG file."""
        if Path(path).suffix.lower() != ".svg":
            raise Problem.at("/path", "Pictures are SVG, so name the file *.svg.")
        Path(path).write_text(self.svg() + "\n", encoding="utf-8")

    def _repr_svg_(self) -> str | None:
        """None for what is too large to draw, which a notebook then shows as text."""
        with suppress(Problem):
            return self.svg()
        return None


def image(drawn: Drawn | None) -> str:
    """As an image of its own, a picture cannot clash with the page's styles or with another's patterns."""
    if drawn is None:
        return ""
    if (svg := drawn._repr_svg_()) is None:
        return paragraph(repr(drawn))
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return f'<img alt="{type(drawn).__name__}" style="max-width: 100%" src="{source}">'


def paragraph(*sentences: str | None, lead: str = "") -> str:
    text = escape(" ".join(filter(None, sentences)))
    return f"<p><b>{escape(lead)}</b> {text}</p>" if lead else f"<p>{text}</p>" * bool(text)


def bullets(lines: list[str]) -> str:
    return f"<ul>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ul>" * bool(lines)


def table(heads: list[str], rows: list[list[object]]) -> str:
    def row(cell: str, values: list[object]) -> str:
        cells = (f'<{cell} style="text-align: left">{escape(str(value))}</{cell}>' for value in values)
        return f"<tr>{''.join(cells)}</tr>"

    return f"<table>{row('th', [*heads])}{''.join(row('td', values) for values in rows)}</table>"
