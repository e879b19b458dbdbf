import django.contrib.postgres.fields
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='GoldEvent',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('label', models.TextField(blank=True, help_text='Its id in the file that it came from.')),
                ('summary', models.TextField(blank=True)),
                ('entities', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text='Subjects, in news.', size=None)),
                ('keywords', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, help_text='Triggers, in news.', size=None)),
                ('objects_accepted', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, size=None)),
                ('locations', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, size=None)),
                ('dates', django.contrib.postgres.fields.ArrayField(base_field=models.DateField(), blank=True, default=list, size=None)),
                ('sentence', models.TextField(blank=True, help_text='In news. Empty stands for anywhere in the article.')),
                ('core', models.BooleanField(default=True, help_text='Minor events count toward neither precision nor recall.')),
                ('model_labelled', models.BooleanField(default=False, help_text='A model wrote it, not a person.')),
                ('origin', models.CharField(blank=True, help_text='The key of the tuple that it was made from.', max_length=24)),
                ('version', models.PositiveIntegerField(default=1)),
                ('removed', models.BooleanField(default=False, help_text='Deleted or merged, and kept for its history.')),
            ],
        ),
        migrations.CreateModel(
            name='Hold',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('until', models.DateTimeField(help_text='Empty if they skipped it.', null=True)),
            ],
        ),
    ]
