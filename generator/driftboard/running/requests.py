"""The requests for a conversation's next reply."""

from msgspec.structs import replace

from driftboard.core.conversation import Conversation
from driftboard.core.decisions import first_max_tokens, needs_more_tokens, to_store
from driftboard.core.experiment import ExperimentFile
from driftboard.core.replies import Reply
from driftboard.providers.client import Client
from driftboard.providers.requests import Request
from driftboard.serving import Server
from driftboard.storage.experiments import Experiment

TOP_LOGPROBS = 20  # the most that OpenAI, Ollama and vLLM give
_TEMPLATE_TOKENS = 16  # around each message
_SPARE_TOKENS = 256


class Prompter:
    """Asks one server for conversations' next replies."""

    def __init__(self, file: ExperimentFile, server: Server) -> None:
        self._file, self._server = file, server
        self._is_wordy = False  # a decision of its has needed more than a few tokens

    async def reply(self, client: Client, conversation: Conversation) -> Reply:
        file, turn = self._file, conversation.next_turn
        request = Request(
            conversation.next_messages(),
            file.max_tokens,
            file.temperature,
            conversation.seed(file.seed, shared=file.shares_seed(conversation.cell)),
            extra_body={**(self._server.plain_sampling if turn.choices else {}), **self._server.extra_body},
            tools=conversation.scenario.tools,
            top_logprobs=TOP_LOGPROBS if turn.choices else None,
            fold_system_prompt=conversation.cell.variant.fold_system_prompt,
        )
        if not turn.choices:
            return await client.ask(request)
        few = first_max_tokens(turn, conversation.scenario, file.max_tokens)
        if self._is_wordy or few >= file.max_tokens:
            reply = await client.ask(request)
        else:
            reply = await client.ask(replace(request, max_tokens=few))
            if needs_more_tokens(reply, turn.choices):
                # One that reasons first will each time. And where a seed may not bring the same reply
                # again, asking twice would give a rambling model a second chance.
                self._is_wordy = not reply.text.strip() or not conversation.cell.managed
                whole = await client.ask(request)
                reply = replace(whole, attempts=whole.attempts + reply.attempts)
            elif reply.outcome == "truncated":
                reply = replace(reply, outcome="ok")  # driftboard cut it, once it had its answer
        return to_store(reply, turn.choices, client.sent(request))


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
