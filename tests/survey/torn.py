"""A survey whose worker dies halfway through sending its answer."""

import os
import signal
import sys

from paciencia.survey import executors
from paciencia.survey.running import run


class Torn:
    def ask_deals(self, numbers):
        pipe = sys._getframe(2).f_locals["pipe"]
        os.write(pipe.fileno(), (100_000).to_bytes(4, "big") + b"the first half")
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    try:
        with executors.local(2) as workers:
            list(run(Torn(), range(1, 2), workers))
    except executors.ExecutorError as error:
        print(error)
