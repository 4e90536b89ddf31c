"""What may be stored and published of the free text in an experiment's settings.

No list of secret names can be complete, so a setting's text is hidden unless it is known to be harmless.
Each function leaves its own result as it is.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

HIDDEN = "[hidden]"

# The fixed choices of the protocols, of llama.cpp and of vLLM.
_WORDS = """
    true false on off yes no none null auto all any default enabled disabled required adaptive
    minimal low medium high xhigh max concise detailed flex priority scale standard standard_only
    text json json_object json_schema function tool ephemeral allow deny price latency throughput
    top_k top_p min_p typ_p top_n_sigma temperature penalties dry xtc deepseek
    linear yarn layer row mean cls last distribute isolate numactl cpu cuda ngram draft_model eagle eagle3 mtp
    half float awq gptq compressed-tensors flash flash_attn flashinfer triton_attn flex_attention xformers
    hermes mistral llama3_json pythonic openai qwen3 deepseek_r1 chatml
"""
_HARMLESS_WORDS = frozenset([*_WORDS.split(), "", HIDDEN])
_NUMBER = r"[-+]?\d+(?:\.\d+)?(?:e[-+]?\d+)?"
_HARMLESS_SHAPE = re.compile(
    rf"""{_NUMBER}[kmg]?(?:[,-]{_NUMBER}){{0,15}}
    | (?:[it]?q\d|b?f(?:p|loat)?\d\d?|u?int\d|[mn][xv]fp\d)(?:_[\dklmnsx]{{1,3}}|_e\dm\d){{0,2}}  # a type
    | \W{{1,8}} | </?s> | <\|[a-z_]{{1,20}}\|>  # a stop sequence without words
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FIELD = re.compile(r"[a-z][a-zA-Z_]{0,47}\d{0,2}|\d{1,7}")
_FLAG = re.compile(r"-[A-Z][a-z\d]?|--?[a-z]+\d{0,2}(?:[-_.][a-z]+\d{0,2}){0,7}")
# Under these, even a number is no setting.
_CREDENTIAL = re.compile(
    r"(?:key|token|secret|password|auth|pin|user|account|org|project)(?:[-_]?id)?$", re.I
)

_ADDRESS = re.compile(r"\b[a-zA-Z][\w+.-]{0,15}://[^\s/]*(\S*)")
_PARAMETERS = re.compile(r"[?#;&]\S*=\S*|[^\s/:]+:[^\s/@]+@")
_ROOT = r"""(?:^|(?<=[=,:@+("'\s]))(?:[A-Za-z]:|~\w*|\$\w+|\.{1,2})?[/\\](?!\s)"""
_HOME = re.compile(_ROOT + r"(?:home|Users)[/\\][^/\\\s]+[/\\]?(?=$|\s)")
_FOLDERS = re.compile(_ROOT + r"""(?:[^=,"']*[/\\](?=[^/\\=,"']))?""")
_KEY = re.compile(
    r"""(?<![A-Za-z\d])(?:sk-|hf_|gsk_|xai-|gh[pousr]_|github_pat_|glpat-|AIza|AKIA|eyJ)[\w.-]{12,}
    | (?i:bearer\s|(?:key|token|secret|password)[=:])\s*\S+
    | (?<![A-Za-z\d])(?=[a-z\d]*[A-Z])(?=[A-Z\d]*[a-z])(?=[A-Za-z]*\d)[A-Za-z\d]{32,}
    """,
    re.VERBOSE,
)


def masked(value: Any, name: str = "") -> Any:
    """JSON data with only its field names, numbers, booleans and fixed choices."""
    if isinstance(value, dict):
        return {key if _FIELD.fullmatch(key) else HIDDEN: masked(item, key) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [masked(item, name) for item in value]
    if value is None or isinstance(value, bool):
        return value
    if _CREDENTIAL.search(name):
        return HIDDEN
    known = not isinstance(value, str) or value.lower() in _HARMLESS_WORDS or _HARMLESS_SHAPE.fullmatch(value)
    return value if known else HIDDEN


def masked_flags(words: Sequence[str]) -> tuple[str, ...]:
    """The same for a command line, with `--name value` or `--name=value`."""
    kept, flag = [], ""
    for word in words:
        name, equals, value = word.partition("=")
        if _FLAG.fullmatch(name):
            flag = name
            kept.append(name + equals + (value and _flag_value(value, flag)))
        else:
            kept.append(_flag_value(word, flag))
    return tuple(kept)


def _flag_value(value: str, flag: str) -> str:
    if not value.startswith("{") or _CREDENTIAL.search(flag):
        return str(masked(value, flag))
    try:
        return json.dumps(masked(json.loads(value)), separators=(",", ":"))
    except (ValueError, RecursionError):
        return HIDDEN


def public_name(name: str) -> str:
    """A name that is there to be shown, such as a model's. Hub names stay whole.

    A local path or an address is cut down to its last part, and what has the shape of a key is hidden.
    """
    text = _ADDRESS.sub(lambda found: found[1] if found[1].strip("/") else HIDDEN, name)
    text = _HOME.sub(HIDDEN, _PARAMETERS.sub("", text))
    return _KEY.sub(HIDDEN, _FOLDERS.sub("", text).rstrip("/\\")) or (name and HIDDEN)
