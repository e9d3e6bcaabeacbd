"""Python runs this as each process of a server starts: it registers the trial family there."""

from paciencia.rules import VARIANTS
from tests.trial.family import TRIAL

VARIANTS[TRIAL.id] = TRIAL
