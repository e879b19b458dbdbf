"""The real settings, for processes whose steps pass through `tests.faults.gates`."""

from eventsite.jobs.plans import PLANS
from eventsite.settings import *  # noqa: F403

PLANS.update({"import": "tests.faults.gates.GatedImport", "run": "tests.faults.gates.GatedRun"})
