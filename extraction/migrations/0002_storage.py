from django.db import migrations


class Migration(migrations.Migration):
    """Compressing packed arrays takes longer than making them, and a cache need not outlive a crash."""

    dependencies = [("extraction", "0001_initial")]
    operations = [
        migrations.RunSQL(
            [
                "ALTER TABLE extraction_handover ALTER data SET STORAGE EXTERNAL",
                "ALTER TABLE extraction_catalogue ALTER data SET STORAGE EXTERNAL",
                "ALTER TABLE extraction_cachedtext ALTER data SET STORAGE EXTERNAL",
                "ALTER TABLE extraction_cachedtext SET UNLOGGED",
            ],
            migrations.RunSQL.noop,
        )
    ]
