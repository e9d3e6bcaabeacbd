"""What the site's child processes and a survey's have in common."""

import multiprocessing
import os
import threading


def exit_with_parent() -> None:
    """End this process when its parent ends, even if that was killed with no warning."""
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, name="parent-watch", daemon=True).start()
