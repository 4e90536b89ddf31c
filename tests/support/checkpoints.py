"""Tiny random models in Hugging Face's layout, with SmolLM2's tokenizer."""

import json

import numpy as np

from driftboard.core.progress import SILENT
from driftboard.serving import hub
from support.serving import SMALL_MODEL

WIDTH, HEADS, VOCABULARY = 256, 4, 49152
_SQUARE, _NORM = (WIDTH, WIDTH), (WIDTH,)
_SEPARATE = {
    **{f"self_attn.{name}_proj": _SQUARE for name in "qkv"},
    **{f"mlp.{name}_proj": _SQUARE for name in ("gate", "up")},
}
_FUSED = {"self_attn.qkv_proj": (3 * WIDTH, WIDTH), "mlp.gate_up_proj": (2 * WIDTH, WIDTH)}
_LAYERS = {
    "Llama": _SEPARATE,
    "Qwen3": _SEPARATE | {f"self_attn.{name}_norm": (WIDTH // HEADS,) for name in "qk"},
    "Phi3": _FUSED,
    "Glm4": _FUSED,
}


def write_checkpoint(folder, architecture="Llama", dtype="F16", **settings):
    folder.mkdir(parents=True)
    config = {
        "architectures": [f"{architecture}ForCausalLM"],
        "model_type": architecture.lower(),
        "num_hidden_layers": 1,
        "max_position_embeddings": 512,
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "head_dim": WIDTH // HEADS,
        "num_attention_heads": HEADS,
        "num_key_value_heads": HEADS,
        "rms_norm_eps": 1e-5,
        "rope_theta": 10_000.0,
        "vocab_size": VOCABULARY,
        "tie_word_embeddings": True,
        "bos_token_id": 1,
        "eos_token_id": 2,
        "pad_token_id": 2,
    }
    (folder / "config.json").write_text(json.dumps(config | settings), encoding="utf-8")
    for file in ("tokenizer.json", "tokenizer_config.json"):
        (folder / file).write_bytes(hub.fetch(SMALL_MODEL, file, SILENT).read_bytes())
    layer = _LAYERS[architecture] | dict.fromkeys(("self_attn.o_proj", "mlp.down_proj"), _SQUARE)
    layer |= dict.fromkeys(("input_layernorm", "post_attention_layernorm"), _NORM)
    shapes = {"embed_tokens": (VOCABULARY, WIDTH), "norm": _NORM}
    shapes |= {f"layers.0.{name}": shape for name, shape in layer.items()}
    header, data, random = {}, bytearray(), np.random.default_rng(0)
    for name, shape in shapes.items():
        values = (random.random(shape, dtype=np.float32) - 0.5).astype({"F16": "<f2", "F32": "<f4"}[dtype])
        span = [len(data), len(data) + values.nbytes]
        header[f"model.{name}.weight"] = {"dtype": dtype, "shape": shape, "data_offsets": span}
        data += values.tobytes()
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    (folder / "model.safetensors").write_bytes(len(text).to_bytes(8, "little") + text + data)
    return folder


def edit_json(file, **changes):
    """A change to `...` removes the key."""
    data = json.loads(file.read_bytes()) | changes
    file.write_text(json.dumps({key: value for key, value in data.items() if value != ...}), encoding="utf-8")
