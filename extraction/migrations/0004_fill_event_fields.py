from django.db import migrations


class Migration(migrations.Migration):
    """Fills the new fields of stored runs. What is dropped here is made again when it is needed."""

    dependencies = [("extraction", "0003_event_fields")]
    operations = [
        migrations.RunSQL(
            [
                "UPDATE extraction_run SET language = CASE method WHEN 'news' THEN 'zh' ELSE 'en' END",
                """UPDATE extraction_event
                   SET trigger = coalesce(keywords[1], ''), keywords = '{}', entity_name = entity, object_name = object
                   WHERE run_id IN (SELECT id FROM extraction_run WHERE method = 'news')""",
                """UPDATE extraction_event SET first_reported = reports.first
                   FROM (SELECT event_id, min(published_at) AS first
                         FROM extraction_mention JOIN corpora_document ON id = document_id GROUP BY event_id) reports
                   WHERE id = reports.event_id""",
                "DELETE FROM extraction_catalogue",
                "DELETE FROM extraction_cachedtext",
            ],
            migrations.RunSQL.noop,
        )
    ]
