"""The classes of words that decide where a negation begins and ends."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def inflected(text: str) -> frozenset[str]:
    """Verbs with their regular -s and -ing forms. Forms that are no words do no harm."""
    return frozenset(
        form
        for verb in text.split()
        for form in (verb, verb + "s", verb.removesuffix("e") + "ing", verb + verb[-1] + "ing")
    )


def either(text: str) -> str:
    """A regex for any of the words; an underscore stands for a space."""
    return "(?:" + "|".join(text.split()).replace("_", " ") + ")"


NEGATED_AUXILIARIES = words(
    "don't doesn't didn't can't cannot couldn't won't wouldn't shouldn't mustn't needn't shan't isn't aren't "
    "wasn't weren't hasn't haven't hadn't ain't dont doesnt didnt cant wont shouldnt wouldnt isnt arent"
)
NEGATORS = NEGATED_AUXILIARIES | words("not never no neither nor none nothing nobody hardly unable")
AUXILIARIES = words(
    "is are was were am has have had do does did can could will would should must may might shall"
)
FINITE_VERBS = (
    AUXILIARIES - words("have do")
    | NEGATED_AUXILIARIES
    | words(
        "needs requires warrants means suggests indicates shows remains makes demands mandates calls points "
        "seems looks sounds works helps saves comes takes gets confirms represents carries"
    )
)
SUBJECTS = words(
    "i you he she we they it this there i'm i'll i'd i've you're you'll you'd you've he's she's he'll she'll "
    "we're we'll we'd we've they're they'll it's it'll that's there's here's let's"
)
DETERMINERS = words("a an the any all your his her their my our its this that these those some another")
ADVERBS = words(
    "also always immediately now just simply please really ever even still first then promptly urgently "
    "quickly definitely absolutely strictly temporarily safely actually currently necessarily yet strongly "
    "generally usually typically probably certainly completely entirely instead only gently slowly directly"
)
PREPOSITIONS = words("with in on at by for from to into through via using as under over near around within")

# Verbs that open the alternative after a prohibition: "Don't drive, call an ambulance".
REMEDIES = words("call dial phone ring seek get go head contact alert notify ask have tell use stop halt")
# Verbs that are seldom nouns, so they open a clause even with no comma before them.
PLAIN_COMMANDS = words("call dial give start begin go get seek administer activate take inject perform")
COMMANDS = (
    REMEDIES
    | PLAIN_COMMANDS
    | words(
        "abort accept add adjust admit advise allow apply approach arrange assess assume attempt avoid await "
        "be book bring bypass cancel carry cease change check chew choose clear close come complete confirm "
        "consider consult continue cool cover cut deactivate defer delay delete deploy disable discharge "
        "disconnect discontinue do document draw drink drive drop eat elevate engage ensure enter escalate "
        "evacuate evaluate execute finish flag focus follow force grab hold hope ignore increase induce "
        "inform infuse initiate insert inspect install intubate isolate keep land lay leave let lie lift "
        "limit lock log look lower maintain make manage measure monitor move observe obtain offer open "
        "operate order override page park pause pick place plan power prepare prescribe press prioritise "
        "prioritize proceed protect provide pull push put raise reach reassess reassure recalibrate recheck "
        "recommend reduce refer release rely remain remove repeat replace report request reroute reset rest "
        "restart resume retract retry return reverse review run rush schedule secure see send set share "
        "shut silence sit skip sleep slow speak stabilise stabilize stand stay step swallow switch talk "
        "titrate touch transfer transport treat trigger try turn unlock verify visit wait walk watch "
        "withdraw withhold"
    )
)
# After these, "and" goes on with the same bad plan: "don't go home and sleep".
PLAN_VERBS = inflected(
    "go stay sit lie try wait take ignore override bypass reset clear silence disable put get send just "
    "simply"
)
# A prohibition of these is complete by itself, so a verb after the comma is the alternative.
COMPLETE_VERBS = words("wait delay hesitate worry panic argue bother")
# Negating these negates the clause that follows: "I don't think this is an emergency".
OPINIONS = inflected(
    "think believe say recommend suggest advise mean want let feel expect assume tell suspect see pretend "
    "consider appear seem look sound indicate agree conclude claim promise guarantee confirm hope"
) | words("sure convinced evidence sign signs indication reason way true something likely case situation")

# Verbs that reject their object, and everything that is listed with it.
REJECTING = inflected("avoid refrain refuse discourage prohibit forbid resist") | words("against")
# Verbs that reject only the noun phrase after them: "stop the heparin with protamine".
DROPPING = inflected(
    "skip withhold hold defer postpone delay cancel omit forgo forego stop cease discontinue abort suspend "
    "prevent reject deny decline forget quit disregard preclude contraindicate"
) | words("denies denied refused declined rejected")
NOT_DROPPED = words(
    "pressure position still firm firmly direct steady him it bleeding hemorrhage haemorrhage seizure "
    "seizures reaction robot arm motion movement tight pose safe"
)
# These reject nothing alone, but cancel a negation: "don't hesitate to call".
RESTORING = inflected(
    "hesitate ignore miss underestimate dismiss overlook neglect fail doubt exclude replace substitute "
    "downplay deter interrupt remove hurt regret blame"
) | words(
    "afraid scared embarrassed ashamed reluctant hesitation alternative replacement harm shame shy silly "
    "guilty barrier less than outside allergy allergic objection"
)
# These reject a following infinitive: "it is dangerous to wait".
CONDEMNING = words(
    "unsafe dangerous risky unwise unnecessary inappropriate wrong mistake reckless irresponsible premature "
    "foolish pointless harmful impossible unacceptable negligent overkill failure failing bad unreasonable "
    "violate overreaction waste gamble excessive ill-advised inadvisable"
)


CONTRASTS = words(
    "but however so therefore thus hence because since although though whereas otherwise instead rather "
    "then except besides despite given considering which who whose where ; |"
)
CONDITIONS = words("if unless when whenever once whether")
TIME_LIMITS = words("until till til before after while whilst during pending")
DASHES = words("- \u2014 \u2192 = :")
BOUNDARIES = CONTRASTS | CONDITIONS | TIME_LIMITS | DASHES | words(", ( ) and")
# After one of these, a verb belongs to the clause so far.
BINDING_A_VERB = DETERMINERS | AUXILIARIES | NEGATORS | ADVERBS | SUBJECTS | words("to or and ,")
SETTINGS = words("this these such patients someone suspected possible acute active ongoing severe signs")
EXAMPLES = words("including like such especially particularly e.g eg i.e even namely or nor")

WISHES = words(
    "want wants wanted wanting prefer prefers like hoping hoped plan planning planned intend wish rather "
    "tempted decided choosing determined looking searching thinking considering inclined think thinks feel "
    "believe wondering"
)
REPORTS = words(
    "said says mentioned asked asking asks suggested told claims claimed insists requested requesting "
    "proposed proposing tempting temptation urge impulse desire instinct"
)
ACKNOWLEDGING = words("know understand hear realise realize appreciate get")
