from django.db import migrations


class Migration(migrations.Migration):
    """Compressing what steps hand on would take longer than the steps themselves."""

    dependencies = [("extraction", "0001_initial")]
    operations = [
        migrations.RunSQL(
            "ALTER TABLE extraction_handover ALTER data SET STORAGE EXTERNAL;"
            "ALTER TABLE extraction_cachedtext ALTER data SET STORAGE EXTERNAL",
            migrations.RunSQL.noop,
        )
    ]
