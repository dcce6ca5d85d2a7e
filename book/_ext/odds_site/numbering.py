"""The numbers of results, figures, tables and exercises."""

from sphinx.environment import BuildEnvironment

KINDS = {"res": "result", "fig": "figure", "tab": "table", "ex": "exercise"}


def numbered(env: BuildEnvironment, label: str) -> str:
    """Such as "Result 6.2" for ``res-ties``, once every page is read. Other labels give ""."""
    kind = KINDS.get(label.partition("-")[0])
    page, _ = env.domaindata["std"]["anonlabels"].get(label, ("", ""))
    number = env.toc_fignumbers.get(page, {}).get(kind or "", {}).get(label)
    return f"{kind.title()} {'.'.join(map(str, number))}" if kind and number else ""
