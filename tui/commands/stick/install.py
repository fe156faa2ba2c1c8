"""Install raider-tui from the wheels beside this file, with no network."""

import argparse
import platform
import shlex
import subprocess
import sys
import venv
from pathlib import Path

WHEELS = Path(__file__).resolve().parent / "wheels"
WINDOWS = sys.platform == "win32"
OLDEST = (3, 11)


def install(folder: Path) -> Path:
    """Returns the folder that holds the command."""
    pip = max(WHEELS.glob("pip-*.whl"), default=None)
    app = max(WHEELS.glob("raider_tui-*.whl"), default=None, key=lambda file: file.stat().st_mtime)
    if not pip or not app:
        sys.exit(f"{WHEELS} is missing or incomplete: copy the whole stick, or make it again.")
    if folder.exists() and any(folder.iterdir()) and not (folder / "pyvenv.cfg").exists():
        sys.exit(f"{folder} holds other files: name an empty folder after install.py.")
    venv.create(folder, symlinks=not WINDOWS)
    commands = folder / ("Scripts" if WINDOWS else "bin")
    offline = ["--isolated", "install", "--no-index", "--find-links", str(WHEELS)]
    done = subprocess.run(
        [str(commands / "python"), str(pip / "pip"), *offline, "--force-reinstall", str(app)],
        capture_output=True,
        text=True,
        errors="replace",
    )
    if "No matching distribution" in done.stderr:
        system = f"Python {platform.python_version()} on {platform.system()} {platform.machine()}"
        sys.exit(f"This stick was not made for {system}: use another Python, or make it again.")
    if done.returncode:
        sys.exit(f"{done.stderr.strip()}\nThe install failed: mend the fault above, and try again.")
    return commands


def main() -> None:
    if sys.version_info < OLDEST:
        sys.exit(f"This is Python {platform.python_version()}: run this with 3.11 or newer.")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path.home() / "raider-tui-app")
    folder = parser.parse_args().folder.resolve()
    print(f"Installing in {folder}", flush=True)
    try:
        commands = install(folder)
    except OSError as error:
        sys.exit(f"{folder} cannot be written ({error.strerror}): name another after install.py.")
    if WINDOWS:
        print(f'Done. To play, type this in PowerShell:\n\n  & "{commands / "raider-tui"}" join\n')
    else:
        print(f"Done. To play, type:\n\n  {shlex.quote(str(commands / 'raider-tui'))} join\n")
    print("Where the card says raider-tui, type that whole path. To uninstall, delete the folder.")


if __name__ == "__main__":
    main()
