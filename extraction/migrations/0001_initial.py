import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('corpora', '0002_initial'),
        ('jobs', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='Run',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('method', models.CharField(choices=[('tweets', 'Latent Event Model'), ('news', 'Three-level model')], max_length=16)),
                ('preset', models.CharField(max_length=32)),
                ('settings', models.JSONField(help_text='Every setting, the seed among them.')),
                ('versions', models.JSONField(default=dict, help_text='Of Eventsite and of the libraries that the method uses.')),
                ('last_document', models.BigIntegerField(help_text="It saw the corpus's documents up to this id.")),
                ('time_zone', models.CharField(default='UTC', max_length=64)),
                ('since', models.DateField(help_text='The first day of the documents that it saw.', null=True)),
                ('until', models.DateField(help_text='The last day of the documents that it saw.', null=True)),
                ('last_title', models.BigIntegerField(default=0)),
                ('preparation', models.CharField(blank=True, help_text='A hash of the input to its pre-processing.', max_length=32)),
                ('document_count', models.PositiveBigIntegerField(default=0)),
                ('event_count', models.PositiveBigIntegerField(default=0)),
                ('story_count', models.PositiveBigIntegerField(default=0)),
                ('facts', models.JSONField(default=dict, help_text='What the method reported: notes, trace, topics and the like.')),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='runs', to='corpora.corpus')),
                ('job', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='run', to='jobs.job')),
                ('previous', models.ForeignKey(help_text='The run that events are new or grown since.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='extraction.run')),
                ('titles', models.ForeignKey(help_text='More headlines.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='CachedText',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.BinaryField(db_index=True, help_text='A hash of the text and of the version of the code.')),
                ('data', models.BinaryField()),
                ('corpus', models.ForeignKey(db_constraint=False, db_index=False, help_text='Where the text came from, so that nothing of a deleted corpus stays behind.', on_delete=django.db.models.deletion.CASCADE, related_name='+', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='Catalogue',
            fields=[
                ('run', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='catalogue', serialize=False, to='extraction.run')),
                ('data', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Snapshot',
            fields=[
                ('run', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='snapshot', serialize=False, to='extraction.run')),
                ('terms', models.JSONField(help_text='Each is a `corpora.lexicon.Term`.')),
            ],
        ),
        migrations.CreateModel(
            name='DictionaryBuild',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('job', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='dictionary_build', to='jobs.job')),
                ('source', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='Event',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(db_collation='C', help_text='The same in every run that finds the event.', max_length=32)),
                ('change', models.CharField(blank=True, choices=[('new', 'New'), ('grown', 'Grown')], help_text='Since the previous run.', max_length=8)),
                ('rank', models.IntegerField()),
                ('story', models.IntegerField(help_text='The rank of the best event that reports the same happening.')),
                ('size', models.IntegerField(help_text='How many documents report that happening.')),
                ('score', models.FloatField()),
                ('entity', models.TextField(blank=True, help_text='The subject, in news.')),
                ('keywords', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), help_text='The trigger alone, in news.', size=None)),
                ('object', models.TextField(blank=True)),
                ('location', models.TextField(blank=True)),
                ('date', models.DateField(null=True)),
                ('negated', models.BooleanField(default=False)),
                ('planned', models.BooleanField(default=False)),
                ('category', models.TextField(blank=True, help_text='That of its most telling document.')),
                ('parts', models.JSONField(default=dict)),
                ('details', models.JSONField(default=dict)),
                ('run', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='events', to='extraction.run')),
            ],
        ),
        migrations.CreateModel(
            name='Handover',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('stage', models.SmallIntegerField()),
                ('name', models.TextField(db_collation='C')),
                ('data', models.BinaryField()),
                ('run', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='handovers', to='extraction.run')),
            ],
        ),
        migrations.CreateModel(
            name='Mention',
            fields=[
                ('pk', models.CompositePrimaryKey('event', 'position', blank=True, editable=False, primary_key=True, serialize=False)),
                ('position', models.IntegerField(help_text='From 0, the most telling document first.')),
                ('spans', django.contrib.postgres.fields.ArrayField(base_field=models.IntegerField(), help_text='Slot, start, end, slot, start, end...: code points.', size=None)),
                ('document', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='mentions', to='corpora.document')),
                ('event', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='mentions', to='extraction.event')),
                ('run', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='mentions', to='extraction.run')),
            ],
        ),
        migrations.AddIndex(
            model_name='event',
            index=models.Index(fields=['run', 'story', 'rank'], name='event_by_story'),
        ),
        migrations.AddIndex(
            model_name='event',
            index=models.Index(fields=['run', 'key'], name='event_by_key'),
        ),
        migrations.AddConstraint(
            model_name='event',
            constraint=models.UniqueConstraint(fields=('run', 'rank'), name='one_event_of_a_rank'),
        ),
        migrations.AddConstraint(
            model_name='handover',
            constraint=models.UniqueConstraint(fields=('run', 'name'), name='one_value_of_a_name'),
        ),
        migrations.AddIndex(
            model_name='mention',
            index=django.contrib.postgres.indexes.BrinIndex(autosummarize=True, fields=['run'], name='mention_by_run'),
        ),
    ]
