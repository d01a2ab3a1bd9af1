import os

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, settings

from tests.support.site import Guest

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def guest(db):
    return Guest()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"NO_SKIPS is set: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """The folder of an export with no options. Tests only read it."""
    folder = tmp_path_factory.mktemp("host") / "a shelf" / "parlour"
    call_command("export", folder, verbosity=0)
    return folder
