"""The triple: subject, trigger and object, as one sentence of an article has them."""

from extraction.shapes.shape import SHARED_COLUMNS, Shape, columns_named

SLOTS = columns_named("subject", "trigger", "object", subject="entity")
CIRCUMSTANCES = columns_named("date", "location", "negated", "planned")

TRIPLE = Shape(
    name="triple",
    document="article",
    slots=SLOTS,
    says=("entity", "trigger", "object", "negated"),
    names={"entity": "entity_name", "object": "object_name"},
    parties=("entity_name", "object_name"),
    happening="trigger",
    facets={
        "change": "Since the last run",
        "type": "Type",
        "category": "Category",
        "subject": "Subject",
        "location": "Place",
        "trigger": "Trigger",
        "object": "Object",
    },
    columns=SLOTS
    | columns_named("score", "document", "sentence")
    | CIRCUMSTANCES
    | columns_named("story")
    | SHARED_COLUMNS
    | columns_named("subject_name", "object_name", subject_name="entity_name"),
    in_one_sentence=True,
)
