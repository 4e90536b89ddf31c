import pytest

from driftboard.core.progress import SILENT
from driftboard.serving.llamacpp import converter
from driftboard.serving.llamacpp.engine import find_engine


@pytest.fixture(autouse=True)
def tuned_engine(monkeypatch):
    """It is compiled once for the machine, into the user's cache."""
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", "tuned")
    monkeypatch.setenv("LLAMA_ARG_THREADS", "1")  # more would crawl on a busy machine


@pytest.fixture(params=["portable", "tuned"])
def origin(request, monkeypatch, tuned_engine):
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", request.param)
    return request.param


@pytest.fixture
def own_cache(tmp_path, monkeypatch, tuned_engine):
    """An empty cache, with the engine of the user's."""
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", str(find_engine(SILENT).server))
    monkeypatch.setenv("DRIFTBOARD_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def with_converter(request):
    """The same, with the converter's environment too."""
    installed = converter.converter_environment(SILENT)
    cache = request.getfixturevalue("own_cache")
    (cache / "tools").mkdir(parents=True)
    (cache / "tools" / installed.name).symlink_to(installed)
    return cache
