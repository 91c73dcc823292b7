import pytest
from hypothesis import HealthCheck, settings

from tests.support.table import Table

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def table(tmp_path):
    """Seats a table: `table(phrases, ...)`. All of a test's tables share one data folder."""
    tables = []

    def seat(*arguments, **options):
        tables.append(Table(tmp_path / "data", *arguments, **options))
        return tables[-1]

    yield seat
    for each in tables:
        each.journal.close()
