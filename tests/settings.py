"""The real settings, on a data folder of this test process's own, so that several can run at once."""

import atexit
import os
import shutil
import sys
import tempfile
from pathlib import Path

for _name in [name for name in os.environ if name.startswith("EVENTSITE_")] + ["DATABASE_URL", "CELERY_BROKER_URL"]:
    if _name != "EVENTSITE_POSTGRES_BIN":
        os.environ.pop(_name, None)
os.environ["EVENTSITE_HOME"] = tempfile.mkdtemp(prefix="eventsite-tests-")
atexit.register(shutil.rmtree, os.environ["EVENTSITE_HOME"], ignore_errors=True)
# Bytecode and compiled kernels are kept from one test run to the next, also in images that turn bytecode off.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
os.environ.setdefault("NUMBA_CACHE_DIR", str(Path(__file__).parent.parent / ".numba_cache"))

from eventsite.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every new test client would list all the static files.
WHITENOISE_AUTOREFRESH = True
