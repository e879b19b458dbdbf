from django.db import migrations


class Migration(migrations.Migration):
    """An upload is read once and dropped, so compressing it would cost more than it saves."""

    dependencies = [("corpora", "0002_imports")]
    operations = [
        migrations.RunSQL("ALTER TABLE corpora_chunk ALTER data SET STORAGE EXTERNAL", migrations.RunSQL.noop),
    ]
