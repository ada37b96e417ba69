#!/usr/bin/env python3
"""Compare the JSON of `tickscope test`, on stdin, with what is expected.

    statuses.py named COUNT     there are COUNT tests, and each one's name begins with its status
    statuses.py passed COUNT    at least COUNT tests pass
"""

import json
import sys

SYNONYMS = {"racy": "flaky", "sound": "passed"}


def stated(name: str) -> str:
    word = name.split(" > ")[-1].split(":")[0]
    return SYNONYMS.get(word, word)


def main() -> int:
    mode, count = sys.argv[1], int(sys.argv[2])
    tests = json.load(sys.stdin)["tests"]
    wrong = [test for test in tests if test["status"] != (stated(test["name"]) if mode == "named" else "passed")]
    for test in wrong:
        why = [error["message"].split("\n")[0] for error in test.get("errors", [])]
        print(test["status"], test["file"], test["name"], *why, sep=" | ")
    right = len(tests) - len(wrong)
    print(f"{right} of {len(tests)} tests are as expected, and {count} must be")
    return 0 if (right == len(tests) == count if mode == "named" else right >= count) else 1


if __name__ == "__main__":
    sys.exit(main())
