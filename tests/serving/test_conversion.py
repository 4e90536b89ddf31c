"""The light converter beside llama.cpp's own, and the models that only the latter takes."""

import contextlib
import json

import gguf
import numpy as np
import pytest

from driftboard import serving
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT
from driftboard.serving import hub
from driftboard.serving.cache import cache_root, fill_once
from driftboard.serving.llamacpp import checkpoint, converter, light_converter, models
from driftboard.serving.llamacpp.source import COMMIT
from support.checkpoints import edit_json, write_checkpoint
from support.serving import SMALL_MODEL, cell, post

AWKWARD_TEXT = "<|im_start|>user\nIt's 1234.5 mg,  naïve\t\r\n\n 日本語 🚑 don't!!! <|im_end|><repo_name> "


def test_the_light_converter_gives_the_tensors_and_tokens_of_llama_cpps_own(tmp_path):
    def convert_upstream(entry):
        files = ["model.safetensors", *checkpoint.settings_files(hub.snapshot(SMALL_MODEL).files)]
        *_, folder = [hub.fetch(SMALL_MODEL, file, SILENT).parent for file in files]
        converter.convert_upstream(SMALL_MODEL, folder, files, entry / "model.gguf", [], SILENT)

    theirs = (
        fill_once(cache_root() / "models" / f"test-reference-{COMMIT}", convert_upstream, SILENT)
        / "model.gguf"
    )
    folder, ours = hub.fetch(SMALL_MODEL, "model.safetensors", SILENT).parent, tmp_path / "ours.gguf"
    for file in ("config.json", "tokenizer.json", "tokenizer_config.json"):
        hub.fetch(SMALL_MODEL, file, SILENT)
    assert light_converter.objection(folder) is None
    light_converter.convert(folder, ["model.safetensors"], ours)
    light, upstream = gguf.GGUFReader(ours), gguf.GGUFReader(theirs)
    expected = {tensor.name: tensor for tensor in upstream.tensors}
    assert {tensor.name for tensor in light.tensors} == set(expected)
    for tensor in light.tensors:
        assert tensor.tensor_type == expected[tensor.name].tensor_type
        assert np.array_equal(tensor.data, expected[tensor.name].data), tensor.name
    for key in light.fields.keys() - {"GGUF.kv_count"}:
        assert light.fields[key].contents() == upstream.fields[key].contents(), key
    assert {key for key in upstream.fields if key.startswith("llama.")} <= set(light.fields)
    tokens = []
    for file in (ours, theirs):
        with serving.serve(cell(str(file)), tmp_path, context_tokens=256) as server:
            tokens.append(post(server, "/tokenize", content=AWKWARD_TEXT, add_special=True)["tokens"])
    assert tokens[0] == tokens[1] and len(tokens[0]) > 20


@pytest.fixture(scope="module")
def llama(tmp_path_factory):
    return write_checkpoint(tmp_path_factory.mktemp("llama") / "tiny")


@pytest.fixture
def copied(llama, tmp_path):
    (tmp_path / "tiny").mkdir()
    for file in llama.iterdir():
        (tmp_path / "tiny" / file.name).write_bytes(file.read_bytes())
    return tmp_path / "tiny"


@pytest.mark.parametrize(
    ("file", "changes", "objection"),
    [
        ("config.json", {"rope_parameters": {"rope_type": "default", "rope_theta": 10_000}}, None),
        ("config.json", {"architectures": ...}, "architectures"),
        ("config.json", {"architectures": ["Qwen2ForCausalLM"]}, "architectures"),
        ("config.json", {"rope_scaling": {"rope_type": "llama3", "factor": 8}}, "rope_scaling"),
        ("config.json", {"rope_parameters": {"type": "linear", "factor": 2}}, "rope_parameters"),
        ("config.json", {"rope_parameters": {"rope_type": "default", "rope_theta": 5}}, "rope_parameters"),
        ("config.json", {"hidden_size": "256"}, "hidden_size"),
        ("config.json", {"sliding_window": 64}, "sliding_window"),
        ("config.json", {"a_key_of_next_year": 1}, "a_key_of_next_year"),
        ("config.json", {"attention_bias": True}, "attention_bias"),
        ("config.json", {"eos_token_id": [0, 2]}, "tokenizer"),
        ("tokenizer.json", {"normalizer": {"type": "NFC"}}, "tokenizer"),
        ("tokenizer.json", {"pre_tokenizer": {"type": "Metaspace"}}, "tokenizer"),
        ("tokenizer.json", {"post_processor": {"type": "TemplateProcessing"}}, "tokenizer"),
        ("tokenizer_config.json", {"add_bos_token": True}, "tokenizer"),
        ("tokenizer_config.json", {"chat_template": [{"name": "default", "template": ""}]}, "tokenizer"),
    ],
)
def test_the_light_converter_takes_only_what_it_fully_understands(copied, file, changes, objection):
    edit_json(copied / file, **changes)
    assert light_converter.objection(copied) == objection


