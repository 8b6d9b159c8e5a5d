"""One spelling for comparing and searching names, whatever their case, accents or spacing."""

import unicodedata

# Letters whose stroke or ligature Unicode does not take apart.
_WHOLE = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"})


def fold(text: str) -> str:
    """`Íñigo` becomes `inigo`. Other alphabets and punctuation stay, so no name folds to nothing."""
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    bare = "".join(letter for letter in apart if not unicodedata.combining(letter))
    return " ".join(bare.translate(_WHOLE).split())
