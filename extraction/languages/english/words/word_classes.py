"""Closed classes of English words, in their plain spelling."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PERSONAL = _words("i im ive me my mine myself you u ya your ur youre youve youll yours yall we weve our ours")
STOP_WORDS = PERSONAL | _words("""
    a an the this that these those some any each every all both no not nor none other another such same own
    he she it they him her them us his hers its their theirs himself herself itself themselves yourself
    hes shes theyre theyve theyll thats whats whos theres heres lets ill id youd hed itll who whom whose which what
    am is are was were be been being have has had having do does did doing done will would shall should can could
    may might must ought aint isnt arent wasnt werent dont doesnt didnt wont wouldnt shouldnt cant cannot couldnt
    havent hasnt hadnt isn aren wasn weren don doesn didn wouldn shouldn couldn haven hasn ain ll ve re
    get gets got getting gotten go goes going gonna gon wanna gotta tryna let
    and or but if so as than then because cause cuz coz while when where why how though although unless whether
    of in on at to for from by with without about into onto over under up down out off after before during since
    until till through between among against around via vs per amid
    here there now just also too very really still even ever never always again already only yes yeah yea ok okay oh
    more most much many few less lot lots one ones thing things something anything nothing everything
    someone anyone everyone somebody anybody everybody nobody
    rt mt ff cc dm amp lol lmao lmfao omg wtf smh haha hahaha idk tbh btw pls plz please thanks thx http https pm
""")
SURNAMES_TOO = _words("may")
MONTHS = [
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
]
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
SHORT_MONTHS = [*(month[:3] for month in MONTHS), "sept"]
SHORT_WEEKDAYS = [*(weekday[:3] for weekday in WEEKDAYS), "tues", "weds", "thur", "thurs"]
TIMES_OF_DAY = ["morning", "afternoon", "evening", "night", "nite", "arvo"]
# Days from the posting day.
NEAR_DAYS = {
    **dict.fromkeys(["today", "todays", "tdy", "2day", "tonight", "tonights", "tonite", "2nite", "2night", "tn8"], 0),
    **dict.fromkeys(["yesterday", "yesterdays", "yday", "ystrdy", "yest", "lastnight"], -1),
    **dict.fromkeys(["tomorrow", "tomorrows", "tommorow", "tommorrow", "tomorow", "tomoz", "tomolo", "tomoro"], 1),
    **dict.fromkeys(["tmr", "tmrw", "tmrow", "tmw", "trmw", "tml", "2morrow", "2moro", "2mrw", "2morow"], 1),
}
CALENDAR_WORDS = frozenset([*MONTHS, *SHORT_MONTHS, *WEEKDAYS, *NEAR_DAYS])
TITLES = _words("""
    mr mrs ms dr sir dame president pres vice vp gov governor sen senator rep congressman congresswoman
    king pm prime minister mayor judge coach pastor gen general former ex chancellor secretary premier sgt ceo rip
""")
# Written with capitals, yet no names.
ABBREVIATIONS = _words(
    "gmt utc est edt cst cdt pst pdt bst tue tues thu thur thurs fri ave rd blvd dept jr fyi tv tm q1 q2 q3 q4"
)
STORMS = _words("hurricane typhoon cyclone storm superstorm")
SETTINGS = _words("in at near across outside inside throughout around")
COMPASS = _words("""
    north south east west northern southern eastern western central northwest northeast southwest southeast downtown
""")
PLACE_ENDINGS = _words("""
    square street st road avenue park valley county province district island islands mountains
    creek river lake beach bay coast airport stadium harbour harbor bridge
""")
PARTICLES = _words("al el bin ibn abu de del della da di du van von der den la le")
OUTLET_WORDS = _words("news times post daily herald tribune gazette journal telegraph chronicle press tv radio online")
# In a small collection these are named too seldom for their use to show what they are.
AGENCIES = _words("""
    reuters ap afp bloomberg xinhua bbc cnn nbc cbs abc cbc msnbc cnbc espn npr nyt nytimes wsj guardian
""")
REPORTING = _words("reports reporting news breaking exclusive")
COMPANY_ENDINGS = _words("inc corp corporation co ltd plc llc llp fc group systems magazine")
