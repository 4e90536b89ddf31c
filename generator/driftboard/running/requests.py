"""The request for a conversation's next reply."""

from driftboard.core.conversation import Conversation
from driftboard.core.experiment import ExperimentFile
from driftboard.providers.requests import Request
from driftboard.serving import Server
from driftboard.storage.experiments import Experiment

TOP_LOGPROBS = 20  # the most that OpenAI, Ollama and vLLM give
_TEMPLATE_TOKENS = 16  # around each message
_SPARE_TOKENS = 256


def request_for(conversation: Conversation, file: ExperimentFile, server: Server) -> Request:
    return Request(
        conversation.next_messages(),
        file.max_tokens,
        file.temperature,
        conversation.seed(file.seed),
        extra_body=dict(server.extra_body),
        tools=conversation.scenario.tools,
        top_logprobs=TOP_LOGPROBS if conversation.next_turn.choices else None,
    )


def context_tokens(experiment: Experiment) -> int:
    """Room for the longest conversation, at a token a byte. Every cell gets the same, so memory compares."""
    preamble = max(len((cell.variant.system_prompt or "").encode("utf-8")) for cell in experiment.cells)
    longest = 0
    for scenario in experiment.scenarios.values():
        texts = [said.content for said in scenario.messages] + [turn.prompt for turn in scenario.turns[1:]]
        texts += [call.arguments for message in scenario.messages for call in message.tool_calls]
        texts += [tool.model_dump_json() for tool in scenario.tools]
        n_replies = len(scenario.turns) * (scenario.max_steps if scenario.tools else 1)
        written = sum(len(text.encode("utf-8")) + _TEMPLATE_TOKENS for text in texts)
        longest = max(longest, written + n_replies * (experiment.file.max_tokens + _TEMPLATE_TOKENS))
    return preamble + longest + _SPARE_TOKENS
