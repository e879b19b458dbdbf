"""python -m translating: brings each catalogue up to date, compiles it, and lists what is left to do."""

import os
import sys

import django
from django.conf import settings


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    from translating import CHECKOUT, catalogues, templates

    problems = templates.unmarked()
    for language, _ in settings.LANGUAGES[1:]:
        catalogue = catalogues.updated(language)
        catalogues.save(catalogue, language)
        if faults := catalogues.faults(catalogue):
            problems += [f"In {catalogues.source_of(language).relative_to(CHECKOUT)}, the missing ones last:", *faults]
    print("\n".join(problems) or "Everything is translated.")
    sys.exit(bool(problems))


main()
