"""Read a user's file, up to a limit of size."""

import logging
import os

from bingo_odds._checks import InputError, OutOfReachError

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # the refusal says enough


def read_bytes(path: str | os.PathLike[str], max_megabytes: int) -> bytes:
    if not isinstance(path, str | bytes | os.PathLike):
        raise InputError(f"a file is given by its path, not as {type(path).__name__}")
    limit = max_megabytes * 10**6
    try:
        with open(path, "rb") as file:
            # A pipe has no size, so the read is capped as well.
            data = None if os.fstat(file.fileno()).st_size > limit else file.read(limit + 1)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if data is None or len(data) > limit:
        raise OutOfReachError(
            f"{path} is past the limit of {max_megabytes} MB", "use a smaller file"
        )
    return data


def decode(data: bytes, path: str | os.PathLike[str]) -> str:
    """The text of a file, with every line ended by a line feed."""
    from bs4 import UnicodeDammit  # slow, and many commands read no file

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text, encoding = found.unicode_markup or "", found.original_encoding or "utf-8"
    is_damaged = "\0" in text or (found.contains_replacement_characters and "\ufffd" in text)
    if is_damaged or not encoding.startswith(("utf", "windows-1252")):  # any other is a guess
        raise InputError(f"{path} is not a text file; save it as text in UTF-8")
    # Files joined end to end keep their byte-order marks.
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: str | os.PathLike[str], max_megabytes: int) -> str:
    return decode(read_bytes(path, max_megabytes), path)
