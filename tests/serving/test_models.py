"""Model sources. The Hub is a loopback server, reached by the real client."""

import hashlib
import json
import os
import re
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import gguf
import pytest

from driftboard import serving
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT
from driftboard.serving import cache
from driftboard.serving.llamacpp import names
from driftboard.serving.llamacpp.engine import find_engine
from support.checkpoints import write_checkpoint
from support.serving import cell

OBTAIN = """
import pathlib, sys, time
from driftboard.cli.progress import TerminalProgress
from driftboard.core.errors import Refusal
from driftboard.serving.llamacpp import models
time.sleep = lambda seconds: seconds >= 1 and sys.exit("The client waited to retry.")
try:
    print(models.obtain(sys.argv[1], None, pathlib.Path(), TerminalProgress(), *sys.argv[2:]).sha256)
except Refusal as refusal:
    sys.exit(str(refusal))
"""


class HubHandler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        path = re.sub(r"/resolve/\w+", "", self.path).lstrip("/")
        body = self.server.files.get(path)
        if listed := re.match(r"api/models/([^?]+)", path):
            files = [
                file.removeprefix(f"{listed[1]}/") for file in self.server.files if file.startswith(listed[1])
            ]
            info = {"id": listed[1], "sha": "a" * 40, "siblings": [{"rfilename": file} for file in files]}
            body = json.dumps(info).encode() if files else None
        elif self.command == "GET" and body is not None:
            self.server.downloads.append(path)
        self.send_response(404 if body is None else 200)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", sha256(body or b""))
        self.send_header("Content-Length", str(self.server.sizes.get(path, len(body or b""))))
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
        server.files, server.sizes, server.downloads = {}, {}, []
        server.obtain = lambda *name: subprocess.run(
            [sys.executable, "-c", OBTAIN, *name], env=environment, capture_output=True, encoding="utf-8"
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """The bytes of a tiny model's GGUF file, by type."""
    folder = write_checkpoint(tmp_path_factory.mktemp("tiny") / "tiny").parent
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DRIFTBOARD_LLAMA_CPP", "tuned")
        patch.setenv("DRIFTBOARD_LLAMA_CPP", str(find_engine(SILENT).server))
        patch.setenv("DRIFTBOARD_CACHE", str(folder / "cache"))
        return {
            kind: serving.prepare(cell("tiny", quantization=kind), folder).served.path.read_bytes()
            for kind in ("F16", "Q8_0", "Q4_0")
        }


@pytest.fixture
def q4_file(tmp_path, tiny):
    (tmp_path / "q4.gguf").write_bytes(tiny["Q4_0"])
    return tmp_path / "q4.gguf"


def sha256(data):
    return hashlib.sha256(data).hexdigest()


def test_a_gguf_file_from_the_hub_works_offline_afterwards(own_hub, q4_file):
    own_hub.files["owner/repo/sub/model.gguf"] = q4_file.read_bytes()
    online = own_hub.obtain("owner/repo/sub/model.gguf")
    assert online.stdout.strip() == cache.sha256_of(q4_file)
    assert "Downloading owner/repo/sub/model.gguf" in online.stderr
    own_hub.shutdown()
    own_hub.server_close()
    assert own_hub.obtain("owner/repo/sub/model.gguf").stdout == online.stdout
    (message,) = own_hub.obtain("owner/other").stderr.splitlines()
    assert "could not download owner/other" in message
    assert "Check the network" in message


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("owner/unknown", "the Hub offers no model owner/unknown"),
        ("owner/repo/page.gguf", "not a readable GGUF file"),
        ("owner/repo/other.gguf", "the Hub offers no other.gguf in owner/repo"),
    ],
)
def test_a_model_that_cannot_be_had_gets_one_message_and_leaves_nothing(own_hub, tmp_path, name, message):
    own_hub.files["owner/repo/page.gguf"] = b"<html>"
    (line,) = own_hub.obtain(name).stderr.splitlines()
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


