from django.db import migrations


class Migration(migrations.Migration):
    """Stored runs of all days become states of their corpus's events, so that the next run marks only what is added."""

    dependencies = [("extraction", "0006_lasting_events"), ("jobs", "0001_initial")]
    operations = [
        migrations.RunSQL(
            [
                "ALTER TABLE extraction_lastingevent ALTER documents SET STORAGE EXTERNAL",
                """UPDATE extraction_run run
                   SET trial = since IS NOT NULL OR until IS NOT NULL OR preset <> 'default' AND EXISTS (
                           SELECT FROM extraction_run usual JOIN jobs_job job ON job.id = usual.job_id
                           WHERE usual.corpus_id = run.corpus_id AND state = 'done'
                             AND usual.preset = 'default' AND usual.since IS NULL AND usual.until IS NULL),
                       added_after = (SELECT last_document FROM extraction_run WHERE id = run.previous_id)""",
                """UPDATE extraction_run SET adopted_at = coalesce(finished_at, job.created_at)
                   FROM jobs_job job WHERE job.id = job_id AND state = 'done' AND NOT trial""",
                """INSERT INTO extraction_coverage (corpus_id, last_document, run_number, reached_at)
                   SELECT DISTINCT ON (corpus_id, last_document) corpus_id, last_document, id, adopted_at
                   FROM extraction_run WHERE adopted_at IS NOT NULL ORDER BY corpus_id, last_document, adopted_at""",
                """INSERT INTO extraction_lastingevent (corpus_id, key, is_development, listed_at, documents)
                   SELECT corpus_id, key, false, listed_at, coalesce(
                       (SELECT string_agg(int8send(document_id), '') FROM extraction_mention WHERE event_id = latest.id), '')
                   FROM (SELECT DISTINCT ON (corpus_id, key) corpus_id, key, event.id,
                                min(adopted_at) OVER (PARTITION BY corpus_id, key) AS listed_at
                         FROM extraction_event event JOIN extraction_run run ON run.id = run_id
                         WHERE method = 'tweets' AND job_id IN (SELECT id FROM jobs_job WHERE state = 'done')
                         ORDER BY corpus_id, key, adopted_at DESC NULLS LAST, run.id DESC) latest""",
                # Later migrations share this transaction, and cannot alter a table whose checks are still to come.
                "SET CONSTRAINTS ALL IMMEDIATE",
                "SET CONSTRAINTS ALL DEFERRED",
            ],
            migrations.RunSQL.noop,
        )
    ]
