#!/usr/bin/env python3
"""Run the web-platform-tests in ../shared and hold the results against expected-failures.toml.

TESTHARNESS_JS is testharness/testharness.js of the npm package wpt-runner.
Fails when a subtest fails that is not listed, and when one that is listed does not fail.
"""

import argparse
import csv
import runpy
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
EXPECTED = HERE / "expected-failures.toml"

Result = tuple[str, bool, str | None]


def faults(results: list[Result], count: int, expected: dict[str, str]) -> Iterator[str]:
    """How one file's results depart from `count` subtests of which just `expected` fail."""
    if len(results) != count:
        yield f"ran {len(results)} of its {count} subtests"
        return
    failures = {name: message for name, passed, message in results if not passed}
    for name in sorted(failures.keys() - expected.keys()):
        yield f"fails: {name}: {failures[name]}"
    for name in sorted(expected.keys() - failures.keys()):
        yield f"no longer fails, so take it out of {EXPECTED.name}: {name}"


def serve(runner: dict[str, Any], testharness: Path, root: Path) -> None:
    """Lay the suite out under `root` as the WPT server would serve it."""
    for file in (f for f in runner["SUITE"].rglob("*") if f.is_file()):
        copy = root / file.relative_to(runner["SUITE"])
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    (root / "resources").mkdir()
    shutil.copyfile(testharness, root / "resources/testharness.js")
    (root / "resources/testharnessreport.js").write_text(runner["REPORTER"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("testharness", type=Path, metavar="TESTHARNESS_JS")
    parser.add_argument("--shared", type=Path, default=HERE.parents[2] / "shared", help="default: ../shared")
    args = parser.parse_args()

    runner = runpy.run_path(str(args.shared / "tools/wpt.py"))
    with (runner["SUITE"] / "MANIFEST.tsv").open() as manifest:
        rows = csv.DictReader(manifest, delimiter="\t")
        counts = {row["path"]: int(row["subtests"]) for row in rows if int(row["subtests"])}
    expected: dict[str, dict[str, str]] = tomllib.loads(EXPECTED.read_text())

    problems = [f"{path}: is in {EXPECTED.name} but not in the suite" for path in expected.keys() - counts.keys()]
    passed = 0
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        serve(runner, args.testharness, root)
        for path, count in counts.items():
            results: list[Result] = runner["subtests"](args.binary, root, root / path)
            passed += sum(ok for _, ok, _ in results)
            problems += (f"{path}: {fault}" for fault in faults(results, count, expected.get(path, {})))
    print(*problems, f"{passed} of {sum(counts.values())} subtests pass", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
