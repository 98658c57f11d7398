"""Pictures as trees to look into."""

import re
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from teachd import local
from teachd.schemas.pictures import PictureSchema

DOCS = Path(__file__).parents[3] / "docs" / "pictures"


def draw(subject, **request):
    result = local.run(f"pictures/{subject}", request)
    assert PictureSchema(unknown="exclude").validate(result) == {}
    return ElementTree.fromstring(re.sub(r' xmlns="[^"]*"', "", result["svg"]))


def words(svg):
    return " ".join(element.text for element in svg.iter("text"))


def points(element):
    return np.array([pair.split(",") for pair in element.get("points").split()], dtype=float)


def place(element):
    return np.array(re.findall(r"[-\d.]+", element.get("transform")), dtype=float)
