"""BibTeX entries that pdfLaTeX compiles with no package loaded.

The ``plain`` style ignores ``url``, so an address is repeated in ``note``. There it starts a line
and is ordinary text, which breaks at hyphens. ``\\url`` would need a package.
"""

import codecs

import latexcodec  # noqa: F401  (it registers "ulatex")


def tex(text: str) -> str:
    """Plain text in TeX. A character that TeX has no name for is an error."""
    # The codec would put a space after a tilde, in the middle of an address.
    parts = (str(codecs.encode(part, "ulatex")) for part in text.split("~"))
    return r"\textasciitilde{}".join(parts)


def entry(kind: str, key: str, fields: dict[str, str]) -> str:
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@{kind}{{{key},\n{lines}}}"
