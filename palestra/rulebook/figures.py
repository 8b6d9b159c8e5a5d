"""Formats numbers and ranges for the rulebook's tables."""


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"
