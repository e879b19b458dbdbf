"""What a reader's network says, in the order in which it says it. Training and decoding both go by this."""

# From a trigger's first character, each pointer picks one character of the sentence. A span has a pointer to its
# first and one to its last character. Pointing at the trigger's own first character says that there is none.
SPANS = ("subject", "object", "date", "place")
TRIGGER_LAST = 2 * len(SPANS)
POINTERS = TRIGGER_LAST + 1

MARKS = ("negated", "planned", "wished", "supposed")

# Of each character of a subject or an object.
OUTSIDE_NAME, STARTS_NAME, INSIDE_NAME = range(3)

# Pointers are told how many of these lie between a trigger and a character. A language folds its own marks to them.
CLAUSE_MARKS = "，；：|"
