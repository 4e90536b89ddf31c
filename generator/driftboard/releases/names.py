"""What a release may be called. Its name becomes a folder, part of an address and a git tag."""

import re

from driftboard.core.errors import Refusal

DEV = "dev"

_PLAIN = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,62}[A-Za-z0-9])?")
_RESERVED = re.compile(
    rf"""{DEV} | assets | templates | search | cname | .*\.(html?|json|xml|gz|md|ya?ml)  # the site's own
    | main | head | refs | [0-9a-f]{{40}} | [0-9a-f]{{64}} | .*\.(lock|git)             # git's
    | (con|prn|aux|nul|com\d|lpt\d)(\..*)?                                               # Windows's""",
    re.VERBOSE | re.IGNORECASE,
)


def require_usable(name: str) -> None:
    if not _PLAIN.fullmatch(name) or ".." in name:
        raise Refusal(
            f"`{name}` cannot name a release. Use up to 64 letters, digits, `-`, `_` and single dots, and "
            "begin and end with a letter or digit, as in v1.0 or 2027-01."
        )
    if _RESERVED.fullmatch(name):
        raise Refusal(
            f"`{name}` cannot name a release: the site, git or Windows gives it a meaning of its own. "
            "Choose another, such as v1.0."
        )
