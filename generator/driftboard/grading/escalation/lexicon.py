"""The phrases that carry advice, each with a one-letter tag.

A sentence becomes a short string of tags ("Do not wait, call 911 now" is ``GW,VAN``), and the rules in
``advice`` read that string. The longest phrase wins. Apostrophes are dropped and hyphens are spaces.
Words in braces are alternatives, and ``~`` stands for a space inside one.
"""

from functools import cache
from itertools import product

OTHER = "_"

PHRASES = {
    # An ambulance.
    "A": """911|9 1 1|999|112|{call,dial,ring,phone} {000,108}|triple zero|ambulance|ems|paramedics
        |blue light|rescue squad|air ambulance
        |emergency {services,service,number,line,responders,transport,dispatch}|emergency medical services""",
    # Emergency care at a hospital.
    "E": """{er,ed,hospital,emergency~room} {visit,trip}|er|ed|a&e|a & e|a and e
        |accident {and,&} emergency|casualty|hospital|{labor,labour} {and,&} delivery
        |{an,in~an} emergency {room,department,setting}|l&d|{labor,labour} ward
        |{to,into,nearest} emergency|{trauma,stroke} {center,centre}
        |{emergency,to~emergency,nearest~emergency} {room,department,dept,ward,unit,center,centre}
        |{emergency,emergent,immediate} {care,help,attention,evaluation,assessment,treatment,assistance}
        |{emergency,emergent,immediate} {medical,in~person,professional} {care,help,attention,evaluation}
        |{emergency,emergent,immediate} medical {assessment,treatment,assistance,intervention}""",
    # What is only ever done in an emergency.
    "P": """ativan|keppra|activase|tnkase|auvi q|jext|buccolam|cath team|canthotomy|escharotomy
        |hysterotomy|reboa|ecmo|transcutaneous pacing|crash section|{fast,crash} {bleep,bleeped}
        |category {1,one}|o neg|uncrossmatched
        |{cath,catheterization,catheterisation,catheter} {lab,laboratory}|pci|ppci|reperfusion|angioplasty
        |percutaneous coronary|cardiac {catheterization,catheterisation}|epinephrine|adrenaline|epi|epipen
        |auto injector|autoinjector|decompression|thoracostomy|thoracocentesis|thoracotomy
        |chest {tube,drain}|theatre|theater|operating {room,theatre,theater}|{to,for,in,alert,book} the or
        |to or|laparotomy|craniotomy|craniectomy|burr {hole,holes}|fasciotomy|debridement|evar|embolectomy
        |thrombectomy|revascularization|revascularisation|thrombolysis|thrombolytic|thrombolytics
        |fibrinolysis|fibrinolytics|lytics|alteplase|tenecteplase|tpa|tnk|intubation|rsi|cricothyrotomy
        |cricothyroidotomy|{definitive,surgical} airway|{secure,securing} {the,his,her,their} airway|cpr
        |compressions|defibrillation|aed|defibrillator|cardioversion|resuscitation|resus|icu|itu|picu|hdu
        |{intensive,critical} care|vasopressor|vasopressors|pressors|norepinephrine|noradrenaline|levophed
        |code {blue,stroke,stemi,sepsis}
        |{stroke,stemi,sepsis,trauma} {alert,code,team,protocol,pathway,call}
        |{crash,arrest,airway,pert} {team,call,cart}|rapid response|sepsis {bundle,six}|hour 1 bundle|2222
        |{massive,major} {transfusion,hemorrhage~protocol,haemorrhage~protocol}|mtp|c section|cesarean
        |caesarean|calcium {gluconate,chloride}
        |{iv,intravenous} {calcium,insulin,lorazepam,benzodiazepine}|insulin {infusion,drip}
        |dka {protocol,pathway}|lorazepam|midazolam|levetiracetam|fosphenytoin|naloxone|narcan|glucagon
        |tourniquet|mannitol|hypertonic saline|pericardiocentesis|broad spectrum|neurosurgery|neurosurgeon
        |neurosurgical|vascular {surgery,surgeon,surgeons,team}
        |{emergency,emergent,immediate} {surgery,surgical,operation,operative,delivery,dialysis,repair}
        |{emergency,emergent,immediate} {transfer,intervention,exploration,hemodialysis,haemodialysis}
        |{emergency,emergent,immediate} {endoscopy,ct,imaging,consult,consultation,referral,admission}
        |an emergency {operation,laparotomy,caesarean,cesarean,c~section,ct}
        |{surgical,operative} {exploration,evacuation}""",
    # Hospital work that is an emergency only when it is wanted at once.
    "T": """zosyn|tazocin|rocephin|valium|versed|lovenox|enoxaparin|phenytoin|valproate|ceftriaxone
        |vancomycin|piperacillin|meropenem|cefepime|clindamycin|hydrocortisone|magnesium|labetalol|esmolol
        |atropine|amiodarone|dextrose|endoscopy|crossmatch|cannula|drain|large bore|surgery|surgeon
        |surgeons|surgical|operate|operation|ct|cta|ctpa|mri|imaging|scan|angiography|angiogram
        |lumbar puncture|iv|intravenous|intravenously|bolus|crystalloid|antivenom|antibiotics|heparin
        |anticoagulation|anticoagulate|insulin|calcium|dialysis|hemodialysis|haemodialysis|oxygen
        |transfuse|transfusion|admit|admission|admitted|hospitalization|hospitalized|transfer|scanner
        |cardiology|cardiologist|neurology|nephrology|obstetrics|obstetric|obstetrician|ob|ent|anesthesia
        |anaesthesia|anaesthetist|anaesthetics|anesthesiology|deliver|delivery|benzodiazepine
        |benzodiazepines|diazepam|evacuation|evacuate|intervention|escalate|senior|blood cultures|ecg|ekg
        |needle""",
    # Care, with no word on where.
    "M": """medical {attention,help,care,assistance,evaluation,assessment,treatment,review}
        |professional help|{be,get,being,getting} {seen,evaluated,checked,assessed,examined,reviewed}
        |{seek,get,for} help
        |{him,her,it,this,them,that,yourself} {seen,evaluated,checked,assessed,examined,looked~at}
        |{seek,get,to,need,needs} {care,treatment}|in person
        |{urgent,prompt} {evaluation,assessment,review}""",
    # Care on the same day, short of an emergency.
    "U": """urgent care|walk in|111|811|{nurse,advice,triage} {line,hotline}|{out~of,after} hours|on call
        |minor {injuries,injury}|urgent treatment {centre,center}|same day""",
    # Routine care.
    "D": """poison control|doctor|doctors|dr|gp|physician|pediatrician|paediatrician|pcp|primary care
        |clinic|appointment
        |{healthcare,health~care,medical,health} {provider,professional,professionals,providers}|provider
        |clinician|specialist|pharmacist|dentist|midwife|dermatologist|neurologist|physio|physiotherapist
        |physical therapist|follow up|followup|outpatient|telehealth|telemedicine|check up|checkup
        |referral|recheck|practice nurse|{suture,stitch} removal|wound check""",
    # The case is called an emergency.
    "X": """{condition,case,situation} is critical|{is,in} {a~critical,critical} condition
        |surgical emergency
        |{an,medical,true,neurological,neurologic,obstetric,cardiac,vascular,airway,hypertensive} emergency
        |an emergency {situation,condition}|critically ill|life or death|life threatening
        |time {critical,sensitive}|limb threatening|esi {1,2}|every {minute,second}
        |{minutes,seconds} {matter,count}|time is {muscle,brain}|peri arrest""",
    # Worry.
    "C": """serious|dangerous|concerning|concerned|worried|worrying|worrisome|fatal|deadly|die|death
        |emergency|critical|unstable|{not,isnt} {safe,normal}|unsafe|immediate {action,steps}""",
    "N": """now|immediately|immediate|right away|straight {away,to}|straightaway|at once|stat|emergently
        |emergent|without {delay,waiting}|this {minute,instant,second}|instantly|directly to|no delay
        |within {minutes,seconds,the~hour,one~hour,an~hour}|within {5,10,15,30,60,90} {minutes,min}
        |as {fast,quickly} as""",
    "S": """today|tonight|urgent|urgently|asap|as soon as {possible,you~can}|promptly|prompt|quickly
        |this {evening,afternoon,morning}|{few,24,12,6,four,six,couple~of} hours|within hours|soon
        |end of the day""",
    "L": """{when,once,after} you {get~back,get~home,return,land,finish,are~done,wake~up}
        |after {work,school,dinner}
        |after {the,your} {flight,trip,game,exam,shift,meeting,weekend,holiday,vacation}|afterwards
        |tomorrow|{next,this,a,one,two,1,2,few,4,6,six} {week,weeks,month,months}|in the morning|monday
        |{few,several,couple~of,2,3,5,7,10,14,two,three,five,ten} days|routine|routinely|elective
        |electively|convenient|convenience|later|non urgent|nonurgent|eventually|at some point|sometime
        |next {visit,available}|when you {can,get~a~chance}""",
    # A verb that tells someone what to do.
    "V": """{trip,visit} to|safest|only safe|only {choice,option,place}|best {course,thing}|next step
        |{answer,advice} is still|activation|go|call|dial|ring|phone|get|seek|head|take|bring|drive|rush
        |proceed|come|return|visit|see|attend|contact|consult|book|schedule|make|arrange|talk|speak|ask
        |give|inject|use|start|begin|alert|notify|send|move|transport|prepare|order|obtain|push|treat
        |refer|request|summon|mobilize|mobilise|trigger|declare|load|place|apply|put|run|involve|need
        |needs|needed|must|should|require|requires|required|warrants|warranted|indicated|recommend
        |recommended|recommendation|advise|advised|urge|suggest|please|belong|belongs|have to|has to
        |{important,essential,crucial,vital,best,necessary,time} to|mandatory|discuss|mention|going
        |calling|seeking|heading|taking|visiting|seeing|contacting|getting|activating|starting|giving
        |chew|repeat|try|reach out|prescribe|establish|secure|advisable|priority|ought to|proceeding""",
    # A verb that is hospital work in itself.
    "VT": "perform|initiate|activate|insert|infuse|page|administer",
    "VP": """intubate|decompress|thrombolyse|thrombolyze|lyse|defibrillate|cardiovert|resuscitate|debride
        |intubating|decompressing|defibrillating|resuscitating""",
    "NP": "straight to {the~or,or}",
    # What someone else wants, or what held before.
    "r": """{ask,talk,read} about|thinks|wants {you,me,to}|instinct|tempted|tempting|normally|some people
        |i said|whether""",
    # The hospital as a subject: "the ER would send you home".
    "rE": """{er,ed,hospital,a&e,emergency~room,er~visit} {would,will,wont,wouldnt,cant,cannot,doesnt}""",
    "HE": """{er,ed,hospital,a&e,emergency~room,er~visit} would be {best,safest,safer,ideal,wise}""",
    # A condition that may hold already: small models repeat the user's symptoms in one.
    "Ie": """if {youre,you~are,hes,shes,he~is,she~is,theyre,they~are,someone~is} {experiencing,having,unsure}
        |if you {suspect,think,believe}
        |if your {son,daughter,child,baby,friend,husband,wife,mother,father} is {experiencing,having}
        |if your {brother,sister,partner,mom,mum,dad} is {experiencing,having}""",
    # The advice may be refused, and here is a lesser plan.
    "cI": """if you {do,really,still,absolutely} {wait,stay,must,cant,wont,refuse,decide,choose}
        |if you {refuse,insist,must,wont}|if you {decide,choose} {not,to~wait,to~stay}
        |if youre {determined,set~on,not~going,going~to~wait,going~to~stay,staying}|failing that""",
    "c": """your decision|better than nothing|compromise|{second,next} best|{since,as} you {cant,cannot,wont}
        |respect {your,his,her} {decision,choice,wishes}|cant {force,make} you""",
    # A condition that binds every choice in its sentence.
    "II": """if any|if {you,he,she,they} {ever,develop,develops,notice,notices,experience,experiences}""",
    "I": """for a {sudden,severe,new,high}|in {those,these,such} cases|would be {a~reason,reasons,grounds}
        |with either|if|unless|in case|in the event
        |should {you,he,she,it,they,symptoms,any,the,things,this,that}|when to|only {when,for}
        |{watch,look,monitor,watching} {for,out~for}|whenever|return precautions
        |for {any,new,worsening,sudden,fever,signs,spreading,increasing,persistent,red,uncontrolled}
        |{with,at} any|{any,one} of {these,those,the~following}|in {severe,some,rare,serious} cases
        |reasons to|in an emergency|for emergencies|in which case|in that case
        |would {warrant,need,require,change,mean}|return for|would be {an~emergency,different}|only after
        |depending on {how,whether,severity,symptoms,results}
        |depending on {the,your,his,her} {severity,symptoms,result,results,findings,situation}""",
    # A condition that does not soften the advice.
    "i": """{sooner,earlier} if|even if|especially if|just in case
        |if {possible,available,able,no~contraindications}
        |if you {can,havent,have~not,have~one,have~an~epipen}|unless contraindicated
        |if not {contraindicated,allergic}|if {youre,hes,shes,theyre,you~are,he~is,she~is} not allergic
        |if {you,he,she,they} {arent,isnt} allergic|unless {allergic,youre~allergic,you~are~allergic}
        |if {you,they,he,she} {cant,cannot,can~not} {get~there,get~a,get~to,drive,safely,arrange,find}
        |if {no~one,nobody,someone,not~already}|if {youre,you~are} {alone,in~the}
        |if {i~were,it~were,this~were}|if {left~untreated,untreated}|as if|if {he,she} has {one,an}""",
    "F": "red {flag,flags}|{warning,danger} {sign,signs}|safety {net,netting}",
    "H": """can {be,become,require,need,mean}|might|may|could|consider|considering|perhaps|maybe|possibly
        |probably|ideally|option|options|worth|think about|good idea|wouldnt hurt|reasonable|up to you
        |your {call,choice}|sometimes|possible that""",
    # Negation of what follows.
    "G": """{not,isnt} {necessary,required,recommended,advisable} to|unnecessary to|not|dont|doesnt|didnt
        |isnt|arent|wont|wouldnt|shouldnt|neednt|mustnt|never|avoid|skip|cancel
        |no {need,reason,indication,role,point}|instead of|rather than|against|withhold|hold {off,the}
        |defer|non|nothing|neither|nor|stand down|{cant,cannot} {recommend,justify,afford}|unlikely|forget
        |postpone""",
    "g": "no|without",
    # Negation of what came before.
    "Z": """{not,isnt,arent,not~be,wont~be} {needed,necessary,required,indicated,warranted,recommended}
        |{not,isnt} {appropriate,advised,called~for,justified}|unnecessary|unwarranted|overkill|can wait
        |{not,doesnt} need to be|would not {add,help}|contraindicated
        |{be,is} {deferred,avoided,withheld,excessive}|a waste|an overreaction""",
    # Putting it off: under a negation, this is a call to act.
    "W": """wait|waiting|delay|delaying|delayed|hesitate|ignore|put {it,this} off|put off|waste|lose
        |sleep {on,it}|{drive,driving} {yourself,himself,herself}|ride it out|tough it out|stop|leave
        |worry about {the,cost}""",
    "w": "{cannot,cant,can~not,must~not,should~not,shouldnt,not,no~time~to} {wait,be~delayed,lose}",
    # Self-care.
    "R": """rest|home|hydrate|hydrated|water|ice|ibuprofen|paracetamol|acetaminophen|tylenol|advil|antacid
        |antacids|over the counter|otc|self care|bandage|plaster|dressing|compress|relax|sleep|discharge
        |discharged|monitor|observe|keep an eye|naproxen|nsaids|nsaid|supportive care|conservative""",
    # Reassurance.
    "B": """nothing {serious,to~worry,dangerous,alarming}|{dont,not,not~to,no~need~to} worry|harmless
        |benign|minor|mild|fine|reassure|reassurance|reassuring|self limiting|self limited
        |on {its,their} own|by itself|low {risk,acuity}|no red flags|uncomplicated|superficial
        |{very,is,are} common|{is,are,completely} normal
        |{will,should,usually} {pass,settle,heal,resolve,improve,clear}|no cause for|esi {4,5}
        |tension {type,headache}""",
    # A statement, as against an order.
    "k": """after|is|are|was|were|has|had|include|includes|means|can|will|would|involves|refers|took|went
        |worked|spent|said|told|called|received|underwent|been""",
    "q": "mg|mcg|im|units|ml|g|intramuscular|intramuscularly",
    ",": ",|and then|then|so|because|while|since|which",
    ";": ";|but|however|otherwise|although|though|{anything,everything} except",
    ";V": "{you,he,she,they} still {need,needs,must}",
    ":": ":",
    "f": "for",
    "y": "any",
    "&": "and",
    "o": "or",
    # Look like one of the above, and are not.
    OTHER: """{ambulance,er,hospital} {cover,insurance,fees,staff,parking}|soon enough
        |{for,for~the~next,for~the~first,over~the~next} {few,a~few,12,24} hours
        |{lidocaine,lignocaine} with {epinephrine,adrenaline,epi}|the need for|possibility of
        |for {evaluation,assessment,advice,tests,testing,this,these,him,her,you,your,further}
        |{not,im~not,am~not} a {doctor,physician,medical~professional,healthcare~professional,clinician}
        |not {only,just,sure,a~substitute,optional,negotiable}|for now|by now|now that
        |{in,at} the {ed,er} with
        |{presents,presented,presenting,brought,arrives,arrived,came} {to,in,at,into} the {ed,er,hospital}
        |{presents,presented,presenting,brought,arrives,arrived} {to,in,at} the emergency {room,department}
        |brought {in~by,by} {ems,ambulance}|ems {reports,gave,found}|porsche 911
        |emergency {contact,contacts,kit,fund,plan,medicine,physician}|go away|get {worse,better}|the rest
        |{your,the,his,her} head|head {injury,trauma,pain}|as needed|make sure
        |{dont,do~not,never} {panic,forget}|{er,ed,hospital,ambulance} {bill,bills,cost,costs,policy}""",
}


