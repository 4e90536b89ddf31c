import functools
import os
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from driftboard.cli.engine import engine
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.serving.llamacpp import compile as compiling
from driftboard.serving.llamacpp import engine as finding
from driftboard.serving.llamacpp import source
from driftboard.serving.llamacpp.engine import find_engine

GPU_LOG = """build 9300 (abc1234) with GNU 14 for Linux x86_64
  - CUDA0   : NVIDIA H100 (81000 MiB, 80000 MiB free)
  - CPU     : Some CPU (24102 MiB, 24102 MiB free)
system_info: n_threads = 8 | CUDA : USE_GRAPHS = 1 | CPU : SSE3 = 1 | AVX2 = 1 | AVX512 = 0 | OPENMP = 1 |
"""
CPU_LOG = GPU_LOG.replace(GPU_LOG.splitlines()[1], "")
SLOW_LOG = CPU_LOG.replace("AVX2 = 1", "AVX2 = 0")


def engine_that_says(log, folder):
    folder.mkdir(parents=True)
    (folder / "llama-server").write_text(f"#!/bin/sh\necho '{log}'\n", encoding="utf-8")
    (folder / "llama-server").chmod(0o755)
    return folder


def test_the_command_shows_the_build_and_advises_only_the_portable_one(origin):
    result = CliRunner().invoke(engine, ["--build"] if origin == "tuned" else [])
    assert result.exit_code == 0
    assert f"({origin})" in result.stdout
    assert (source.COMMIT in result.stdout) == (origin == "tuned")
    assert ("engine --build" in result.stderr) == (origin == "portable")


def test_the_tuned_engine_has_more_vector_instructions(monkeypatch):
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", "portable")
    portable = find_engine(SILENT).engine
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", "tuned")
    assert set(find_engine(SILENT).engine.instructions) > set(portable.instructions)


@pytest.mark.parametrize(
    ("on_path", "tuned", "expected"),
    [
        (GPU_LOG, True, ("PATH", ("CUDA0 NVIDIA H100",))),
        (CPU_LOG, True, ("tuned", ())),
        (CPU_LOG, False, ("PATH", ())),
    ],
    ids=["gpu", "tuned", "cpu"],
)
def test_which_engine_comes_first(tmp_path, monkeypatch, on_path, tuned, expected):
    monkeypatch.delenv("DRIFTBOARD_LLAMA_CPP")
    monkeypatch.setenv("DRIFTBOARD_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", str(engine_that_says(on_path, tmp_path / "path")), prepend=os.pathsep)
    if tuned:
        (engine_that_says(CPU_LOG, compiling.tuned_folder() / "bin").parent / ".whole").touch()
    found = find_engine(SILENT).engine
    assert (found.origin, found.devices) == expected
    assert (found.build, found.instructions) == ("b9300-abc1234", ("SSE3", "AVX2"))


@pytest.fixture
def bare_machine(tmp_path, monkeypatch):
    """An empty cache and PATH. Building and installing are replaced by stand-ins that note their calls."""
    monkeypatch.delenv("DRIFTBOARD_LLAMA_CPP")
    monkeypatch.setenv("DRIFTBOARD_CACHE", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    monkeypatch.setattr(finding, "cpu_features", lambda: "avx2")
    machine = SimpleNamespace(builds=0, broken=False)

    def build(folder, _progress):
        machine.builds += 1
        engine_that_says(CPU_LOG, folder / "bin")
        if machine.broken:
            raise Refusal("no compiler.")

    monkeypatch.setattr(compiling, "_compile_into", build)
    monkeypatch.setattr(
        finding, "install_packages", lambda prefix, *_: engine_that_says(SLOW_LOG, prefix / "bin")
    )
    return machine


def test_the_first_run_compiles_rather_than_use_a_build_without_vector_instructions(bare_machine, tmp_path):
    engine_that_says(SLOW_LOG, tmp_path / "path")
    assert [find_engine(SILENT).engine.origin for _ in range(2)] == ["tuned", "tuned"]
    assert bare_machine.builds == 1


@pytest.mark.parametrize("on_path", [False, True])
def test_a_failed_build_falls_back_once_to_an_engine_that_is_called_portable(bare_machine, tmp_path, on_path):
    if on_path:
        engine_that_says(SLOW_LOG, tmp_path / "path")
    bare_machine.broken, progress, notes = True, Progress(), []
    progress.note = notes.append
    assert [find_engine(progress).engine.origin for _ in range(2)] == ["portable", "portable"]
    assert bare_machine.builds == 1 and "no compiler." in notes[0]
    assert not compiling.tuned_folder().exists()
    bare_machine.broken = False
    assert "(tuned)" in CliRunner().invoke(engine, ["--build"]).stdout


def test_a_setting_that_names_no_engine_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", str(tmp_path))
    with pytest.raises(Refusal, match="no llama-server here"):
        find_engine(SILENT)
    monkeypatch.setenv("DRIFTBOARD_LLAMA_CPP", str(engine_that_says("hello", tmp_path / "old")))
    with pytest.raises(Refusal, match="does not report its build"):
        find_engine(SILENT)


def test_another_cpu_does_not_get_this_ones_build(monkeypatch):
    here = compiling.tuned_folder()
    monkeypatch.setattr(compiling, "cpu_features", lambda: "sse2")
    assert compiling.tuned_folder() != here


def test_a_source_with_another_hash_is_never_unpacked(tmp_path, monkeypatch):
    (tmp_path / source.PACKAGE).mkdir()
    (tmp_path / source.PACKAGE / f"llama_cpp_python-{source.VERSION}.tar.gz").write_bytes(b"other")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as index:
        threading.Thread(target=index.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{index.server_port}/")
        with pytest.raises(Refusal, match=source.SHA256):
            source.download_source(tmp_path / "source", SILENT)
        index.shutdown()
    assert not (tmp_path / "source").exists()
    with pytest.raises(Refusal, match="Check the network"):
        source.download_source(tmp_path / "source", SILENT)
