"""Convert a model like SmolLM2 to GGUF without torch, so that a first run needs no large download.

It takes only what it understands in full, and gives the same tensors and tokens as llama.cpp's converter.
"""

import math
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from driftboard.serving.llamacpp.checkpoint import Tensor, read_json, tensors

# numpy has no bfloat16, so those weights are moved as 16-bit words.
_STORAGE = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}
_FILE_TYPES = {
    "F32": gguf.LlamaFileType.ALL_F32,
    "F16": gguf.LlamaFileType.MOSTLY_F16,
    "BF16": gguf.LlamaFileType.MOSTLY_BF16,
}
# A key of config.json is in one of these four groups, or the model is not understood.
_REQUIRED = {"architectures": ["LlamaForCausalLM"], "model_type": "llama"}
_ASSUMED = {
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_scaling": None,
    "rope_interleaved": False,
    "pretraining_tp": 1,
}
_COUNTS = """num_hidden_layers max_position_embeddings hidden_size intermediate_size num_attention_heads
    vocab_size"""
_OTHERS = """num_key_value_heads head_dim rms_norm_eps rope_theta rope_parameters bos_token_id eos_token_id
    pad_token_id tie_word_embeddings attention_dropout initializer_range is_llama_config use_cache
    dtype torch_dtype transformers_version transformers.js_config _name_or_path"""
_SMOLLM_SPLIT = [
    {"type": "Digits", "individual_digits": True},
    {"type": "ByteLevel", "add_prefix_space": False, "use_regex": True},
]
_BPE_EXTRAS = ("ignore_merges", "byte_fallback", "continuing_subword_prefix", "end_of_word_suffix")


def objection(folder: Path) -> str | None:
    """The first thing in the model's settings files that this converter does not understand."""
    config = read_json(folder / "config.json")
    known = {*_REQUIRED, *_ASSUMED, *_COUNTS.split(), *_OTHERS.split()}
    rope = config.get("rope_parameters")
    plain_rope = rope is None or (
        set(rope) == {"rope_type", "rope_theta"}
        and rope["rope_type"] == "default"
        and config.get("rope_theta", rope["rope_theta"]) == rope["rope_theta"]
    )
    objections = [
        *(key for key in config if key not in known),
        *(key for key, value in _REQUIRED.items() if config.get(key) != value),
        *(key for key, value in _ASSUMED.items() if config.get(key, value) != value),
        *(key for key in _COUNTS.split() if type(config.get(key)) is not int),
        *(key for key in ("num_key_value_heads", "head_dim") if type(config.get(key) or 1) is not int),
        *([] if "rms_norm_eps" in config else ["rms_norm_eps"]),
        *(key for key in ("rms_norm_eps", "rope_theta") if not isinstance(config.get(key, 1), int | float)),
        *([] if plain_rope else ["rope_parameters"]),
    ]
    return objections[0] if objections else None if _has_smollm_tokenizer(folder, config) else "tokenizer"


def knows_tensors(folder: Path, weights: list[str]) -> bool:
    found = _named_tensors(folder, weights)
    matrices = {tensor.dtype for _, tensor in found if len(tensor.shape) > 1}
    return len(matrices) == 1 and all(name and tensor.dtype in _STORAGE for name, tensor in found)


def convert(folder: Path, weights: list[str], output: Path) -> None:
    config, found = read_json(folder / "config.json"), _named_tensors(folder, weights)
    writer = gguf.GGUFWriter(output, "llama")
    writer.add_file_type(next(_FILE_TYPES[tensor.dtype] for _, tensor in found if len(tensor.shape) > 1))
    _describe_model(writer, config)
    _describe_tokenizer(writer, folder, config)
    for name, tensor in found:
        dtype = "F32" if len(tensor.shape) == 1 else tensor.dtype
        storage = np.dtype(_STORAGE[dtype])
        size = math.prod(tensor.shape) * storage.itemsize
        writer.add_tensor_info(name, tensor.shape, storage, size, gguf.GGMLQuantizationType[dtype])
    try:
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for _, tensor in found:
            writer.write_tensor_data(_as_llama_cpp_wants(tensor, config))
    finally:
        writer.close()


def _named_tensors(folder: Path, weights: list[str]) -> list[tuple[str, Tensor]]:
    """Each under llama.cpp's name for it, which is empty if it has none."""
    layers = read_json(folder / "config.json")["num_hidden_layers"]
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
    return [
        (names.get_name(tensor.name, try_suffixes=(".weight",)) or "", tensor)
        for tensor in tensors(folder, weights)
        if not tensor.name.endswith("inv_freq")
    ]


def _has_smollm_tokenizer(folder: Path, config: dict[str, Any]) -> bool:
    if not all((folder / file).exists() for file in ("tokenizer.json", "tokenizer_config.json")):
        return False
    tokenizer, settings = read_json(folder / "tokenizer.json"), read_json(folder / "tokenizer_config.json")
    steps = (tokenizer.get("pre_tokenizer") or {}).get("pretokenizers", [])
    added = {token["content"]: token for token in tokenizer["added_tokens"]}
    return (
        tokenizer["model"].get("type") == "BPE"
        and not any(map(tokenizer["model"].get, _BPE_EXTRAS))
        and tokenizer.get("normalizer") is None
        and len(steps) == len(_SMOLLM_SPLIT)
        and all(wanted.items() <= step.items() for wanted, step in zip(_SMOLLM_SPLIT, steps, strict=True))
        and (tokenizer.get("post_processor") or {"type": "ByteLevel"})["type"] == "ByteLevel"
        and not any(map(settings.get, ("add_bos_token", "add_eos_token", "add_prefix_space", "auto_map")))
        and all(token["special"] for token in added.values())
        and {token["content"] for token in settings.get("added_tokens_decoder", {}).values()} <= set(added)
        and added.get(str(settings.get("eos_token")), {}).get("id", -1) == config.get("eos_token_id")
        and isinstance(_chat_template(folder), str)
    )


def _chat_template(folder: Path) -> Any:
    if (folder / "chat_template.jinja").exists():
        return (folder / "chat_template.jinja").read_text(encoding="utf-8")
    return read_json(folder / "tokenizer_config.json").get("chat_template")


def _key_value_heads(config: dict[str, Any]) -> int:
    return int(config.get("num_key_value_heads") or config["num_attention_heads"])


def _as_llama_cpp_wants(tensor: Tensor, config: dict[str, Any]) -> NDArray[Any]:
    raw = np.memmap(tensor.file, mode="r")[tensor.start : tensor.end]
    values = np.asarray(raw).view(_STORAGE[tensor.dtype]).reshape(tensor.shape)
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
    tokenizer = read_json(folder / "tokenizer.json")
    settings = read_json(folder / "tokenizer_config.json")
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
    writer.add_chat_template(_chat_template(folder))
