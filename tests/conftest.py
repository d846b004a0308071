import os
from pathlib import Path

import pytest
from hypothesis import settings

import ddi_core
from ddi_core.paths import default_mirror
from ddi_core.sources.catalogue import catalogue

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

MIRROR = default_mirror() and default_mirror().resolve()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", str(report.longrepr)
    return report


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """Where the tests' libraries live. DDI_TEST_HOMES keeps them between runs."""
    kept = os.environ.get("DDI_TEST_HOMES")
    return Path(kept) if kept else tmp_path_factory.mktemp("homes")


@pytest.fixture(scope="session", autouse=True)
def private_home(homes):
    """No test touches the user's own libraries."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DDI_HOME", str(homes / "builtin"))
        yield


@pytest.fixture(scope="session")
def mirror():
    if not MIRROR:
        pytest.skip("needs the public data: set DDI_MIRROR")
    return MIRROR


@pytest.fixture(scope="session")
def files(mirror):
    return {name: mirror / name for name in catalogue()}


@pytest.fixture(scope="session")
def samples(mirror):
    folder = mirror.parent / "samples"
    if not folder.is_dir():
        pytest.skip("needs a samples folder beside the mirror")
    return folder


@pytest.fixture(scope="session")
def builtin(private_home):
    return ddi_core.open_library()


@pytest.fixture(scope="session")
def full_home(homes, mirror):
    from ddi_core.library.install import install_full

    home = homes / "full"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DDI_HOME", str(home))
        if not (os.environ.get("DDI_TEST_HOMES") and (home / "full").exists()):
            install_full(mirror)
    return home


@pytest.fixture(scope="session")
def full(full_home):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DDI_HOME", str(full_home))
        return ddi_core.open_library()


@pytest.fixture(scope="session", params=["builtin", "full"])
def library(request):
    return request.getfixturevalue(request.param)
