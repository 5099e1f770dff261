"""Running one of our modules in a process of its own.

`multiprocessing` would either fork, which is unsafe beside threads, or run the user's own script again in the child,
with all that it writes to their fight.
"""

import os
import pickle
import subprocess
import sys
from typing import IO


def start_module(name: str, *, stderr: int) -> subprocess.Popen[bytes]:
    """With pipes to its input and output. It finds modules where this process does."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", name],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()