@pytest.mark.parametrize(("code", "claimed"), [(b"\x01", "f16"), (b"\x07", "q8_0"), (b"\x0f", "q4_k_m")])
def test_a_label_that_the_tensors_contradict_is_not_believed(tmp_path, tiny, code, claimed):
    label = b"general.file_type\x04\0\0\0"
    (tmp_path / "mine.gguf").write_bytes(tiny["Q4_0"].replace(label + b"\x02", label + code, 1))
    with pytest.raises(Refusal, match=r"already quantized \(mixed\)"):
        serving.preflight(cell("mine.gguf", quantization=claimed), tmp_path)


def test_a_file_that_is_cut_short_or_has_no_chat_template_is_refused(tmp_path, tiny):
    (tmp_path / "cut.gguf").write_bytes(tiny["Q8_0"][:-1000])
    with pytest.raises(Refusal, match="it is cut short"):
        serving.preflight(cell("cut.gguf"), tmp_path)
    (tmp_path / "base.gguf").write_bytes(tiny["Q8_0"].replace(b".chat_template", b".chat_tempxxxx"))
    with pytest.raises(Refusal, match="has no chat template"):
        serving.prepare(cell("base.gguf"), tmp_path)
    serving.prepare(cell("base.gguf", engine_args="--chat-template chatml"), tmp_path)


@pytest.mark.parametrize(
    ("named", "quantization", "expected"),
    [
        (None, None, "BF16/m-BF16-00001-of-00002.gguf"),
        (None, "F16", "m.fp16.gguf"),
        ("q4_k_m", None, "m-Q4_K_M.gguf"),
        ("Q4_K_M", "Q2_K", "m-q2_k.gguf"),
        ("UD-Q4_K_XL", None, "m-UD-Q4_K_XL.gguf"),
        ("F16", "Q2_K", "m.fp16.gguf"),
        (None, "Q4_0", "BF16/m-BF16-00001-of-00002.gguf"),
    ],
)
def test_a_type_picks_its_file(named, quantization, expected):
    files = """BF16/m-BF16-00002-of-00002.gguf BF16/m-BF16-00001-of-00002.gguf m.fp16.gguf mmproj-F16.gguf
        m-Q4_K_M-00001-of-00002.gguf m-Q4_K_M-00002-of-00002.gguf m-Q4_K_M.gguf m-q2_k.gguf m-Q2_K_L.gguf
        m-UD-Q4_K_XL.gguf m-Q4_0_4_4.gguf README.md"""
    assert names.pick("it", names.gguf_models(files.split()), named, quantization) == expected


@pytest.mark.parametrize(
    ("named", "quantization", "message"),
    [
        (None, None, "no file at full precision. It has a-Q4_0"),
        ("Q5_0", None, "no Q5_0 file"),
        (None, "Q4_0", "several"),
    ],
)
def test_no_file_is_guessed(named, quantization, message):
    with pytest.raises(Refusal, match=message):
        names.pick("it", ["a-Q4_0.gguf", "b-Q4_0.gguf"], named, quantization)


def test_each_variant_gets_its_own_file_of_a_repository_and_no_other(own_hub, tiny):
    own_hub.files |= {f"owner/repo/m-{kind}.gguf": data for kind, data in tiny.items()}
    own_hub.files["owner/repo/config.json"] = b"{}"
    assert own_hub.obtain("hf.co/owner/repo:q8_0").stdout.strip() == sha256(tiny["Q8_0"])
    assert own_hub.obtain("owner/repo", "Q4_0").stdout.strip() == sha256(tiny["Q4_0"])
    assert own_hub.downloads == ["owner/repo/m-Q8_0.gguf", "owner/repo/m-Q4_0.gguf"]
    own_hub.shutdown()
    own_hub.server_close()
    assert own_hub.obtain("owner/repo", "Q8_0").stdout.strip() == sha256(tiny["Q8_0"])


def test_a_download_that_broke_off_is_not_taken_for_whole(own_hub, tiny):
    own_hub.files["owner/repo/m.gguf"] = tiny["Q4_0"][:-1000]
    assert "cut short" in own_hub.obtain("owner/repo/m.gguf").stderr
    own_hub.files["owner/repo/m.gguf"] = tiny["Q4_0"]
    assert own_hub.obtain("owner/repo/m.gguf").stdout.strip() == sha256(tiny["Q4_0"])


