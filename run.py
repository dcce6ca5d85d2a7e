"""Build, test or open the book, in a virtual environment that this script makes and keeps.

python run.py site    build the site into _build/html
python run.py pdf     add the whole report to the site as one PDF; it builds a missing site
python run.py test    run the tests and check every notebook; other arguments go to pytest
python run.py lab     open the notebooks in JupyterLab
"""

import hashlib
import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
COMMANDS = {
    "site": ["jupyter-book", "build", ".", "--warningiserror", "--keep-going"],
    "pdf": ["python", "-m", "odds_site.pdf"],
    # nbval needs all the cells of a notebook in one process.
    "test": ["python", "-m", "pytest", "-nauto", "--dist=loadfile", "--no-loadscope-reorder"],
    "lab": ["python", "-m", "jupyterlab", "--LabApp.default_url=/lab/tree/notebooks"],
}

# Where every pin in requirements.txt has a wheel, so that nothing needs a compiler.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)
OLDEST_GLIBC, OLDEST_MACOS = (2, 28), (14,)
SYSTEMS = (
    "Linux on x86-64 or Arm with glibc 2.28 or later, macOS 14 or later on Apple silicon, "
    "and Windows on x86-64"
)


def obstacle():
    """Why the pinned packages cannot be installed here, or None if they can."""
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        span = "{}.{} to {}.{}".format(*OLDEST_PYTHON, *NEWEST_PYTHON)
        return f"This is Python {platform.python_version()}, and the book needs {span}."
    if platform.python_implementation() != "CPython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "The book needs the standard build of CPython, not a free-threaded or other one."
    system, machine = platform.system(), platform.machine()
    if system == "Linux":
        library, version = platform.libc_ver()
        fits = machine in ("x86_64", "aarch64") and sys.maxsize > 2**32
        fits = fits and library == "glibc" and numbers(version) >= OLDEST_GLIBC
    elif system == "Darwin":
        fits = machine == "arm64" and numbers(platform.mac_ver()[0]) >= OLDEST_MACOS
    else:
        fits = sysconfig.get_platform() == "win-amd64"
    if not fits:
        return (
            f"Some of the book's packages are not built for this {system} on {machine}. "
            f"They are built for {SYSTEMS}."
        )
    return None


def numbers(version):
    return tuple(int(part) for part in version.split(".") if part.isdigit())


def run(program, *arguments):
    """Run a program from the environment, and stop if it fails."""
    variables = {
        **os.environ,
        "PATH": f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}",
        # This puts our python3 kernel ahead of any that the user has installed.
        "JUPYTER_PATH": str(VENV / "share" / "jupyter"),
        "PYTHONPATH": str(ROOT / "book" / "_ext"),
        "PYTHONUTF8": "1",
        # Idle BLAS threads spin, and would take a core from the process beside them.
        "OPENBLAS_NUM_THREADS": "1",
        # Otherwise glibc returns each freed array to the system, and the next must be paged in.
        "MALLOC_MMAP_THRESHOLD_": str(32 * 2**20),
        "MALLOC_TRIM_THRESHOLD_": str(512 * 2**20),
        # Modules are compiled on first use, and without this again for every notebook.
        "PYTHONDONTWRITEBYTECODE": "",
    }
    if status := subprocess.call([BIN / program, *arguments], cwd=ROOT, env=variables):
        sys.exit(status)


def install():
    """Make the environment, unless it was made here from the same pins."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", "pyproject.toml"))
    wanted = f"{ROOT} {hashlib.sha256(pins).hexdigest()}".encode()
    stamp = VENV / "installed"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    if why := obstacle():
        sys.exit(why)
    print("Installing into .venv. This takes a few minutes, once.", flush=True)
    venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    pip = ["python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--no-deps"]
    # Most of what is installed is never imported, so compiling it all would only take time.
    run(*pip, "--no-compile", "--only-binary=:all:", "--requirement", "requirements.txt")
    run(*pip, "--no-build-isolation", "--editable", ".")
    # Otherwise matplotlib may report on its font cache in the first notebook's output.
    run("python", "-c", "import matplotlib.font_manager")
    stamp.write_bytes(wanted)


def main(name=None, *arguments):
    if name in ("-h", "--help"):
        print(__doc__)
        return
    if name not in COMMANDS:
        sys.exit(__doc__)
    install()
    if name == "site":
        shutil.rmtree(ROOT / "_build", ignore_errors=True)
    if name == "pdf" and not (ROOT / "_build" / "html" / "index.html").exists():
        run(*COMMANDS["site"])
    run(*COMMANDS[name], *arguments)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
