"""Model sources and their cache. The Hub is a loopback server, reached by the real client."""

import errno
import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from driftboard import serving
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT
from driftboard.serving import cache, hub
from driftboard.serving.llamacpp import models
from support.serving import SMALL_MODEL, cell

OBTAIN = """
import pathlib, sys, time
from driftboard.cli.progress import TerminalProgress
from driftboard.core.errors import Refusal
from driftboard.serving.llamacpp import models
time.sleep = lambda seconds: seconds >= 1 and sys.exit("The client waited to retry.")
try:
    print(models.obtain(sys.argv[1], None, pathlib.Path(), TerminalProgress()).record("source").sha256)
except Refusal as refusal:
    sys.exit(str(refusal))
"""


class HubHandler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        body = self.server.files.get(self.path.replace("/resolve/main", "").lstrip("/"))
        self.send_response(404 if body is None else 200)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", hashlib.sha256(body or b"").hexdigest())
        self.send_header("Content-Length", str(len(body or b"")))
        self.end_headers()
        return body or b""

    def do_GET(self):
        self.wfile.write(self.do_HEAD())

    def log_message(self, *_):
        pass


@pytest.fixture
def own_hub(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), HubHandler) as server:
        environment = os.environ | {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path / "hub"),
            "HF_HUB_CACHE": str(tmp_path / "hub"),
            "DRIFTBOARD_CACHE": str(tmp_path / "cache"),
        }
        server.files = {}
        server.obtain = lambda name: subprocess.run(
            [sys.executable, "-c", OBTAIN, name], env=environment, capture_output=True, encoding="utf-8"
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def q4_file(tmp_path):
    return serving.prepare(cell(quantization="q4_0"), tmp_path).served.path


@pytest.fixture
def local_model(tmp_path):
    folder = tmp_path / "models" / "mine"
    folder.mkdir(parents=True)
    for file in ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"):
        (folder / file).symlink_to(hub.fetch(SMALL_MODEL, file, SILENT))
    return folder


def replace(file, content):
    file.unlink()
    file.write_bytes(content)


def test_a_gguf_file_from_the_hub_works_offline_afterwards(own_hub, q4_file):
    own_hub.files["owner/repo/sub/model.gguf"] = q4_file.read_bytes()
    online = own_hub.obtain("owner/repo/sub/model.gguf")
    assert online.stdout.strip() == cache.sha256_of(q4_file)
    assert "Downloading owner/repo/sub/model.gguf" in online.stderr
    own_hub.shutdown()
    own_hub.server_close()
    assert own_hub.obtain("owner/repo/sub/model.gguf").stdout == online.stdout
    _, message = own_hub.obtain("owner/other").stderr.splitlines()
    assert "could not download owner/other" in message
    assert "Check the network" in message


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("owner/unknown", "the Hub offers no config.json in owner/unknown"),
        ("owner/repo/page.gguf", "not a readable GGUF file"),
        ("owner/repo", "its architectures is ['Qwen2ForCausalLM']. Name a GGUF file"),
    ],
)
def test_a_model_that_cannot_be_had_gets_one_message_and_leaves_nothing(own_hub, tmp_path, name, message):
    own_hub.files["owner/repo/page.gguf"] = b"<html>"
    own_hub.files["owner/repo/config.json"] = b'{"architectures": ["Qwen2ForCausalLM"]}'
    _, line = own_hub.obtain(name).stderr.splitlines()
    assert message in line
    assert not [entry for entry in (tmp_path / "cache" / "models").iterdir() if entry.is_dir()]


def test_a_quantized_file_is_served_as_it_is_and_never_quantized_again(tmp_path, q4_file):
    (tmp_path / "mine.gguf").symlink_to(q4_file)
    for quantization in (None, "int4"):
        source, served = serving.prepare(cell("mine.gguf", quantization=quantization), tmp_path).model_files
        assert source.name == "mine.gguf"
        assert source.sha256 == served.sha256
    for quantization in ("q8_0", "f16"):
        with pytest.raises(Refusal, match=r"already quantized \(Q4_0\)"):
            serving.preflight(cell("mine.gguf", quantization=quantization), tmp_path)


