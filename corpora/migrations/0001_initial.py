import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Chunk',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file', models.PositiveIntegerField()),
                ('number', models.PositiveIntegerField()),
                ('data', models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name='Corpus',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=200)),
                ('description', models.TextField(blank=True)),
                ('kind', models.CharField(choices=[('tweets', 'English posts'), ('articles', 'News articles')], max_length=16)),
                ('time_zone', models.CharField(default='UTC', help_text='Where “today” and “yesterday” are meant.', max_length=64)),
                ('invented', models.BooleanField(default=False, editable=False, help_text='Its events never happened.')),
                ('document_count', models.PositiveBigIntegerField(default=0, editable=False)),
                ('last_document', models.BigIntegerField(default=0, editable=False, help_text='Documents are only ever added, so an id names a state of the corpus.')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
            ],
            options={
                'verbose_name_plural': 'corpora',
            },
        ),
        migrations.CreateModel(
            name='Membership',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('owner', 'Owner'), ('analyst', 'Analyst'), ('annotator', 'Annotator'), ('viewer', 'Viewer')], max_length=16)),
            ],
        ),
        migrations.CreateModel(
            name='Rejection',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('file', models.TextField()),
                ('place', models.TextField(help_text='Such as “line 7”; empty if the whole file is meant.')),
                ('reason', models.TextField()),
                ('content', models.TextField()),
            ],
            options={
                'ordering': ['id'],
            },
        ),
        migrations.CreateModel(
            name='Volume',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('day', models.DateField()),
                ('hour', models.PositiveSmallIntegerField()),
                ('count', models.PositiveIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name='Dictionary',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('names', 'Names'), ('blocked', 'Blocked words'), ('triggers', 'Triggers'), ('thesaurus', 'Thesaurus'), ('segmentation', 'Segmentation')], max_length=16)),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='dictionaries', to='corpora.corpus')),
            ],
            options={
                'verbose_name_plural': 'dictionaries',
            },
        ),
        migrations.CreateModel(
            name='Document',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('external_id', models.TextField(db_collation='C', help_text="The user's own id. Two texts may share one.")),
                ('digest', models.BinaryField(help_text='A hash of what tells it from other documents with the same id.')),
                ('text', models.TextField(help_text='An article is its title, a line break and its body.')),
                ('title_length', models.IntegerField(default=0)),
                ('published_at', models.DateTimeField(null=True)),
                ('author', models.TextField(blank=True)),
                ('category', models.TextField(blank=True)),
                ('metadata', models.JSONField(default=dict)),
                ('corpus', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='documents', to='corpora.corpus')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.CharField(db_collation='C', max_length=200)),
                ('type', models.CharField(blank=True, max_length=16)),
                ('aliases', django.contrib.postgres.fields.ArrayField(base_field=models.TextField(), blank=True, default=list, size=None)),
                ('count', models.PositiveIntegerField(default=0, help_text='How often the news that it was built from names it.')),
                ('edited', models.BooleanField(default=False, help_text="A person's word, which rebuilding never overwrites.")),
                ('removed', models.BooleanField(default=False, help_text='Deleted by a person, and kept so that it stays deleted.')),
                ('dictionary', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='corpora.dictionary')),
            ],
            options={
                'verbose_name_plural': 'entries',
            },
        ),
        migrations.CreateModel(
            name='Import',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('files', models.JSONField(default=list, help_text="Each file's name and size.")),
                ('has_files', models.BooleanField(default=True, help_text='Whether they are still stored, so that it can start.')),
                ('options', models.JSONField(default=dict)),
                ('imported', models.PositiveBigIntegerField(default=0)),
                ('duplicates', models.PositiveBigIntegerField(default=0, help_text='Rows that the corpus held already.')),
                ('rejected', models.PositiveBigIntegerField(default=0)),
                ('notes', models.JSONField(default=list, help_text='What else the user should know about the documents.')),
                ('sources', models.JSONField(default=list, help_text='How the first few files were read.')),
                ('corpus', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='imports', to='corpora.corpus')),
                ('created_by', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='imports', to=settings.AUTH_USER_MODEL)),
            ],
        ),
    ]
