"""Fill a folder, such as a USB stick, with all that raider-tui needs to install offline."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from datetime import date
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[2]


def pythons(today: date) -> list[str]:
    """Every version from 3.11 that is out. Python 3.N is released in October of 2011 + N."""
    newest = today.year - (2011 if today.month >= 10 else 2012)
    return [f"3.{minor}" for minor in range(11, max(newest, sys.version_info.minor) + 1)]


def linux(machine: str) -> tuple[str, list[str]]:
    tags = [f"manylinux_2_{glibc}_{machine}" for glibc in range(28, 16, -1)]
    return f"{machine}-manylinux_2_28", [*tags, f"manylinux2014_{machine}"]


# Each as uv names it, and as wheels do.
PLATFORMS = {
    "linux": linux("x86_64"),
    "linux-arm": linux("aarch64"),
    "mac": ("aarch64-apple-darwin", ["macosx_13_0_arm64"]),
    "mac-intel": ("x86_64-apple-darwin", ["macosx_13_0_x86_64"]),
    "windows": ("x86_64-pc-windows-msvc", ["win_amd64"]),
}


class Failed(Exception):
    pass


def run(*words: str | Path, **settings: str) -> None:
    env = {**os.environ, **settings}
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", env=env)
    if done.returncode:
        raise Failed(done.stderr.strip() or done.stdout.strip())


def build_app(tools: Path, wheels: Path, scratch: Path) -> None:
    """Builds from a copy, since a build/ folder in the checkout could add deleted files."""
    for folder in ("engine", "net", "tui"):
        shutil.copytree(PROJECT / folder, scratch / folder)
    for file in filter(Path.is_file, PROJECT.iterdir()):
        shutil.copy(file, scratch)
    run(tools, "-m", "pip", "wheel", "--no-deps", scratch, "--wheel-dir", wheels)


def build_zeroconf(tools: Path, wheels: Path, scratch: Path) -> None:
    """Builds zeroconf with no compiled parts, since it has no wheel for Intel Macs."""
    source = ["--no-deps", "--no-cache-dir", "--no-binary=zeroconf", "zeroconf"]
    run(tools, "-m", "pip", "wheel", *source, "--wheel-dir", scratch, SKIP_CYTHON="1")
    anywhere = ["--python-tag=py3", "--abi-tag=none", "--platform-tag=any"]
    run(tools, "-m", "wheel", "tags", "--remove", *anywhere, *scratch.glob("*.whl"))
    for wheel in scratch.glob("*.whl"):
        shutil.copyfile(wheel, wheels / wheel.name)


def fetch(tools: Path, wheels: Path, pins: Path, platform: str, python: str) -> None:
    """uv chooses the packages, because pip would choose them for the machine that it runs on."""
    target, tags = PLATFORMS[platform]
    wanted = [
        "--only-binary=:all:",
        f"--python-version={python}",
        f"--find-links={wheels.as_uri()}",
    ]
    choose = ["pip", "compile", str(PROJECT / "pyproject.toml"), f"--python-platform={target}"]
    run(tools, "-m", "uv", *choose, *wanted, f"--python={tools}", "--output-file", pins)
    wanted += [f"--platform={tag}" for tag in tags]
    run(tools, "-m", "pip", "download", "--no-deps", *wanted, "-r", pins, "--dest", wheels)


def make(stick: Path, platforms: list[str], versions: list[str]) -> list[str]:
    """Returns the systems that could not be provided for."""
    wheels, missing = stick / "wheels", []
    wheels.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        run(sys.executable, "-m", "venv", scratch)
        tools = Path(scratch, "Scripts/python.exe" if sys.platform == "win32" else "bin/python")
        run(tools, "-m", "pip", "install", "uv", "wheel")
        build_app(tools, wheels, Path(scratch, "source"))
        # Debian's and Ubuntu's Python come without pip.
        run(tools, "-m", "pip", "download", "pip", "--dest", wheels)
        if "mac-intel" in platforms:
            build_zeroconf(tools, wheels, Path(scratch, "built"))
        for platform in platforms:
            for python in versions:
                system = f"{platform}, Python {python}"
                print(f"Fetching for {system}", flush=True)
                try:
                    fetch(
                        tools, wheels, Path(scratch, f"{platform}-{python}.txt"), platform, python
                    )
                except Failed as error:
                    print(error, file=sys.stderr)
                    missing.append(system)
    for file in (HERE / "install.py", PROJECT / "docs" / "hosts" / "card.html"):
        shutil.copyfile(file, stick / file.name)
    return missing


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--platform", nargs="+", choices=PLATFORMS, default=list(PLATFORMS))
    parser.add_argument("--python", nargs="+", metavar="3.N", default=pythons(date.today()))
    args = parser.parse_args()
    try:
        missing = make(args.folder.resolve(), args.platform, args.python)
    except OSError as error:
        sys.exit(f"{args.folder} cannot be written ({error.strerror}): choose another folder.")
    except Failed as error:
        sys.exit(f"{error}\nThe stick is not ready: mend the fault above, and run this again.")
    if missing:
        sys.exit(f"The stick lacks {'; '.join(missing)}: see why above. It has all the others.")
    print(f"Ready. On each computer, run the install.py in {args.folder} with Python.")


if __name__ == "__main__":
    main()
