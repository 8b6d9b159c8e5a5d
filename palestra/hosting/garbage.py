"""How often Python's garbage collector runs."""

import gc


def collect_garbage_seldom() -> None:
    """Pages and the simulator make many small values and keep large caches, which each collection walks."""
    gc.set_threshold(20_000)
