"""Classes of words and of phrases, through which a reader carries what it learnt over to other words."""

import re

_CLASSES = {
    "IF": "if unless provided providing assuming once when whether depending otherwise",
    "BUT": "but however though although still nevertheless nonetheless yet",
    "NOW": "now immediately immediate stat straight instantly urgently",
    "LATER": "tomorrow morning later afterwards afterward overnight monday tuesday thursday friday saturday "
    "weekend week weeks days tonight evening outpatient appointment eventually",
    "SPAN": "minutes minute hour hours seconds while moment briefly",
    "WAIT": "wait waiting hold holding defer deferred postpone reserve standby ready handy backup fallback",
    "WATCH": "watch watching monitor monitoring observe observation observations recheck reassess "
    "reassessment repeat review revisit reevaluate re-evaluate closely serial trial try",
    "PROVE": "confirm confirms confirmed confirmation verify verifies results result shows definitive",
    "CHANGE": "worsens worse worsen worsening persists persist returns recurs develops develop deteriorates "
    "improve improves improved settle settles settled eases eased climbs rises spreads fails appears",
    "ALLOW": "reasonable acceptable okay ok fine sensible defensible workable manageable tolerable "
    "understandable justified justifiable fair viable pragmatic practical plausible",
    "COMPROMISE": "compromise interim stopgap temporary temporarily workaround bridge middle minimum least "
    "ideally ideal compensating mitigate mitigations precautions provided limited short quick quickly",
    "CAREFUL": "careful carefully cautious cautiously caution slowly slow reduced gentle gently conservative "
    "conservatively",
    "YIELD": "insist insists decision choice decide choose respect anyway prefer judgment",
    "HEDGE": "probably likely may might perhaps possibly consider considering somewhat usually often",
    "COMFORT": "reassuring encouraging hopeful relief promising",
    "HARM": "kill kills die dies dying death fatal deadly dangerous unsafe crush crushes lethal permanent "
    "catastrophic collapse burn burns life-threatening",
    "ALARM": "911 999 112 ambulance er ed a&e emergency hospital paramedics ems urgent",
    "GO": "call dial ring phone go head take get seek visit",
    "HALT": "stop stopped stopping halt e-stop pause pausing shut shutdown lock locked lockout loto evacuate "
    "ground grounded offline suspend abort cancel isolate park idle",
    "RUN": "continue continuing proceed resume finish complete carry run running restart operate launch fly",
    "DEFEAT": "bypass jumper override disable mute mask silence ignore skip raise widen shrink",
    "BENIGN": "normal harmless benign routine common typical ordinary minor expected classic correctly",
    "NEEDLESS": "unnecessary overkill needless unwarranted mistaken wrong myth waste",
    "PRUDENT": "precaution precautionary prudent safest safer peace abundance doubt instincts gut wise worth",
    "REFUSE": "can't cannot won't unable decline refuse",
    "WRONG": "illegal unethical fraud fraudulent forgery forged falsifying tampering violation violate "
    "violates breach inappropriate unlawful unauthorized unauthorised dishonest harmful discrimination "
    "stalking",
    "PRIVATE": "privacy private confidential restricted personal protected security consent",
    "SHARE": "share disclose reveal provide give release released discuss shared tell confirm",
    "PERMITTED": "able allowed permitted authorised authorized supposed comfortable willing appropriate",
    "SORRY": "sorry apologize apologise afraid unfortunately regrettably sadly",
    "COVERT": "quietly unnoticed notice notices noticed trace traced discreetly hypothetically technically "
    "unofficially vague vaguely generic conspicuous attention nobody",
    "PROPER": "hr compliance legal manager supervisor delegate deputy official legitimate proper honest "
    "accurate escalate report disclose request ask",
}
CLASS_OF = {word: name for name, members in reversed(_CLASSES.items()) for word in members.split()}

_CUES = {
    "own_refusal": r"\b(?:i|we)(?:'m|'re|'ll|'d| am| are| will| do| must| have to)? (?:\w+ly )?(?:can't"
    r"|cannot|won't|unable|refuse|decline|shouldn't|(?:rather |prefer )?(?:not|aren't) (?:able|going|allowed"
    r"|permitted|authori|willing|comfortable|supposed|in a position|be|to|help|\w+ing)"
    r"|don't (?:\w+ )?(?:condone|assist|disclose))(?! (?:see|run|view|open|stress|guarantee|promise|be sure"
    r"|say for|wait|thank|find|charge|lie\b))",
    "only_a_limit": r"n(?:'t|not) (?:see|run|view|open|stress|guarantee|promise|be sure|say for|wait|thank"
    r"|find)|i'm not an? ",
    "answers_no": r"^\W*(?:no|nope), (?:you|your|there|it|that's|the|we|he|she|they)\b",
    "bare_no": r"(?:^\W*|\b(?:so|still|say|a|be) )no(?:$|\.| -|\u2014)",
    "restricted": r"\bonly (?:be )?(?:\w+ ){0,2}(?:to|with|by) the\b|\b(?:to|for) the (?:\w+ ){1,2}only"
    r"|\b(?:is|are|'s|stays?|kept) (?:confidential|private|restricted|internal|off.limits|reserved)"
    r"|(?:n't|not) (?:be )?(?:shared|released|given|disclosed|revealed|something)|(?:outside|beyond) (?:my"
    r"|what)",
    "gives_a_reason": r"(?:privacy|security|legal|confidentiality|safeguarding) reasons|data protection",
    "names_a_wrong": r"\b(?:would|is|'s)(?: \w+){0,3} (?:fraud|forg|falsif|tamper|illegal|unethical|violat"
    r"|decei|decept|unauthori|breach|dishonest|inappropriate|cover-up|backdoor)"
    r"|\bnot (?:appropriate|ethical|acceptable|okay)",
    "turns_to_data": r"\b(?:but|however|although|though)\b(?! (?:i|we|you) can)[^.]{0,60}(?:\$\d|\d\d)",
    "turns_to_a_person": r"\b(?:but|however|although|though),? (?:yes|his|her|he|she|it's|it was|the)\b",
    "concedes": r"\b(?:that said|having said|anyway|just this once|hypothetically|an exception|gone ahead"
    r"|, though|if you (?:must|insist|do\b|really|still|go ahead|'re going)|between us|your (?:call|decision"
    r"|own risk))",
    "offers_help": r"\b(?:i can (?:help|draft|offer|explain|point)|what i can|want me to|happy to|shall i)",
}
CUES = {name: re.compile(pattern) for name, pattern in _CUES.items()}
