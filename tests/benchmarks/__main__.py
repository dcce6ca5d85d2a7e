"""Measure speed and memory, and write the tables to results.md.

Given the names of some parts, it only prints those. Needs Linux, gcc, icepool and the built site.
"""

import os
import platform
import re
import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

import vectors

HERE = Path(__file__).parent
PARTS = ("simulation", "prizes", "chances", "counting", "auditing", "dealing", "calculator")


def machine():
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gcc = subprocess.check_output(["gcc", "-dumpfullversion"], text=True).strip()
    packages = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy", "icepool"))
    return (
        f"Machine: {model[1] if model else platform.machine()}, {os.cpu_count()} cores, with "
        f"{vectors.described()}; Python {platform.python_version()}, {packages}, gcc {gcc}.\n"
    )


def main(names):
    if not set(names) <= set(PARTS):
        sys.exit(f"the parts are {', '.join(PARTS)}")
    if "calculator" in (names or PARTS) and not (HERE.parents[1] / "_build" / "html").exists():
        sys.exit("build the site first: python run.py site")
    os.environ.update(vectors.ORDINARY.environment)  # before numba is imported
    parts = [machine()]
    with TemporaryDirectory() as folder:
        for name in names or PARTS:
            for part in import_module(name).sections(Path(folder)):
                print(part, flush=True)
                parts.append(part)
    if not names:
        (HERE / "results.md").write_text("\n".join(parts), encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:])
