from django.db import migrations


class Migration(migrations.Migration):
    """An upload is read once and dropped, and an article hardly shrinks: compressing them costs more than it saves."""

    dependencies = [("corpora", "0002_initial")]
    operations = [
        migrations.RunSQL(
            [
                "ALTER TABLE corpora_chunk ALTER data SET STORAGE EXTERNAL",
                "ALTER TABLE corpora_document ALTER text SET STORAGE EXTERNAL",
            ],
            migrations.RunSQL.noop,
        ),
    ]
