from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("jobs", "0001_initial")]
    operations = [
        migrations.AddField(
            model_name="job",
            name="code",
            field=models.CharField(blank=True, help_text="A hash of the code that laid out its stages.", max_length=32),
        ),
    ]
