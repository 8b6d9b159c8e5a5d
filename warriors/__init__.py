"""Warriors and their sheets, equipment and styles."""

import palestra.compat  # noqa: F401