@pytest.mark.parametrize("weights", ["m-Q4_0.gguf", "model.safetensors"])
def test_a_model_too_large_for_the_machine_is_refused_before_its_download(own_hub, weights):
    own_hub.files |= {"owner/repo/config.json": b"{}", f"owner/repo/{weights}": b""}
    own_hub.sizes[f"owner/repo/{weights}"] = 10**15
    message = own_hub.obtain("owner/repo").stderr.splitlines()[-1]
    assert "GB of disk" in message and "1,000,000.0 GB of memory" in message
    assert f"owner/repo/{weights}" not in own_hub.downloads


def test_a_split_model_is_served_from_a_folder_and_downloaded_whole(own_hub, own_cache, tmp_path, tiny):
    (tmp_path / "whole.gguf").write_bytes(tiny["F16"])
    (tmp_path / "parts").mkdir()
    split(tmp_path / "whole.gguf", tmp_path / "parts" / "m-F16.gguf")
    first, second = sorted((tmp_path / "parts").iterdir())
    for name, quantization in ((f"parts/{second.name}", "f16"), ("parts", "q8_0")):
        with serving.serve(cell(name, quantization=quantization), tmp_path, context_tokens=256) as server:
            source, _ = server.evidence().model_files
        assert (source.name, source.size) == (first.name, first.stat().st_size + second.stat().st_size)
    own_hub.files |= {f"owner/repo/F16/{part.name}": part.read_bytes() for part in (first, second)}
    assert own_hub.obtain("owner/repo:F16").stdout.strip() == source.sha256
    second.unlink()
    with pytest.raises(Refusal, match=f"{second.name} is missing"):
        serving.preflight(cell("parts"), tmp_path)


def split(source, target):
    reader = gguf.GGUFReader(source)
    writer = gguf.GGUFWriter(target, "llama", split_max_tensors=len(reader.tensors) - 2)
    for key, field in reader.fields.items():
        if not key.startswith(("GGUF.", "general.architecture")):
            writer.add_key_value(key, field.contents(), *field.types)
    for tensor in reader.tensors:
        writer.add_tensor(tensor.name, tensor.data)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture
def pulled(tmp_path, monkeypatch, tiny):
    """Ollama's store, with one model under the given manifest's path."""

    def pull(manifest, kinds=("template", "model")):
        store, digest = tmp_path / "ollama", sha256(tiny["Q4_0"])
        monkeypatch.setenv("OLLAMA_MODELS", str(store))
        (store / "manifests" / manifest).parent.mkdir(parents=True)
        (store / "blobs").mkdir()
        (store / "blobs" / f"sha256-{digest}").write_bytes(tiny["Q4_0"])
        layers = [
            {"mediaType": f"application/vnd.ollama.image.{kind}", "digest": f"sha256:{digest}"}
            for kind in kinds
        ]
        (store / "manifests" / manifest).write_text(json.dumps({"layers": layers}), encoding="utf-8")
        return digest

    return pull


@pytest.mark.parametrize(
    ("name", "manifest"),
    [
        ("llama3.2:3b", "registry.ollama.ai/library/llama3.2/3b"),
        ("Llama3.2", "registry.ollama.ai/library/llama3.2/latest"),
        ("ollama:someone/mine", "registry.ollama.ai/someone/mine/latest"),
        ("hf.co/owner/repo:Q4_0", "hf.co/owner/repo/Q4_0"),
    ],
)
def test_a_model_that_ollama_has_pulled_is_used_where_it_lies(tmp_path, pulled, name, manifest):
    digest = pulled(manifest)
    _, served = serving.prepare(cell(name, quantization="q4_0"), tmp_path).model_files
    assert (served.name, served.sha256) == (name, digest)


def test_ollamas_adapter_is_not_dropped_in_silence(tmp_path, pulled):
    pulled("registry.ollama.ai/library/mine/latest", ("model", "adapter"))
    with pytest.raises(Refusal, match="not one GGUF file of weights"):
        serving.preflight(cell("mine"), tmp_path)
    with pytest.raises(Refusal, match="no model that Ollama has pulled"):
        serving.preflight(cell("mine:other"), tmp_path)
