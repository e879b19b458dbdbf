"""Every URL of the site, with who may use each of its methods. A URL that is missing here fails the tests."""

OWNER = {"owner"}
ANALYSTS = {"owner", "analyst"}
JUDGES = {"owner", "analyst", "annotator"}
READERS = {"owner", "analyst", "viewer"}
MEMBERS = {"owner", "analyst", "annotator", "viewer"}
USERS = MEMBERS | {"outsider"}
EVERYONE = USERS | {"anonymous"}
HOLDER = {"owner", "hidden from the others"}  # Of the API token, which in these tests is the owner's.


def form(roles):
    return {"GET": roles, "POST": roles}


TABLE = {
    # The site and accounts
    "healthz": {"GET": EVERYONE},
    "login": form(EVERYONE),
    "logout": {"POST": USERS},
    "account": form(USERS),
    "password": form(USERS),
    "token-revoke": {"POST": HOLDER},
    "api-docs": {"GET": USERS},
    "api:schema": {"GET": EVERYONE},
    "api:account": {"GET": USERS},
    "api:password": {"POST": USERS},
    "api:tokens": form(USERS),
    "api:token": {"DELETE": HOLDER},
    # Corpora, members and documents
    "home": {"GET": USERS},
    "corpus-new": form(USERS),
    "corpus": {"GET": MEMBERS},
    "corpus-settings": form(OWNER),
    "corpus-delete": form(OWNER),
    "members": form(OWNER),
    "member-role": {"POST": OWNER},
    "member-remove": {"POST": OWNER},
    "documents": {"GET": READERS},
    "documents-export": {"GET": READERS},
    "document": {"GET": READERS},
    "job-progress": {"GET": READERS},
    "job-cancel": {"POST": ANALYSTS},
    "api:corpora": form(USERS),
    "api:corpus": {"GET": MEMBERS, "PATCH": OWNER, "DELETE": OWNER},
    "api:volume": {"GET": READERS},
    "api:members": form(OWNER),
    "api:member": {"PATCH": OWNER, "DELETE": OWNER},
    "api:documents": {"GET": READERS},
    "api:documents-export": {"GET": READERS},
    "api:document": {"GET": READERS},
    "api:job": {"GET": READERS},
    "api:job-cancel": {"POST": ANALYSTS},
    # Dictionaries
    "dictionaries": {"GET": READERS},
    "dictionary": {"GET": READERS},
    "dictionary-export": {"GET": READERS},
    "dictionary-import": form(ANALYSTS),
    "dictionary-build": form(ANALYSTS),
    "dictionary-fix": {"POST": ANALYSTS},
    "dictionary-clear": {"POST": ANALYSTS},
    "entry-new": form(ANALYSTS),
    "entry": form(ANALYSTS),
    "entry-delete": {"POST": ANALYSTS},
    "api:dictionaries": {"GET": READERS},
    "api:dictionary": {"DELETE": ANALYSTS},
    "api:dictionary-export": {"GET": READERS},
    "api:dictionary-import": {"POST": ANALYSTS},
    "api:dictionary-build": {"POST": ANALYSTS},
    "api:dictionary-fix": {"POST": ANALYSTS},
    "api:entries": {"GET": READERS, "POST": ANALYSTS},
    "api:entry": {"GET": READERS, "PATCH": ANALYSTS, "DELETE": ANALYSTS},
    # Imports
    "imports": {"GET": READERS},
    "import-new": form(ANALYSTS),
    "import": {"GET": READERS, "POST": ANALYSTS},
    "import-cancel": {"POST": ANALYSTS},
    "import-rejected": {"GET": READERS},
    "api:imports": {"GET": READERS, "POST": ANALYSTS},
    "api:document-batch": {"POST": ANALYSTS},
    "api:import": {"GET": READERS},
    "api:import-preview": {"GET": ANALYSTS},
    "api:import-start": {"POST": ANALYSTS},
    "api:import-cancel": {"POST": ANALYSTS},
    "api:import-rejected": {"GET": READERS},
    # Runs and events
    "runs": {"GET": READERS},
    "runs-fragment": {"GET": READERS},
    "run-new": form(ANALYSTS),
    "run": {"GET": READERS},
    "run-delete": {"POST": ANALYSTS},
    "run-dictionaries": {"GET": READERS},
    "latest-events": {"GET": READERS},
    "document-events": {"GET": READERS},
    "events": {"GET": READERS},
    "events-export": {"GET": READERS},
    "entity": {"GET": READERS},
    "event": {"GET": READERS},
    "api:methods": {"GET": USERS},
    "api:runs": {"GET": READERS, "POST": ANALYSTS},
    "api:run": {"GET": READERS, "DELETE": ANALYSTS},
    "api:run-dictionaries": {"GET": READERS},
    "api:events": {"GET": READERS},
    "api:facets": {"GET": READERS},
    "api:events-export": {"GET": READERS},
    "api:event": {"GET": READERS},
    "api:mentions": {"GET": READERS},
    # Judging, gold and scores
}
