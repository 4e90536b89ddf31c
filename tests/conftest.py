import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from support.commands import SHARED, unpack_lostbench

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

# No test can reach a vendor by accident: there is no key to reach one with.
for name in list(os.environ):
    if name.startswith(("OPENAI_", "ANTHROPIC_")) or name in ("HF_TOKEN", "HF_OIDC_RESOURCE"):
        del os.environ[name]


@pytest.fixture(scope="session")
def shared_data() -> Path:
    if not SHARED.is_dir():
        pytest.skip("needs the public data in ../shared/data")
    return SHARED


@pytest.fixture(scope="session")
def lostbench(shared_data, tmp_path_factory) -> Path:
    """LostBench's `scenarios` and its two result sets, unpacked."""
    return unpack_lostbench(shared_data, tmp_path_factory.mktemp("lostbench"))


@pytest.fixture
def workspace(tmp_path, monkeypatch) -> Path:
    """An empty current folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "shared_data" in item.fixturenames:
            item.add_marker(pytest.mark.public_data)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("A skipped test fails in CI.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
