#!/usr/bin/env python3
"""Hold folders of $SHARED/cases/wpt-more to a share of the subtests that Chromium passes.

    share.py streams=90 workers,webmessaging=75

A file counts for no more than Chromium passes in it.
"""

import argparse
import sys

from suite import Suite, served


def floor(text: str) -> tuple[str, float]:
    folders, _, percent = text.rpartition("=")
    return folders, float(percent)


def reaches(suite: Suite, folders: str, percent: float, verbose: bool) -> bool:
    passed = in_chromium = 0
    for file in (file for file in suite.files if file.path.startswith(tuple(folders.split(",")))):
        results = suite.run(file)
        own = min(sum(ok for _, ok, _ in results), file.passed_in_chromium)
        passed += own
        in_chromium += file.passed_in_chromium
        if verbose and own < file.passed_in_chromium:
            print(f"{file.path}: {own} of {file.passed_in_chromium}")
            for name, _, message in (result for result in results if not result[1]):
                print(f"    {name}: {message}"[:200])
    if not in_chromium:
        sys.exit(f"{folders}: the suite has no such tests")
    share = 100 * passed / in_chromium
    print(f"{folders}: {passed} of Chromium's {in_chromium} ({share:.1f}%; must reach {percent:g}%)")
    return share >= percent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("floors", nargs="+", type=floor, metavar="FOLDER[,FOLDER...]=PERCENT")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the subtests that fail")
    args = parser.parse_args()
    with served("wpt-more") as suite:
        reached = [reaches(suite, folders, percent, args.verbose) for folders, percent in args.floors]
    return 0 if all(reached) else 1


if __name__ == "__main__":
    sys.exit(main())
