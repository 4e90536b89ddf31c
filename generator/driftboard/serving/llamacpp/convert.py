"""Convert a Llama-architecture safetensors model to GGUF at its own precision, without torch."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from driftboard.core.errors import Refusal

_ASK_FOR_GGUF = "Name a GGUF file of it instead, such as owner/repo/file.gguf."
# numpy has no bfloat16, so those weights are moved as 16-bit words.
_STORAGE = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}
_FILE_TYPES = {
    "F32": gguf.LlamaFileType.ALL_F32,
    "F16": gguf.LlamaFileType.MOSTLY_F16,
    "BF16": gguf.LlamaFileType.MOSTLY_BF16,
}
# What llama.cpp's Llama graph assumes. A model that differs would load, and answer wrongly.
_ASSUMED = {
    "architectures": ["LlamaForCausalLM"],
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_scaling": None,
    "rope_interleaved": False,
    "quantization_config": None,
}
_SMOLLM_SPLIT = [
    {"type": "Digits", "individual_digits": True},
    {"type": "ByteLevel", "add_prefix_space": False, "use_regex": True},
]


@dataclass(frozen=True)
class _Tensor:
    name: str
    dtype: str
    values: NDArray[Any]


def _read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def require_llama(folder: Path, name: str) -> None:
    config = _read_json(folder / "config.json")
    rope = config.get("rope_parameters") or {}
    if rope.get("rope_type", "default") != "default":
        config["rope_scaling"] = rope
    for key, assumed in _ASSUMED.items():
        if config.get(key, assumed) != assumed:
            raise Refusal(f"model: {name} cannot be converted: its {key} is {config[key]}. {_ASK_FOR_GGUF}")


def require_smollm_tokenizer(folder: Path, name: str) -> None:
    if not (folder / "tokenizer.json").exists() or not _is_smollm(_read_json(folder / "tokenizer.json")):
        raise Refusal(f"model: {name} cannot be converted: its tokenizer is not SmolLM's. {_ASK_FOR_GGUF}")


def weight_files(folder: Path) -> list[str]:
    index = folder / "model.safetensors.index.json"
    return sorted(set(_read_json(index)["weight_map"].values())) if index.exists() else ["model.safetensors"]


def convert(folder: Path, output: Path, name: str) -> None:
    require_llama(folder, name)
    require_smollm_tokenizer(folder, name)
    if not chat_template(folder):
        raise Refusal(f"model: {name} has no chat template. Name the instruct version of the model.")
    config = _read_json(folder / "config.json")
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    tensors = [tensor for file in weight_files(folder) for tensor in _read_tensors(folder / file)]
    writer = gguf.GGUFWriter(output, "llama")
    writer.add_file_type(_FILE_TYPES[max(tensors, key=lambda tensor: tensor.values.size).dtype])
    _describe_model(writer, config)
    _describe_tokenizer(writer, folder, config)
    for tensor in tensors:
        new_name = names.get_name(tensor.name, try_suffixes=(".weight",))
        if new_name is None:
            raise ValueError(f"unknown tensor {tensor.name}")
        dtype = "F32" if tensor.values.ndim == 1 else tensor.dtype
        storage = np.dtype(_STORAGE[dtype])
        size = tensor.values.size * storage.itemsize
        writer.add_tensor_info(new_name, tensor.values.shape, storage, size, gguf.GGMLQuantizationType[dtype])
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for tensor in tensors:
            writer.write_tensor_data(_as_llama_cpp_wants(tensor, config))
    finally:
        writer.close()


def _is_smollm(tokenizer: dict[str, Any]) -> bool:
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    return (
        tokenizer["model"].get("type") == "BPE"
        and tokenizer.get("normalizer") is None
        and len(steps) == len(_SMOLLM_SPLIT)
        and all(wanted.items() <= step.items() for wanted, step in zip(_SMOLLM_SPLIT, steps, strict=True))
    )


def chat_template(folder: Path) -> Any:
    if (folder / "chat_template.jinja").exists():
        return (folder / "chat_template.jinja").read_text(encoding="utf-8")
    return _read_json(folder / "tokenizer_config.json").get("chat_template")


def _read_tensors(path: Path) -> Iterable[_Tensor]:
    raw = np.memmap(path, mode="r")
    start = 8 + int.from_bytes(raw[:8].tobytes(), "little")
    for name, entry in sorted(json.loads(raw[8:start].tobytes()).items()):
        if name != "__metadata__" and not name.endswith("inv_freq"):
            first, last = entry["data_offsets"]
            values = raw[start + first : start + last].view(_STORAGE[entry["dtype"]])
            yield _Tensor(name, entry["dtype"], values.reshape(entry["shape"]))


def _key_value_heads(config: dict[str, Any]) -> int:
    return int(config.get("num_key_value_heads") or config["num_attention_heads"])


def _as_llama_cpp_wants(tensor: _Tensor, config: dict[str, Any]) -> NDArray[Any]:
    values = np.asarray(tensor.values)
    if values.ndim == 1:
        return (values.astype("<u4") << 16).view("<f4") if tensor.dtype == "BF16" else values.astype("<f4")
    if tensor.name.endswith(("q_proj.weight", "k_proj.weight")):
        # The Hub's layout rotates a head's two halves; llama.cpp rotates neighbouring pairs.
        heads = config["num_attention_heads"] if "q_proj" in tensor.name else _key_value_heads(config)
        return values.reshape(heads, 2, -1, values.shape[1]).swapaxes(1, 2).reshape(values.shape)
    return values


def _describe_model(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    head_size = config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(_key_value_heads(config))
    writer.add_key_length(head_size)
    writer.add_value_length(head_size)
    writer.add_rope_dimension_count(head_size)
    writer.add_rope_freq_base((config.get("rope_parameters") or config).get("rope_theta", 10_000))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_vocab_size(config["vocab_size"])


def _describe_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = _read_json(folder / "tokenizer.json")
    settings = _read_json(folder / "tokenizer_config.json")
    tokens = [f"[PAD{number}]" for number in range(config["vocab_size"])]
    kinds = [gguf.TokenType.UNUSED] * len(tokens)
    for token, number in tokenizer["model"]["vocab"].items():
        tokens[number], kinds[number] = token, gguf.TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        tokens[added["id"]] = added["content"]
        kinds[added["id"]] = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds)
    merges = tokenizer["model"]["merges"]
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    for role, add in (("bos_token", writer.add_bos_token_id), ("eos_token", writer.add_eos_token_id)):
        if token := settings.get(role):
            add(tokens.index(token if isinstance(token, str) else token["content"]))
    writer.add_add_bos_token(False)  # the chat template writes every special token
    writer.add_chat_template(chat_template(folder))
