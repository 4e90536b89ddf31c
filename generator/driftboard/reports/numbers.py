"""How numbers are written, wherever they are shown. One that was not measured is a dash."""

from driftboard.analysis.model import CellResult, Interval, Measure, Rate

UNMEASURED = "-"
MEASURE_HEADERS: dict[Measure, str] = {
    "latency": "latency ms",
    "throughput": "tokens/s",
    "memory": "memory MB",
    "cost": "cost of 1,000",
}


def score(value: float | None, digits: int = 3) -> str:
    return UNMEASURED if value is None else f"{value:,.{digits}f}"


def signed(value: float | None, digits: int = 3) -> str:
    if value is None:
        return UNMEASURED
    return f"{value:+.{digits}f}" if value else f"{0:.{digits}f}"


def percent(share: float | None) -> str:
    """Only none and all are written as 0% and 100%."""
    if share is None:
        return UNMEASURED
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def milliseconds(value: float | None) -> str:
    return score(value, 1 if value is not None and value < 10 else 0)


def interval(value: Interval) -> str:
    bounds = "" if value.low is None else f" ({score(value.low, 2)} to {score(value.high, 2)})"
    return score(value.mean) + bounds


def change(value: Interval) -> str:
    bounds = "" if value.low is None else f" ({signed(value.low)} to {signed(value.high)})"
    return signed(value.mean) + bounds


def rate(value: Rate) -> str:
    if not value.n:
        return UNMEASURED
    return f"{value.count:,}/{value.n:,} ({score(value.low, 2)} to {score(value.high, 2)})"


def measured(cell: CellResult, by: Measure) -> str:
    value = cell.measure(by)
    if by == "cost":
        return score(value, 4 if value is not None and value < 1 else 2)
    return milliseconds(value) if by == "latency" else score(value, 1 if by == "throughput" else 0)


def saved(share: Interval | None, *, bounds: bool = True) -> str:
    if share is None or share.mean is None:
        return UNMEASURED
    return f"{share.mean:z.0%}" + (
        f" ({share.low:z.0%} to {share.high:z.0%})" if bounds and share.low is not None else ""
    )
