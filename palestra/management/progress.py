"""Shows a long command's progress on its standard error."""

from django.core.management.base import OutputWrapper

STEP = 10


class ProgressLines:
    """Writes a line for each tenth of the work."""

    def __init__(self, stream: OutputWrapper) -> None:
        self._stream, self._shown = stream, 0

    def __call__(self, done: int, total: int) -> None:
        percent = 100 * done // max(total, 1) // STEP * STEP
        if percent > self._shown:
            self._shown = percent
            self._stream.write(f"{percent}%", style_func=str)
