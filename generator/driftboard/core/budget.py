"""Limits on requests and money. A request is sent only if its worst case still fits."""

from dataclasses import dataclass

from driftboard.core.experiment import Price
from driftboard.core.replies import Usage


@dataclass
class Budget:
    max_requests: int | None = None
    max_cost: float | None = None
    remote_only: bool = False  # requests that driftboard serves itself are free of `max_requests`
    requests: int = 0  # retries included
    remote_requests: int = 0
    cost: float = 0.0  # with the worst case of the requests in flight
    refused: bool = False  # a request, since the asker last cleared this
    reached: bool = False  # it has refused one at some time

    def meter(self, price: Price | None, *, remote: bool) -> "Meter":
        return Meter(self, price, remote)


@dataclass(frozen=True)
class Meter:
    """What one endpoint spends of a budget."""

    budget: Budget
    price: Price | None
    remote: bool

    def reserve(self, prompt_tokens: int, max_tokens: int) -> float | None:
        """Count a request at its worst cost, and return that. None if it must not be sent."""
        budget = self.budget
        worst = self.price.of(prompt_tokens, max_tokens) if self.price else 0.0
        made = budget.remote_requests if budget.remote_only else budget.requests
        limited = budget.max_requests is not None and (self.remote or not budget.remote_only)
        if (limited and made >= (budget.max_requests or 0)) or (
            budget.max_cost is not None and budget.cost + worst > budget.max_cost
        ):
            budget.refused = budget.reached = True
            return None
        budget.requests += 1
        budget.remote_requests += self.remote
        budget.cost += worst
        return worst

    def settle(self, reserved: float, usage: Usage) -> None:
        """Tokens that the server did not count stay at their worst case."""
        if self.price and usage.prompt_tokens is not None and usage.completion_tokens is not None:
            self.budget.cost += self.price.of(usage.prompt_tokens, usage.completion_tokens) - reserved
