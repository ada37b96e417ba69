#!/usr/bin/env python3
"""Hold the web-platform-tests of $SHARED/cases/wpt against expected-failures.toml.

Fails when a subtest fails that is not listed, and when one that is listed does not fail.
"""

import argparse
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

from suite import Result, served

EXPECTED = Path(__file__).resolve().parent / "expected-failures.toml"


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


def main() -> int:
    argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter).parse_args()
    expected: dict[str, dict[str, str]] = tomllib.loads(EXPECTED.read_text())
    with served("wpt") as suite:
        unknown = expected.keys() - {file.path for file in suite.files}
        problems = [f"{path}: is in {EXPECTED.name} but not in the suite" for path in unknown]
        passed = 0
        for file in suite.files:
            results = suite.run(file)
            passed += sum(ok for _, ok, _ in results)
            problems += (f"{file.path}: {it}" for it in faults(results, file.subtests, expected.get(file.path, {})))
    print(*problems, f"{passed} of {sum(file.subtests for file in suite.files)} subtests pass", sep="\n")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
