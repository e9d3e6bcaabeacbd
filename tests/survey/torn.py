"""A survey whose worker dies halfway through sending its answer."""

import os
import signal
import sys

from paciencia.survey import crews
from paciencia.survey.running import run


class Torn:
    def ask_deals(self, numbers):
        answers = sys._getframe(1).f_locals["result_queue"]
        os.write(answers._writer.fileno(), (100_000).to_bytes(4, "big") + b"the first half")
        os.kill(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    try:
        with crews.local(2) as crew:
            list(run(Torn(), range(1, 2), crew))
    except crews.CrewError as error:
        print(error)
