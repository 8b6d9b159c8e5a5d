"""Downloading what the worker makes."""

from campaigns.jobs.running import run_jobs


def when_ready(get):
    """Calls `get`, and if it is told to wait, has the worker work and calls it again."""
    if (reply := get()).status_code != 202:
        return reply
    run_jobs()
    return get()
