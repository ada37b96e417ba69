"""Runs the files of a web-platform-tests suite in $SHARED/cases with the binary $TICKSCOPE."""

import csv
import json
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("SHARED", REPOSITORY.parent / "shared"))
TICKSCOPE = os.environ.get("TICKSCOPE", str(REPOSITORY / "target/release/tickscope"))
MARK = "WPT-RESULT "
REPORTER = f"""setup({{ output: false }});
add_completion_callback((tests) =>
  console.log({MARK!r} + JSON.stringify(tests.map((t) => [t.name, t.status === 0, t.message]))));
"""

# A subtest's name, whether it passed, and its message.
Result = tuple[str, bool, str | None]


@dataclass(frozen=True)
class File:
    path: str
    subtests: int
    passed_in_chromium: int


@dataclass(frozen=True)
class Suite:
    root: Path
    files: list[File]

    def run(self, file: File) -> list[Result]:
        """The file's results; none if its harness never finished."""
        command = [TICKSCOPE, "run", "--timeout=5m", "--root", str(self.root), str(page_for(self.root / file.path))]
        lines = subprocess.run(command, capture_output=True, text=True, check=False).stdout.split("\n")
        return next((json.loads(line.removeprefix(MARK)) for line in lines if line.startswith(MARK)), [])


def page_for(test: Path) -> Path:
    """The test itself, or the page that the WPT server would wrap a script test in."""
    if test.suffix in (".html", ".htm"):
        return test
    scripts = ["/resources/testharness.js", "/resources/testharnessreport.js"]
    scripts += [*re.findall(r"^// META: script=(\S+)", test.read_text(), re.MULTILINE), test.name]
    page = test.with_suffix(".html")
    page.write_text(
        "<!doctype html><meta charset=utf-8><script>self.GLOBAL = { isWindow: () => true,"
        " isWorker: () => false, isShadowRealm: () => false };</script><div id=log></div>"
        + "".join(f'<script src="{src}"></script>' for src in scripts)
    )
    return page


def testharness() -> str:
    resolve = "require.resolve('wpt-runner/testharness/testharness.js')"
    return subprocess.check_output(["node", "-p", resolve], cwd=REPOSITORY / "tools", text=True).strip()


@contextmanager
def served(name: str) -> Iterator[Suite]:
    """A copy of the suite, laid out as the WPT server would serve it."""
    source = SHARED / "cases" / name
    with (source / "MANIFEST.tsv").open() as manifest:
        rows = csv.DictReader(manifest, delimiter="\t")
        files = [File(row["path"], int(row["subtests"]), int(row["passed in Chromium"])) for row in rows]
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for file in (file for file in source.rglob("*") if file.is_file()):
            copy = root / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        (root / "resources").mkdir(exist_ok=True)
        shutil.copyfile(testharness(), root / "resources/testharness.js")
        (root / "resources/testharnessreport.js").write_text(REPORTER)
        yield Suite(root, [file for file in files if file.subtests])
