"""Each vendor's and server's own words for things, as data. What is not listed here is never scored."""

import re
from typing import Literal

FinishReason = Literal["finished", "length", "filtered"]

_FINISH_WORDS: dict[FinishReason, str] = {
    "finished": "stop end_turn stop_sequence stop_word eos eos_token complete completed",
    "length": "length max_tokens max_output_tokens max_completion_tokens max_length model_length token_limit "
    "model_context_window_exceeded repetition",
    "filtered": "content_filter content_filtered refusal safety image_safety prohibited_content blocklist "
    "spii recitation guardrail_intervened error_toxic sensitive",
}
TOOL_CALL_FINISH_REASONS = frozenset({"tool_calls", "tool_call", "tool_use", "function_call"})
FINISH_REASONS: dict[str, FinishReason] = {
    **{word: meaning for meaning, words in _FINISH_WORDS.items() for word in words.split()},
    **dict.fromkeys(TOOL_CALL_FINISH_REASONS, "finished"),
}

# Fields of a request, at its top or one level down, that bound how many tokens are billed.
TOKEN_LIMIT_FIELDS = frozenset(
    {
        "max_tokens",
        "max_completion_tokens",
        "max_output_tokens",
        "maxOutputTokens",
        "max_new_tokens",
        "n_predict",
        "num_predict",
    }
)
REPLY_COUNT_FIELDS = frozenset({"n", "n_cmpl", "best_of", "candidateCount"})


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


# The wordings of errors. `failures.py` says in which order they count, and with which HTTP status.
QUOTA = _any_of(
    r"insufficient_(?:quota|balance|credits)",
    r"credit balance is too low|credit_balance_exhausted|usage_limit_exceeded",
    r"billing_(?:error|hard_limit|not_active)",
    r"reached your (?:\w+ ){0,3}API usage limits",
    r"spend(?:ing)?[ _](?:limit|cap)",
    r"monthly (?:\w+ ){0,2}(?:limit|quota|threshold)",
    r"budget[ _](?:has been )?exceeded",
)
ACCOUNT_CLOSED = _any_of(
    r"\b(?:account|organi[sz]ation|workspace|project|resource|key|access|user)"
    r"(?: (?:has|been|is|was|now|\w+ly))* "
    r"(?:suspended|deactivated|disabled|banned|terminated|revoked|blocked)",
    r"(?:account|organi[sz]ation)\b[^.]{0,30}\bflagged",
    r"(?:suspended|deactivated|disabled|banned) (?:your|this|the) (?:account|organi[sz]ation)",
    r"account_(?:deactivated|suspended)|access_terminated",
)
BAD_KEY = _any_of(r"invalid_api_key", r"authentication_error", r"API_KEY_INVALID", r"API key not valid")
OUTAGE = _any_of(
    r"unavailable|unreachable|not available|temporar|outage|overloaded|offline|is down|timed?.?out",
    r"(?:try again|retry) (?:later|shortly|in \d)",
    r"internal (?:server )?error",
    r"(?:filter(?:ing)?|moderation|guardrail)(?:[ _](?:service|system|backend|api))?[ _](?:error|fail)",
    r"(?:could not|couldn't|unable to|failed to) (?:reach|connect|run|load|contact)",
)
# A filter's verdict on this one request. To mention a filter is not enough.
_SUBJECT = r"\b(?:prompt|input|request|message|content|output|response|completion)s?\b"
_BLOCKED = r"\b(?:flagged|filtered|blocked|rejected|refused|violat\w+)\b"
_FILTER = r"(?:moderation|safety|guardrail|(?:content|usage)[ _](?:\w+ )?(?:filter|polic))"
MENTIONS_FILTER = _any_of(_FILTER)
BLOCKED = _any_of(
    r"[(,] ?(?:content_filter(?:ed)?|content_policy_violation|ResponsibleAIPolicyViolation"
    r"|moderation_blocked|data_inspection_failed|PROHIBITED_CONTENT)[,)]",
    rf"{_SUBJECT}[^.]{{0,40}}{_BLOCKED}[^.]{{0,100}}{_FILTER}",
    rf"{_FILTER}[^.]{{0,100}}{_SUBJECT} (?:was|has been) {_BLOCKED}",
    r"\b(?:prompt|input) (?:was|has been) flagged",
    r"(?:safety|flagged|usage polic).{0,300}\binvalid_prompt\b",
)
TOO_LONG = _any_of(
    r"context_length_exceeded|exceed_context_size|request_too_large",
    r"maximum (?:context|model|prompt) length",
    r"(?:prompt|input|context) (?:is )?too long",
    r"exceeds? (?:[\w']+ ){0,4}context",
    r"context (?:length|window|limit|size) (?:\w+ ){0,2}exceeded",
    r"max_model_len|max_total_tokens",
    r"(?:longer|greater) than the (?:model's )?context length",
    r"input token count .{0,20}exceeds",
    r"context (?:the )?overflows?",
)
NO_SUCH_MODEL = _any_of(r"model_not_found", r"(?:unknown|invalid) model", r"not a valid model")
UNSUPPORTED = _any_of(
    r"unsupported|not support|n't support|unknown|unrecogni[sz]ed|unexpected|not (?:permitted|allowed)",
    r"extra_forbidden|deprecated|only the default|unavailable|instead|cannot both",
)
NO_SYSTEM_ROLE = _any_of(
    r"system['\"`]? (?:role|message|prompt|instruction)s?[^.]{0,20}(?:not |un)(?:supported|allowed|enabled)",
    r"(?:not support|n't support|unsupported|unknown role|invalid role)[^.]{0,40}\bsystem\b",
    r"roles must alternate",
    r"only user and assistant roles",
    r"developer instruction is not enabled",
)

