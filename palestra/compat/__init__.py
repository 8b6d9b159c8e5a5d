"""Keeps released import paths and names working. The project's own code uses only the current ones.

`table` says where each old name went, and `importer` serves it from there. The other modules stand in for
what was retired. Each app imports this package, so it must load quickly and without Django.
"""

import sys

from palestra.compat.importer import ReleasedPaths

sys.meta_path.insert(0, ReleasedPaths())
