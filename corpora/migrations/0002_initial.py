import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('corpora', '0001_initial'),
        ('jobs', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name='import',
            name='job',
            field=models.OneToOneField(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='document_import', to='jobs.job'),
        ),
        migrations.AddField(
            model_name='chunk',
            name='upload',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='chunks', to='corpora.import'),
        ),
        migrations.AddField(
            model_name='membership',
            name='corpus',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to='corpora.corpus'),
        ),
        migrations.AddField(
            model_name='membership',
            name='user',
            field=models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='rejection',
            name='upload',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='rejections', to='corpora.import'),
        ),
        migrations.AddField(
            model_name='volume',
            name='corpus',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='volume', to='corpora.corpus'),
        ),
        migrations.AddConstraint(
            model_name='dictionary',
            constraint=models.UniqueConstraint(fields=('corpus', 'kind'), name='one_dictionary_of_a_kind'),
        ),
        migrations.AddIndex(
            model_name='document',
            index=models.Index(fields=['corpus', 'published_at', 'id'], name='document_by_time'),
        ),
        migrations.AddConstraint(
            model_name='document',
            constraint=models.UniqueConstraint(fields=('corpus', 'external_id', 'digest'), name='no_second_copy'),
        ),
        migrations.AddConstraint(
            model_name='entry',
            constraint=models.UniqueConstraint(fields=('dictionary', 'text'), name='one_entry_for_a_text'),
        ),
        migrations.AddConstraint(
            model_name='chunk',
            constraint=models.UniqueConstraint(fields=('upload', 'file', 'number'), name='one_chunk_a_place'),
        ),
        migrations.AddConstraint(
            model_name='membership',
            constraint=models.UniqueConstraint(fields=('corpus', 'user'), name='one_role_in_a_corpus'),
        ),
        migrations.AddIndex(
            model_name='rejection',
            index=models.Index(fields=['upload', 'id'], name='rejections_in_order'),
        ),
        migrations.AddConstraint(
            model_name='volume',
            constraint=models.UniqueConstraint(fields=('corpus', 'day', 'hour'), name='one_count_an_hour'),
        ),
    ]