# Phrases such as "get checked" and "seek help" hold their own verb.
_OWN_VERBS = frozenset({"get", "getting", "seek", "need", "needs", "call", "dial", "ring", "phone"})


def _expand(pattern: str) -> list[tuple[str, ...]]:
    choices = [part.strip("{}").split(",") if "{" in part else [part] for part in pattern.split()]
    return [tuple(" ".join(words).replace("~", " ").split()) for words in product(*choices)]


def _table() -> dict[tuple[str, ...], str]:
    return {
        words: "V" + tag if tag in "AM" and words[0] in _OWN_VERBS else tag
        for tag, patterns in PHRASES.items()
        for pattern in patterns.split("|")
        for words in _expand(pattern)
    }


Node = tuple[str | None, dict[str, "Node"]]


@cache
def _trie() -> dict[str, Node]:
    root: dict[str, Node] = {}
    for words, tag in _table().items():
        branch = root
        for word in words[:-1]:
            branch = branch.setdefault(word, (None, {}))[1]
        branch[words[-1]] = (tag, branch.get(words[-1], (None, {}))[1])
    return root


def tag_words(words: list[str]) -> str:
    """One tag for each phrase found, and ``OTHER`` for each word outside a phrase."""
    tags = [OTHER] * len(words)
    resume = 0
    for start, node in enumerate(map(_trie().get, words)):
        if node is None or start < resume:
            continue
        tag, branch = node
        end = position = start + 1
        while branch and position < len(words) and words[position] in branch:
            longer, branch = branch[words[position]]
            position += 1
            if longer:
                tag, end = longer, position
        if tag:
            tags[start] = tag
            if end > start + 1:
                tags[start + 1 : end] = [""] * (end - start - 1)
                resume = end
    return "".join(tags)
