import datetime

from django.db import migrations

# A batch records only when it began, and is taken to have ended within this time.
BATCH_TIME = datetime.timedelta(seconds=10)


def fill(apps, schema_editor):
    """Imports added their documents one after another, so their counts divide a corpus's ids among them.

    Where the order of some is in doubt, those are left without a range, and the others keep theirs.
    """
    Import = apps.get_model("corpora", "Import")
    for corpus in apps.get_model("corpora", "Corpus").objects.all():
        uploads = sorted(Import.objects.filter(corpus=corpus, imported__gt=0).select_related("job"), key=ending)
        ids = [0, *corpus.documents.order_by("pk").values_list("pk", flat=True)]
        if sum(upload.imported for upload in uploads) != len(ids) - 1:
            continue
        taken, latest_before = 0, None
        for upload, following in zip(uploads, [*uploads[1:], None]):
            earliest, latest = ending(upload)
            is_clear = (latest_before is None or latest_before < earliest) and (
                following is None or latest < ending(following)[0]
            )
            if is_clear:
                upload.first_document, upload.last_document = ids[taken + 1], ids[taken + upload.imported]
                upload.save(update_fields=["first_document", "last_document"])
            taken, latest_before = taken + upload.imported, max(latest, latest_before or latest)
    schema_editor.connection.check_constraints()


def ending(upload):
    """The earliest and the latest moment at which its documents may have gone in."""
    if upload.job and upload.job.finished_at:
        return upload.job.finished_at, upload.job.finished_at
    return upload.created_at, upload.created_at + BATCH_TIME


class Migration(migrations.Migration):
    dependencies = [("corpora", "0007_last_document")]
    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
