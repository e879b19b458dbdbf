"""The real settings, for processes whose steps pass through `tests.faults.gates`."""

from eventsite.settings import *  # noqa: F403
from eventsite.settings import JOB_PLANS

JOB_PLANS.update({"import": "tests.faults.gates.GatedImport", "run": "tests.faults.gates.GatedRun"})
