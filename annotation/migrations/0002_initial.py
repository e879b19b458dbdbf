import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('annotation', '0001_initial'),
        ('corpora', '0002_initial'),
        ('extraction', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Item',
            fields=[
                ('position', models.IntegerField()),
                ('event', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, primary_key=True, related_name='+', serialize=False, to='extraction.event')),
                ('key', models.CharField(db_collation='C', max_length=24)),
                ('wanted', models.SmallIntegerField(help_text='How many verdicts it should have.')),
            ],
        ),
        migrations.CreateModel(
            name='Protocol',
            fields=[
                ('corpus', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='corpora.corpus')),
                ('guidelines', models.TextField(blank=True)),
                ('complete_until', models.BigIntegerField(default=0, help_text='The gold lists every event of the posts up to this id, so any other tuple is wrong.')),
            ],
        ),
        migrations.AddField(
            model_name='goldevent',
            name='article',
            field=models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='corpora.document'),
        ),
        migrations.AddField(
            model_name='goldevent',
            name='corpus',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='gold_events', to='corpora.corpus'),
        ),
        migrations.AddField(
            model_name='hold',
            name='item',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='annotation.item'),
        ),
        migrations.CreateModel(
            name='Labelling',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('author_name', models.CharField(blank=True, max_length=150)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('whole', models.BooleanField(default=False)),
                ('sentences', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, size=None)),
                ('category', models.TextField(blank=True)),
                ('article', models.OneToOneField(db_constraint=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='labelling', to='corpora.document')),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='labellings', to='corpora.corpus')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Queue',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.IntegerField(default=0, help_text='Nothing before it is left for them, so searches start here.')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.AddField(
            model_name='hold',
            name='queue',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='holds', to='annotation.queue'),
        ),
        migrations.CreateModel(
            name='Revision',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('author_name', models.CharField(blank=True, max_length=150)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('version', models.PositiveIntegerField()),
                ('action', models.CharField(choices=[('created', 'Created'), ('imported', 'Imported'), ('edited', 'Edited'), ('merged', 'Merged'), ('removed', 'Removed'), ('restored', 'Restored')], max_length=16)),
                ('note', models.TextField(blank=True)),
                ('content', models.JSONField()),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('gold', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='revisions', to='annotation.goldevent')),
            ],
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sample', models.PositiveIntegerField(help_text='How many tuples were drawn, if not all.', null=True)),
                ('last_key', models.CharField(blank=True, help_text='The sample is the events with keys up to this.', max_length=32)),
                ('overlap', models.PositiveSmallIntegerField(help_text='The percentage of tuples that several people judge.')),
                ('judges', models.PositiveSmallIntegerField(help_text='How many people judge each of those.')),
                ('size', models.PositiveIntegerField(default=0, help_text='Its distinct tuples.')),
                ('inherited', models.PositiveIntegerField(default=0, help_text='Those that had a verdict when it was opened.')),
                ('opened_at', models.DateTimeField(auto_now=True)),
                ('run', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='round', to='extraction.run')),
            ],
        ),
        migrations.AddField(
            model_name='queue',
            name='round',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='queues', to='annotation.round'),
        ),
        migrations.AddField(
            model_name='item',
            name='round',
            field=models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='items', to='annotation.round'),
        ),
        migrations.CreateModel(
            name='Support',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('corpus', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.CASCADE, related_name='supports', to='corpora.corpus')),
                ('document', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='corpora.document')),
                ('gold', models.ForeignKey(db_constraint=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='supports', to='annotation.goldevent')),
            ],
        ),
        migrations.CreateModel(
            name='Sweep',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('setting', models.CharField(max_length=64)),
                ('preset', models.CharField(max_length=32)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sweeps', to='corpora.corpus')),
                ('runs', models.ManyToManyField(related_name='sweeps', to='extraction.run')),
            ],
        ),
        migrations.CreateModel(
            name='Verdict',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('author_name', models.CharField(blank=True, max_length=150)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('key', models.CharField(db_collation='C', help_text='The same for tuples that say the same.', max_length=24)),
                ('event_key', models.CharField(db_collation='C', help_text='As `key`, but without the keywords.', max_length=24)),
                ('name', models.TextField(db_collation='C', help_text='Its main name, simplified, for finding similar verdicts.')),
                ('answer', models.CharField(choices=[('correct', 'Correct'), ('keywords', 'Right event, wrong keywords'), ('wrong', 'Wrong')], max_length=16)),
                ('wrong_slot', models.CharField(blank=True, max_length=16)),
                ('correction', models.TextField(blank=True)),
                ('settles', models.BooleanField(default=False, help_text="An owner's last word, which outranks the others.")),
                ('entity', models.TextField(blank=True, help_text='The subject, in news.')),
                ('keywords', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), help_text='The trigger alone, in news.', size=None)),
                ('object', models.TextField(blank=True)),
                ('location', models.TextField(blank=True)),
                ('date', models.DateField(null=True)),
                ('negated', models.BooleanField(default=False)),
                ('offset', models.IntegerField(default=0, help_text='Where the sentence starts in the article.')),
                ('documents', django.contrib.postgres.fields.ArrayField(base_field=models.BigIntegerField(), help_text='The most telling documents, as shown to the judge.', size=None)),
                ('spans', models.JSONField(help_text='What was highlighted in each of them.')),
                ('article', models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='corpora.document')),
                ('author', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='verdicts', to='corpora.corpus')),
                ('gold', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='verdicts', to='annotation.goldevent')),
            ],
        ),
        migrations.AddConstraint(
            model_name='hold',
            constraint=models.UniqueConstraint(fields=('item', 'queue'), name='one_hold_a_person'),
        ),
        migrations.AddConstraint(
            model_name='revision',
            constraint=models.UniqueConstraint(fields=('gold', 'version'), name='one_revision_of_a_version'),
        ),
        migrations.AddConstraint(
            model_name='queue',
            constraint=models.UniqueConstraint(fields=('round', 'user'), name='one_queue_a_person'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(fields=['round', 'position'], name='item_by_position'),
        ),
        migrations.AddIndex(
            model_name='item',
            index=models.Index(fields=['key', 'round'], name='item_by_key'),
        ),
        migrations.AddConstraint(
            model_name='support',
            constraint=models.UniqueConstraint(fields=('document', 'gold'), name='one_support_of_a_kind', nulls_distinct=False),
        ),
        migrations.AddIndex(
            model_name='verdict',
            index=models.Index(fields=['corpus', 'name', '-id'], name='verdict_by_name'),
        ),
        migrations.AddIndex(
            model_name='verdict',
            index=django.contrib.postgres.indexes.GinIndex(fastupdate=False, fields=['documents'], name='verdict_by_document'),
        ),
        migrations.AddConstraint(
            model_name='verdict',
            constraint=models.UniqueConstraint(fields=('corpus', 'key', 'author', 'settles'), name='one_verdict_a_person'),
        ),
        migrations.AddConstraint(
            model_name='verdict',
            constraint=models.UniqueConstraint(condition=models.Q(('settles', True)), fields=('corpus', 'key'), name='one_last_word'),
        ),
    ]
