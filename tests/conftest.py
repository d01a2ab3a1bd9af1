import gc
import os

import pytest
from django.core.management import call_command
from hypothesis import HealthCheck, settings

from rulebook.export import gathering
from tests.support.site import Guest

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=50,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # Parsed pages are many small objects, and sweeping them is slow.

# Files are handed out in order. With the longest first, the workers end together.
LONGEST = ("browser/test_pages", "rulebook/export", "hosting", "browser", "engines")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(f"tests/{n}") for n in LONGEST])


@pytest.fixture
def guest(db):
    return Guest()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"NO_SKIPS is set: {report.longrepr[-1]}"
    return report


@pytest.fixture
def without_demos(monkeypatch):
    """Leaves Snap's and Combination's demos blank, since they are most of an export's work."""
    fetch, demos = gathering._fetch, ("/demos/snap/", "/demos/combination/")
    monkeypatch.setattr(
        gathering, "_fetch", lambda url, to: (b"", []) if url.startswith(demos) else fetch(url, to)
    )


@pytest.fixture(scope="session")
def exported(tmp_path_factory):
    """The folder of an export with no options. Tests only read it."""
    folder = tmp_path_factory.mktemp("host") / "a shelf" / "parlour"
    call_command("export", folder, verbosity=0)
    return folder
