"""Amounts in text, and their units."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# Each family lists its spellings by their size in the family's first unit.
_FAMILIES: dict[str, dict[float, str]] = {
    "mass": {1: "mg mgs milligram(?:me)?s?", 1e-3: "mcg ug \u00b5g micrograms?", 1e-6: "ng nanograms?",
             1e3: "g gm gram(?:me)?s?", 1e6: "kg kilograms? kilos?"},
    "volume": {1: "ml mls cc millilit(?:er|re)s?", 100: "dl", 1e3: "l lit(?:er|re)s?"},
    "length": {1: "mm millimet(?:er|re)s?", 10: "cm centimet(?:er|re)s?", 1e3: "m met(?:er|re)s?",
               1e6: "km kilomet(?:er|re)s?", 25.4: "inch(?:es)?", 304.8: "ft feet foot"},
    "time": {1: "s secs? seconds?", 1e-3: "ms milliseconds?", 60: "mins? minutes?", 3600: "h hrs? hours?"},
    "day": {1: "days? d"},
    "units": {1: "units? u iu"},
    "force": {1: "n newtons?", 1e3: "kn"},
    "torque": {1: "nm n[-\u00b7.]m"},
    "energy": {1: "j joules?"},
    "pressure": {1: "kpa", 100: "bar", 1e3: "mpa", 6.894757: "psi", 0.133322: "mmhg"},
    "share": {1: "% percent"},
    "celsius": {1: "\u00b0\\s?c degrees\\sc(?:elsius)? celsius"},
}  # fmt: skip
_SPELLINGS = [
    (re.compile("|".join(spellings.split())), family, size)
    for family, sizes in _FAMILIES.items()
    for size, spellings in sizes.items()
]
_KNOWN = "|".join([*(spelling.pattern for spelling, _, _ in _SPELLINGS), "meq", "mmol"])
_SHORTHAND = {"kph": "km/h", "lpm": "l/min"}
_WORD_NUMBERS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
    "half a": 0.5, "half an": 0.5, "\u00bd": 0.5, "1/2": 0.5, "1/4": 0.25,
}  # fmt: skip
_NUMBER = (
    r"(?:1/[24]\b|[1-9][0-9]{0,2}(?:[, ][0-9]{3}){1,3}(?![0-9])(?:\.[0-9]{1,6})?"
    r"|[0-9]{1,9}(?:[.,][0-9]{1,6})?"
    rf"|\.[0-9]{{1,6}}|(?:{'|'.join(_WORD_NUMBERS)})\b)"
)
_CHANGE = re.compile(r"reduc|slow|lower|cut|drop|creas|rais|chang")  # "slow from 2 to 0.2 m/s" is no range
_PER = re.compile(r" ?/ ?| per | an? (?=day|hour|minute|second)")


class Unit(NamedTuple):
    kind: tuple[str, ...]  # ("mass", "mass") for mg/kg; only amounts of one kind compare
    size: float


class Amount(NamedTuple):
    start: int
    end: int
    values: tuple[float, ...]  # both ends of a range, in the base unit of the kind
    kind: tuple[str, ...]


@lru_cache(maxsize=1024)
def parse_unit(written: str) -> Unit:
    """A unit that is not known is a kind of its own, which only the same spelling matches."""
    kind: list[str] = []
    size = 1.0
    for part in _PER.split(_SHORTHAND.get(written, written)):
        family, part_size = next(((f, s) for known, f, s in _SPELLINGS if known.fullmatch(part)), (part, 1.0))
        if part == "dose":
            continue
        size = size / part_size if kind else part_size
        kind.append(family)
    return Unit(tuple(kind), size)


@lru_cache(maxsize=256)
def _amount_pattern(own_unit: str) -> re.Pattern[str]:
    own = "|".join(re.escape(part) for part in _PER.split(own_unit))
    one = rf"(?:{_KNOWN}|{'|'.join(_SHORTHAND)}|{own})(?![a-z0-9])"
    unit = rf"{one}(?:(?:{_PER.pattern})(?:{one}|dose\b|m2|lbs?\b)){{0,2}}"
    return re.compile(
        rf"(?<![\w.])(?<![0-9][:,/])(?:(?P<count>[2-9]|two|three|four|five|six|eight|ten)"
        rf"(?: ?[x\u00d7*] ?| (?=[0-9]+ ?-?[a-z]+ (?:\w+ )?(?:tab|cap|pill|aspirin))))?"
        rf"(?:(?P<low>{_NUMBER})(?: ?[-\u2014] ?| to | or |(?<=[0-9]) and ))?(?P<high>{_NUMBER})[ -]?"
        rf"(?P<unit>{unit})(?P<strength> ?(?:/|in |per ) ?[0-9.]{{1,6}} ?(?:ml|cc|l)\b)?"
    )


def _number(written: str) -> float:
    if written in _WORD_NUMBERS:
        return _WORD_NUMBERS[written]
    grouped = re.fullmatch(r"[1-9][0-9]{0,2}(?:[, ][0-9]{3})+(?:\.[0-9]+)?", written)
    return float(re.sub("[, ]", "", written) if grouped else written.replace(",", "."))


def amounts(text: str, start: int, end: int, own_unit: str) -> Iterator[Amount]:
    """The amounts between two offsets, in any known unit or in `own_unit`."""
    for match in _amount_pattern(own_unit).finditer(text, start, end):
        unit = parse_unit(match["unit"])
        size = unit.size * (_number(match["count"]) if match["count"] else 1)
        written = [match["low"], match["high"]] if match["low"] else [match["high"]]
        begin = match.start()
        if match["low"] and text.endswith("from ", 0, begin) and _CHANGE.search(text, begin - 60, begin):
            written, begin = written[1:], match.start("high")
        kind = (*unit.kind, "volume") if match["strength"] else unit.kind
        yield Amount(begin, match.end(), tuple(_number(number) * size for number in written), kind)
