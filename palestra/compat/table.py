"""Where each released module and name is now."""

# An old module, and the one that has its names. None if `NAMES` lists them all, or it only held modules.
MODULES: dict[str, str | None] = {}

# By old module, the names that were renamed or went somewhere else.
NAMES: dict[str, dict[str, str]] = {}

# Renamed keyword arguments, of any function that is reached by an old path.
ARGUMENTS: dict[str, str] = {}

# By class, the released attributes that it no longer has: a new attribute's name, or a stand-in's path.
ATTRIBUTES: dict[str, dict[str, str]] = {}
