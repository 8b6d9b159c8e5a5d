"""Names that are data, and so are kept in both languages instead of being translated."""

from msgspec import Struct


class Words(Struct, frozen=True):
    en: str
    es: str

    def inside(self, language: str) -> str:
        """The wording for `language`, or the other one where it has none."""
        return (self.es or self.en) if language.startswith("es") else (self.en or self.es)
