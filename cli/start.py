"""The entry point. Most of what a GM waits for is start-up, so the garbage collector is kept out of it."""

import gc


def start() -> None:
    gc.set_threshold(200_000)
    from .main import main

    try:
        main()
    finally:
        # Nothing is left to clean up, and looking for it costs as much as a command's own work.
        gc.freeze()
