"""The base of what is stored in logs. These are structs, since an experiment may hold a million of each."""

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """A line of a log. Of several with one id, the last counts."""

    id: str = ""
