"""Each vendor's and server's own words for things, as data. What is not listed here is never scored."""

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
