from django.db import migrations

TRIGGERS = [
    "UPDATE annotation_verdict SET trigger = coalesce(keywords[1], ''), keywords = '{}' WHERE article_id IS NOT NULL",
    "UPDATE annotation_goldevent SET triggers = keywords, keywords = '{}' WHERE article_id IS NOT NULL",
]
# Whether a file said "core" was not kept. A minor event that has posts can only have been declared so.
CORE_BY_LABELS = """
    UPDATE annotation_goldevent gold SET core_by_labels = true
    WHERE article_id IS NULL AND (core OR NOT EXISTS (SELECT FROM annotation_support WHERE gold_id = gold.id))
      AND EXISTS (SELECT FROM annotation_revision WHERE gold_id = gold.id AND action = 'imported')"""
# A merge left a revision of the absorbed event, and then the corpus's next one, of the event that was kept. Of the
# verdicts that it moved, those on the tuple that the absorbed event was made from can still be told.
MERGES = """
    WITH revision AS (
        SELECT gold_id, revision.version, note, lead(action) OVER in_turn AS next_action,
               lead(gold_id) OVER in_turn AS next_gold, lead(revision.version) OVER in_turn AS next_version
        FROM annotation_revision revision JOIN annotation_goldevent gold ON gold.id = gold_id
        WINDOW in_turn AS (PARTITION BY corpus_id ORDER BY revision.id))
    UPDATE annotation_goldevent gold
    SET merged_into_id = next_gold, merged_after = next_version - 1, moved_verdicts = ARRAY(
        SELECT id FROM annotation_verdict WHERE corpus_id = gold.corpus_id AND key = gold.origin)
    FROM revision
    WHERE gold.removed AND revision.gold_id = gold.id AND revision.version = gold.version
      AND starts_with(note, 'Merged into') AND next_action = 'merged'"""
# No later migration could alter these tables, in the same transaction, while checks on their rows are pending.
CHECK_NOW = ["SET CONSTRAINTS ALL IMMEDIATE", "SET CONSTRAINTS ALL DEFERRED"]


class Migration(migrations.Migration):
    """Fill the new fields for what is already stored. The keys of verdicts stay as they are."""

    dependencies = [("annotation", "0003_undoing_and_triggers")]
    operations = [migrations.RunSQL([*TRIGGERS, CORE_BY_LABELS, MERGES, *CHECK_NOW])]
