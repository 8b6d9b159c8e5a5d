"""Settings, the command, hosting, and the features that join several apps."""

import palestra.compat  # noqa: F401
