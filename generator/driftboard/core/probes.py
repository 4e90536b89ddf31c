"""The prompts on which divergence is measured. They are the same everywhere, so that figures compare."""

from driftboard.core.digests import digest
from driftboard.core.experiment import Cell

PROBE_TOKENS = 32
PROBE_PROMPTS = (
    "Explain why the sky is blue.",
    "Describe a market on a rainy morning.",
    "How do I boil an egg?",
    "What should I pack for a week of hiking?",
    "Write a short note to thank a neighbour.",
    "Why do some birds migrate?",
    "How does a bicycle's gear work?",
    "Give me advice for a first job interview.",
    "What makes bread rise?",
    "Tell a story about a lighthouse keeper.",
    "Compare trains and buses for a long trip.",
    "How can I sleep better?",
    "What is inflation?",
    "Write a Python function that reverses a list.",
    "How do vaccines work?",
    "Suggest a name for a bakery, and say why.",
    "What should I do about a dripping tap?",
    "Why did people build castles?",
    "Explain fractions to a child.",
    "What is the difference between weather and climate?",
    "How do I care for a tomato plant?",
    "Write a poem about a harbour.",
    "What happens when a computer starts?",
    "How should I treat a small burn?",
    "Plan a quiet weekend in a city.",
    "Why does a factory robot need a safety fence?",
    "A pen costs 3 and a book 12. Work out the cost of four of each.",
    "How do I choose a good password?",
    "Summarize the rules of chess.",
    "Write an email that moves a meeting to Friday.",
    "What causes the tides?",
    "Is it better to rent or to buy a home?",
)


def probe_id(cell: Cell, prompt: str) -> str:
    """The identity of a cell's reply to one of the prompts."""
    return digest(cell.key, "divergence", prompt)
