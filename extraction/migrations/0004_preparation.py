from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("extraction", "0003_catalogue")]
    operations = [
        migrations.AddField("handover", "stage", models.SmallIntegerField(default=0), preserve_default=False),
        migrations.AddField("run", "preparation", models.CharField(max_length=32, blank=True, help_text="A hash of the input to its pre-processing.")),
    ]
