"""The tuple: who, when, where and what, as many posts tell it together."""

from extraction.shapes.shape import SHARED_COLUMNS, Shape, columns_named

SLOTS = columns_named("entity", "date", "location", "keywords")

TUPLE = Shape(
    name="tuple",
    document="post",
    slots=SLOTS,
    says=("entity", "date", "location", "keywords"),
    names={},
    parties=("entity", "location"),
    happening="keyword",
    facets={
        "change": "Since the last run",
        "type": "Type",
        "entity": "Entity",
        "location": "Place",
        "keyword": "Keyword",
        "category": "Category",
    },
    columns=SLOTS | columns_named("score", "documents") | SHARED_COLUMNS,
    in_one_sentence=False,
)
