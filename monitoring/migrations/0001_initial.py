import django.core.validators
import django.db.models.deletion
import django.utils.timezone
import monitoring.models.watches
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('corpora', '0009_language'),
    ]

    operations = [
        migrations.CreateModel(
            name='Address',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('feed', 'A feed to poll'), ('alerts', 'A place to send alerts')], max_length=8)),
                ('name', models.CharField(help_text='What people choose it by. Every user can see this.', max_length=100)),
                ('url', models.CharField(help_text='Only site administrators can see this.', max_length=4000)),
                ('private', models.BooleanField(default=False, help_text="A feed's host name may lead to a private network.")),
                ('error', models.TextField(blank=True, help_text="Why the last message failed, in Apprise's words.")),
            ],
            options={
                'verbose_name_plural': 'addresses',
                'constraints': [models.UniqueConstraint(fields=('kind', 'name'), name='one_address_of_a_name')],
            },
        ),
        migrations.CreateModel(
            name='Watch',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('query', models.TextField(blank=True, help_text="The events page's query string.", max_length=8000)),
                ('schedule', models.CharField(choices=[('at_once', 'At once'), ('daily', 'As a daily digest')], default='at_once', max_length=8)),
                ('digest_hour', models.PositiveSmallIntegerField(default=8, help_text="From 0 to 23, on the corpus's clock.", validators=[django.core.validators.MaxValueValidator(23)])),
                ('secret', models.CharField(blank=True, db_index=True, default=monitoring.models.watches.new_secret, help_text='Of its Atom feed. Empty if revoked.', max_length=64)),
                ('origin', models.TextField(help_text="The site's address as its member reached it, for the links in messages.")),
                ('error', models.TextField(blank=True, help_text='Why the view could not be applied to the last run with news.')),
                ('address', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='watches', to='monitoring.address')),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='watches', to='corpora.membership')),
            ],
            options={
                'verbose_name_plural': 'watches',
            },
        ),
        migrations.CreateModel(
            name='Message',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('single', 'One event'), ('rest', "The rest of a run's news"), ('digest', 'Daily digest'), ('test', 'Test')], max_length=8)),
                ('unlisted', models.PositiveIntegerField(default=0, help_text='News past the limit of one run, which has no alerts.')),
                ('state', models.CharField(choices=[('waiting', 'Waiting'), ('sent', 'Sent'), ('failed', 'Failed'), ('dropped', 'Dropped')], default='waiting', max_length=8)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('due_at', models.DateTimeField(default=django.utils.timezone.now, help_text='When it is tried next, while it waits.')),
                ('sent_at', models.DateTimeField(null=True)),
                ('tries', models.PositiveIntegerField(default=0)),
                ('error', models.TextField(blank=True, help_text='Why the last try failed, or why it was dropped.')),
                ('watch', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='messages', to='monitoring.watch')),
            ],
        ),
        migrations.CreateModel(
            name='Alert',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('new', 'New'), ('development', 'New development'), ('surge', 'Surge')], max_length=16)),
                ('key', models.CharField(db_collation='C', help_text="The event's.", max_length=32)),
                ('run_number', models.BigIntegerField()),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('size', models.PositiveIntegerField(help_text='How many documents reported it then.')),
                ('document', models.BigIntegerField(help_text='The one that it quotes. Null once it has been withdrawn.', null=True)),
                ('headline', models.TextField(blank=True)),
                ('slots', models.JSONField(default=list, help_text="Pairs of a slot's name and its text, in the order shown.")),
                ('message', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='alerts', to='monitoring.message')),
                ('watch', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='alerts', to='monitoring.watch')),
            ],
        ),
        migrations.CreateModel(
            name='Feed',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('minutes', models.PositiveIntegerField(default=15, help_text='Between two polls.', validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1440)])),
                ('due_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now, help_text='When it is polled next.')),
                ('polled_at', models.DateTimeField(null=True)),
                ('etag', models.TextField(blank=True)),
                ('last_modified', models.TextField(blank=True)),
                ('failures', models.PositiveIntegerField(default=0, help_text='Polls that have failed since the last good one.')),
                ('error', models.TextField(blank=True, help_text='Why the last poll failed, if it did.')),
                ('imported', models.PositiveBigIntegerField(default=0, help_text='Documents that it has brought.')),
                ('address', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='feeds', to='monitoring.address')),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='feeds', to='corpora.corpus')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('corpus', 'address'), name='one_feed_of_an_address')],
            },
        ),
        migrations.CreateModel(
            name='SeenItem',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('digest', models.CharField(db_collation='C', max_length=32)),
                ('corpus', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seen_items', to='corpora.corpus')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('corpus', 'digest'), name='an_item_is_seen_once')],
            },
        ),
        migrations.AddIndex(
            model_name='message',
            index=models.Index(condition=models.Q(('state', 'waiting')), fields=['due_at'], name='waiting_messages'),
        ),
        migrations.AddIndex(
            model_name='alert',
            index=models.Index(fields=['watch', 'key'], name='alert_by_key'),
        ),
    ]
