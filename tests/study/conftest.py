import pytest

from tests.study.taking import Served, new_study


@pytest.fixture
def folder(tmp_path):
    """One domain, three tests and the five usual arms."""
    return new_study(tmp_path / "study")


@pytest.fixture
def served(folder):
    return Served(folder)