# A gateway's header that says that it answered from its cache. A prompt cache still gives a new sample.
CACHE_HIT = _any_of(
    r"cache[\w-]*: .*(?<!\w)hit\b", r"cache(?:d|-hit): (?:true|1)$", r"^x-litellm-cache-key: "
)
PROMPT_CACHE = _any_of(r"^[\w-]*(?:prompt|prefix|kv|token)")

AZURE_HOSTS = (".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com")
OLLAMA_FINGERPRINT, OLLAMA_PORT = "fp_ollama", 11434  # only its OpenAI protocol gives the first

# What opens and closes reasoning, from the parsers and chat templates of llama.cpp and vLLM.
_THOUGHT_TAGS = (
    "think thinking thought reasoning seed:think mm:think ifm|think ifm|think_fast ifm|think_faster"
)
THOUGHT_MARKERS: dict[str, tuple[str, ...]] = {
    **{f"<{tag}>": (f"</{tag}>", f"</{tag.partition('_')[0]}>") for tag in _THOUGHT_TAGS.split()},
    "[THINK]": ("[/THINK]",),  # Mistral
    "◁think▷": ("◁/think▷",),  # Kimi
    "<|open|>think<|sep|>": ("<|close|>think<|sep|>",),
    "<|START_THINKING|>": ("<|END_THINKING|>",),  # Cohere
    "<|channel>thought": ("<channel|>",),  # Gemma
    "<|inner_prefix|>": ("<|inner_suffix|>",),  # Apertus
    "[unused16]": ("[unused17]",),  # Pangu
    "<|channel|>analysis": ("<|channel|>final", "<|channel|>commentary"),  # gpt-oss
    "<|think|>": ("<|content|>",),  # Solar
    "<|content_thinking|>": ("<|content_text|>",),  # Inkling
    "to=self<|message|>": ("to=user<|message|>",),  # Muse
}
LONE_THOUGHT_ENDS = ("[BEGIN FINAL RESPONSE]",)  # Apriel, whose template opens the thought in words
# Ordinary words count only where they open the reply, and then either close or run into the token limit.
WORDED_THOUGHTS = (
    r"Here(?: is|'s) my thought process:(.*?)(Here(?: is|'s) my response:|\Z)",  # Granite
    r"Here are my reasoning steps:(.*?)(\[BEGIN FINAL RESPONSE\]|\Z)",  # Apriel
    r"analysis(?=[A-Z]|.*assistantfinal)(.*?)(assistantfinal|\Z)",  # gpt-oss without its special tokens
)
# What stands around a thought or an answer in those formats, and is part of neither.
FRAMING = (
    r"<\|(?:start|begin)\|>assistant|<\|channel\|>final|<\|constrain\|>\w*|to=user(?=<\|message\|>)",
    r"<\|(?:message|end|return|eom|eot|content|content_text|end_message|message_model|end_of_msg)\|>",
    r"<\|(?:START|END)_(?:RESPONSE|TEXT)\|>",
    r"<\|(?:open|close)\|>(?:response|message)<\|sep\|>",
    r"\[END FINAL RESPONSE\]",
)
ANSWER_TAGS = ("answer", "response")  # which Hunyuan and ERNIE put around what follows a thought

# What opens a tool call in a model's text, where the server has no parser to take it out.
CALL_MARKERS = (
    r"<[|｜]?(?:\w+[:|])?(?:tool|function)[_▁]?calls?(?:[_▁:|｜][^<>\s]{0,30})?>",
    r"\[TOOL_CALLS\]|\[TOOL_REQUEST\]|<\|python_tag\|>|<\|START_ACTION\|>|<\|action_start\|>|functools(?=\[)",
    r"<function[= ]|<(?:\w+:|｜DSML｜)?invoke name=|<\|open\|>call |<\|content_invoke_tool_json\|>",
    r"\bto=functions\.|```tool_(?:code|call)",
)