def test_a_label_that_the_tensors_contradict_is_not_believed(tmp_path, q4_file):
    label = b"general.file_type\x04\0\0\0"
    (tmp_path / "mine.gguf").write_bytes(q4_file.read_bytes().replace(label + b"\x02", label + b"\x01", 1))
    with pytest.raises(Refusal, match=r"already quantized \(mixed\)"):
        serving.preflight(cell("mine.gguf", quantization="f16"), tmp_path)


def test_a_local_folder_converts_to_the_same_file_as_the_hub_model(tmp_path, local_model, monkeypatch):
    from_hub = models.obtain(SMALL_MODEL, None, tmp_path, SILENT).record("source")
    monkeypatch.setenv("DRIFTBOARD_CACHE", str(tmp_path / "cache"))
    (local_model / "model.safetensors").rename(local_model / "part-1.safetensors")
    index = {"weight_map": {"model.norm.weight": "part-1.safetensors"}}
    (local_model / "model.safetensors.index.json").write_text(json.dumps(index), encoding="utf-8")
    local = models.obtain("models/mine", None, tmp_path, SILENT).record("source")
    assert (local.name, local.sha256) == ("mine", from_hub.sha256)
    config = local_model / "config.json"
    replace(config, config.read_bytes().replace(b"8192", b"4096"))
    assert models.obtain("models/mine", None, tmp_path, SILENT).header.trained_context == 4096
    shutil.rmtree(tmp_path / "cache")


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("model.safetensors", lambda data: data[:100_000], "not a whole safetensors model"),
        ("config.json", lambda data: data[:100], "not a whole safetensors model"),
        ("config.json", lambda data: data.replace(b'scaling": null', b'scaling": {"a": 1}'), "rope_scaling"),
        ("tokenizer.json", lambda data: data.replace(b'"Digits"', b'"Split"'), "tokenizer is not SmolLM's"),
        ("tokenizer_config.json", lambda data: data.replace(b"chat_template", b"other"), "no chat template"),
    ],
)
def test_a_folder_that_would_convert_wrongly_is_refused(
    tmp_path, local_model, monkeypatch, file, damage, message
):
    monkeypatch.setenv("DRIFTBOARD_CACHE", str(tmp_path / "cache"))
    replace(local_model / file, damage((local_model / file).read_bytes()))
    with pytest.raises(Refusal, match=message):
        models.obtain("models/mine", None, tmp_path, SILENT)


def test_what_a_killed_process_left_is_not_taken_for_whole(tmp_path):
    killed = (
        "import os, pathlib, sys; from driftboard.serving.cache import fill_once; "
        "fill_once(pathlib.Path(sys.argv[1]), lambda to: ((to / 'half').touch(), os._exit(9)), None)"
    )
    entry = tmp_path / "entry"
    subprocess.run([sys.executable, "-c", killed, entry])
    assert (entry / "half").exists()
    cache.fill_once(entry, lambda folder: (folder / "all").touch(), SILENT)
    assert [file.name for file in entry.glob("[!.]*")] == ["all"]


def test_an_entry_is_filled_once_by_many(tmp_path):
    fills = []

    def fill(folder: Path):
        fills.append(folder)
        threading.Event().wait(0.2)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: cache.fill_once(tmp_path / "entry", fill, SILENT), range(4)))
    assert len(fills) == 1


def fails_midway(folder):
    (folder / "half").touch()
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("fill", [fails_midway, lambda folder: cache.require_space(folder, 2**62)])
def test_a_full_disk_gets_one_message_and_its_space_back(tmp_path, fill):
    with pytest.raises(Refusal, match=r"the disk is full.*DRIFTBOARD_CACHE"):
        cache.fill_once(tmp_path / "entry", fill, SILENT)
    assert not (tmp_path / "entry").exists()
