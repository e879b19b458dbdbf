"""The triple: subject, trigger and object, as one sentence of an article has them."""

from extraction.shapes.shape import SHARED_COLUMNS, Shape, columns_named

SLOTS = columns_named("subject", "trigger", "object", subject="entity")
CIRCUMSTANCES = columns_named("date", "location", "negated", "planned")

TRIPLE = Shape(
    name="triple",
    document="article",
    slots=SLOTS,
    says=("entity", "trigger", "object", "negated"),
    facets={
        "change": "Since the last run",
        "category": "Category",
        "subject": "Subject",
        "trigger": "Trigger",
        "object": "Object",
        "location": "Place",
    },
    columns=SLOTS
    | columns_named("score", "document", "sentence")
    | CIRCUMSTANCES
    | columns_named("story")
    | SHARED_COLUMNS,
    in_one_sentence=True,
)
