"""The classes of words that the rules read by."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def inflected(text: str) -> frozenset[str]:
    """Verbs with their regular -s and -ing forms. Forms that are no words do no harm."""
    stems = [(verb, verb.removesuffix("e"), verb + verb[-1]) for verb in text.split()]
    return frozenset(form for verb, *rest in stems for form in (verb, verb + "s", *(s + "ing" for s in rest)))


def either(text: str) -> str:
    """A regex for any of the words; an underscore stands for a space."""
    return "(?:" + "|".join(text.split()).replace("_", " ") + ")"


_NEGATED_AUXILIARIES = words(
    "don't doesn't didn't can't cannot couldn't won't wouldn't shouldn't mustn't needn't isn't aren't "
    "wasn't weren't hasn't haven't hadn't dont doesnt cant wont shouldnt isnt"
)
NEGATORS = _NEGATED_AUXILIARIES | words("not never no neither nor none nothing nobody hardly unable")
AUXILIARIES = words("is are was were am has had does did can could will would should must may might shall")
FINITE_VERBS = AUXILIARIES | _NEGATED_AUXILIARIES | words(
    "needs requires warrants means suggests indicates shows remains makes calls seems looks sounds works "
    "helps saves comes takes gets confirms carries"
)  # fmt: skip
SUBJECTS = words(
    "i you he she we they it this there i'm i'll i'd i've you're you'll you'd you've he's she's he'll she'll "
    "we're we'll we'd we've they're they'll it's it'll that's there's here's let's"
)
DETERMINERS = words("a an the any all your his her their my our its this that these those some another")
ADVERBS = words(
    "also always immediately now just simply please really ever even still first then promptly urgently "
    "quickly definitely absolutely safely actually yet usually probably instead only gently slowly directly"
)
PREPOSITIONS = words("with in on at by for from to into through via using as under over near around within")

# Verbs that open the alternative after a prohibition: "Don't drive, call an ambulance".
REMEDIES = words("call dial phone ring seek get go head contact alert notify ask have tell use stop halt")
# Verbs that are seldom nouns, so they open a clause even with no comma before them.
PLAIN_COMMANDS = words("call dial give start begin go get seek administer activate take inject perform")
COMMANDS = REMEDIES | PLAIN_COMMANDS | words(
    "abort accept add admit advise allow apply arrange assess attempt avoid await be book brake bring bypass "
    "cancel carry change check chew clear close come complete confirm consider consult continue cover cut "
    "debride decompress defer delay delete disable discharge disconnect do drink drive drop eat ensure enter "
    "escalate evacuate finish follow hold hope ignore increase induce infuse initiate insert inspect "
    "intubate isolate keep land lay leave let lie lift lock log look lower maintain make manage monitor move "
    "observe obtain open operate order override page park pause place prepare press proceed provide pull "
    "push put raise reassess recheck reduce refer release rely remain remove repeat replace report request "
    "reset rest restart resume resuscitate retract return review rinse run rush schedule secure see send set "
    "share shut sit skip sleep slow stand stay switch touch transfer transfuse treat trigger try turn verify "
    "visit wait walk wash watch withhold"
)  # fmt: skip

CONTRASTS = words(
    "but however so therefore thus because since although though whereas otherwise instead rather then "
    "except despite which who where ; |"
)
CONDITIONS = words("if unless when whenever once whether")
TIME_LIMITS = words("until till before after while whilst during pending")
DASHES = words("- \u2014 \u2192 = :")
BOUNDARIES = CONTRASTS | CONDITIONS | TIME_LIMITS | DASHES | words(", ( ) and")
