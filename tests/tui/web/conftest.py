import logging

import pytest

from tests.support.unhurried import lengthen_clocks
from tests.support.web import web_party


@pytest.fixture(autouse=True)
def no_faults(caplog):
    """The gateway logs a fault and goes on, so a test might not notice."""
    yield
    records = (record for when in ("setup", "call") for record in caplog.get_records(when))
    assert not [record.getMessage() for record in records if record.levelno >= logging.ERROR]


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    lengthen_clocks(monkeypatch.setattr)


@pytest.fixture
async def party(tmp_path):
    async with web_party(tmp_path / "guests", rules={"laps": 1, "timer": 180}) as party:
        yield party