@pytest.mark.parametrize(("architecture", "dtype"), [("Qwen3", "F16"), ("Phi3", "F32")])
def test_another_architecture_converts_at_its_own_precision_and_answers(
    with_converter, tmp_path, architecture, dtype
):
    write_checkpoint(tmp_path / "tiny", architecture, dtype, original_max_position_embeddings=512)
    tiny = cell("tiny", quantization=dtype)
    with serving.serve(tiny, tmp_path, context_tokens=256) as server:
        assert post(server, "/completion", prompt="Hello", n_predict=1)["tokens_predicted"] == 1
        evidence = server.evidence()
    assert evidence.verification == "verified"
    assert evidence.model_files[0].sha256 == evidence.model_files[1].sha256
    converted = serving.prepare(tiny, tmp_path).served.path.read_bytes()
    assert architecture.lower().encode() in converted[:100] and bytes(tmp_path) not in converted


def test_a_models_own_code_is_never_run(with_converter, tmp_path):
    """llama.cpp's converter trusts the code of this architecture's tokenizer, wherever it lies."""
    folder = write_checkpoint(tmp_path / "tiny", "Glm4")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\n", encoding="utf-8")
    own = {"AutoTokenizer": [f"{folder}--own.Own", None]}
    edit_json(folder / "tokenizer_config.json", tokenizer_class="Own", auto_map=own)
    with contextlib.suppress(Refusal):
        models.obtain("tiny", None, tmp_path, SILENT)
    assert not (tmp_path / "ran").exists()


def test_an_architecture_that_llama_cpp_lacks_is_refused_in_its_words(with_converter, copied):
    edit_json(copied / "config.json", architectures=["NextYearForCausalLM"])
    with pytest.raises(Refusal, match=r"cannot convert tiny: .*NextYearForCausalLM is not supported"):
        models.obtain("tiny", None, copied.parent, SILENT)
    assert not [entry for entry in (with_converter / "models").iterdir() if entry.is_dir()]


def test_a_folder_is_converted_again_when_it_changes_and_however_it_is_split(own_cache, copied):
    whole = models.obtain("tiny", None, copied.parent, SILENT).record("source")
    (copied / "model.safetensors").rename(copied / "part-1.safetensors")
    index = {"weight_map": {"model.norm.weight": "part-1.safetensors"}}
    (copied / "model.safetensors.index.json").write_text(json.dumps(index), encoding="utf-8")
    assert models.obtain("tiny", None, copied.parent, SILENT).record("source") == whole
    edit_json(copied / "config.json", max_position_embeddings=4096)
    assert models.obtain("tiny", None, copied.parent, SILENT).header.trained_context == 4096


@pytest.mark.parametrize(
    ("file", "content", "reason"),
    [
        ("model.safetensors", slice(100_000), "model.safetensors is cut short"),
        ("model.safetensors", slice(0), "Error"),
        ("config.json", slice(100), "config.json is not JSON"),
        (
            "model.safetensors.index.json",
            b'{"weight_map": {"a": "../other.safetensors"}}',
            "it lacks ../other",
        ),
    ],
)
def test_a_damaged_folder_is_refused(own_cache, copied, file, content, reason):
    (copied / file).write_bytes(
        (copied / file).read_bytes()[content] if isinstance(content, slice) else content
    )
    with pytest.raises(Refusal, match=f"not a whole safetensors model .*{reason}"):
        models.obtain("tiny", None, copied.parent, SILENT)


@pytest.mark.parametrize("kind", ["q4_k_m", "q3_k_m", "q2_k"])
def test_the_smallest_types_are_made_and_verified(own_cache, llama, kind):
    with serving.serve(cell("tiny", quantization=kind), llama.parent, context_tokens=256) as server:
        (setting,) = server.evidence().settings
    assert setting.applied == kind.upper() and f" {kind[:2]}_K" in setting.proof
