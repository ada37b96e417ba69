#!/usr/bin/env python3
"""Run the web-platform-tests of $SHARED/cases/SUITE against the failures listed in SUITE.toml.

Fails when a subtest fails that is not listed, and when one that is listed does not fail.
"""

import argparse
import json
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from suite import Result, served

# Stands for a subtest in a file whose harness never finishes.
UNFINISHED = "(the whole file)"


def failures_in(results: list[Result]) -> dict[str, str]:
    """Each failing subtest's name, with its message."""
    if not results:
        return {UNFINISHED: "it gives no result"}
    return {name: message or "it never ends" for name, passed, message in results if not passed}


def faults(failures: dict[str, str], expected: dict[str, str]) -> Iterator[str]:
    for name in sorted(failures.keys() - expected.keys()):
        yield f"fails: {name}: {failures[name]}"
    for name in sorted(expected.keys() - failures.keys()):
        yield f"no longer fails, so take it off the list: {name}"


def as_toml(files: dict[str, dict[str, str]]) -> str:
    lines = ["# Each file, with the subtests that fail and why. `check.py --update` rewrites it, and keeps the reasons."]
    for path, failures in sorted(files.items()):
        if failures:
            lines += ["", f"[{json.dumps(path)}]"]
        for name, why in sorted(failures.items()):
            lines.append(f"{json.dumps(name, ensure_ascii=False)} = {json.dumps(why, ensure_ascii=False)}")
    return "\n".join(lines) + "\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suite", choices=["wpt", "wpt-more"])
    parser.add_argument("prefixes", nargs="*", default=[""], metavar="PREFIX", help="run only the files whose paths begin so")
    parser.add_argument("--update", action="store_true", help="list what fails now, each new one with its message")
    args = parser.parse_intermixed_args()
    listing = Path(__file__).resolve().with_name(f"{args.suite}.toml")
    expected: dict[str, dict[str, str]] = tomllib.loads(listing.read_text())
    with served(args.suite) as suite:
        files = [file for file in suite.files if file.path.startswith(tuple(args.prefixes))]
        results = {file.path: suite.run(file) for file in files}
    unknown = expected.keys() - {file.path for file in suite.files}
    problems = [f"{path}: is listed, but not in the suite" for path in unknown]
    found = {path: listed for path, listed in expected.items() if path not in unknown}
    for file in files:
        listed, failures = expected.get(file.path, {}), failures_in(results[file.path])
        if 0 < len(results[file.path]) < file.subtests:
            failures[f"(all but {len(results[file.path])} of its subtests)"] = "they never start"
        problems += (f"{file.path}: {it}" for it in faults(failures, listed))
        found[file.path] = {name: listed.get(name, message[:100]) for name, message in failures.items()}
    passed = sum(ok for own in results.values() for _, ok, _ in own)
    total, in_chromium = sum(it.subtests for it in files), sum(it.passed_in_chromium for it in files)
    print(*problems, f"{passed} of {total} subtests pass; Chromium passes {in_chromium}", sep="\n")
    if args.update:
        listing.write_text(as_toml(found))
    return 1 if problems and not args.update else 0


if __name__ == "__main__":
    sys.exit(main())
