import pytest


@pytest.fixture(autouse=True)
def portable_engine(monkeypatch):
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", "portable")
    monkeypatch.setenv("LLAMA_ARG_THREADS", "1")  # more would crawl on a busy machine


@pytest.fixture(params=["portable", pytest.param("tuned", marks=pytest.mark.compiled)])
def origin(request, monkeypatch, portable_engine):
    """Each engine in turn. The tuned one is compiled on first use, by the code behind `engine --build`."""
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", request.param)
    return request.param
