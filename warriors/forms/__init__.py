"""Forms read what was typed. The services decide what is allowed."""

from warriors.forms.making import KitForm

__all__ = ["KitForm"]
