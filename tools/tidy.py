"""Runs clang-tidy on each source file that has changed, or whose headers have, since it last passed.

Usage: tidy.py BUILD_FOLDER CACHE_FOLDER
"""
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = "clang-tidy-19"
INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
# Clang cannot read GCC's precompiled header, and without it a missing include shows.
GCC_ONLY = re.compile(r" -include \S+| -Winvalid-pch| -fpch-preprocess| -Wshadow=local| -Werror| -o \S+| -c \S+")


def with_headers(source: Path, found: set[Path]) -> set[Path]:
    if source.is_file() and source not in found:
        found.add(source)
        for name in INCLUDE.findall(source.read_text()):
            with_headers(source.parent / name, found)
            with_headers(ROOT / name, found)
    return found


def check(source: Path, command: str, cache: Path) -> str:
    """Returns what clang-tidy has against the file."""
    flags = GCC_ONLY.sub("", command)
    digest = hashlib.sha256((TIDY + flags.replace(str(ROOT), "")).encode())
    for path in sorted(with_headers(source, {ROOT / ".clang-tidy"})):
        digest.update(path.read_bytes())
    passed = cache / digest.hexdigest()
    if passed.exists():
        return ""
    words = [TIDY, "--quiet", str(source), "--", *shlex.split(flags)[1:]]
    result = subprocess.run(words, capture_output=True, text=True)
    if result.returncode != 0:
        return result.stdout + result.stderr
    passed.touch()
    return ""


def main() -> int:
    build, cache = map(Path, sys.argv[1:])
    cache.mkdir(parents=True, exist_ok=True)
    entries = json.loads((build / "compile_commands.json").read_text())
    ours = [entry for entry in entries if not Path(entry["file"]).is_relative_to(build)]
    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for complaint in pool.map(lambda entry: check(Path(entry["file"]), entry["command"], cache), ours):
            failures += bool(complaint)
            print(complaint, end="", flush=True)
    print(f"clang-tidy: {len(ours) - failures} of {len(ours)} files are clean")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
