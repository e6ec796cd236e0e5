"""Input past a limit is refused by name, within 2 GB of memory. Input just inside it is read whole."""

import io
import subprocess
import sys
import zipfile

import pytest
from openpyxl import Workbook
from support import ROOT

MB = 1 << 20
POST, TABLE = "posts/a.md", "results/president-2020.csv"
CAPPED = (
    "import resource; resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30)); from site_src.cli import main; main()"
)


def workbook(rows):
    book, plain, changed = Workbook(), io.BytesIO(), io.BytesIO()
    book.active.append(["race", "dem", "rep"])
    book.save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(changed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"</sheetData>", rows + b"</sheetData>"))
    return changed.getvalue()


ALIASES = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(12))
PAST_A_LIMIT = {
    "table bytes": (TABLE, lambda: "a,b\n" * 17 * MB, "64 MB"),
    "rows": (TABLE, lambda: "race,dem,rep\n" + "PA,1,2\n" * 8_000_000, "1,000,000 rows"),
    "row length": (TABLE, lambda: "race,dem,rep" + ",x" * 30 * MB, "1,000,000 characters"),
    "columns": (TABLE, lambda: "race,dem,rep\nPA,1,2" + "," * 1000 + "x\n", "1,000 columns"),
    "workbook rows": (
        TABLE[:-3] + "xlsx",
        lambda: workbook(b"<row><c><v>1</v></c></row>" * 1_000_001),
        "1,000,000 rows",
    ),
    "far row": (TABLE[:-3] + "xlsx", lambda: workbook(b'<row r="900000000"><c><v>1</v></c></row>'), "1,000,000 rows"),
    "own table": ("posts/t.csv", lambda: "a,b\n" + "1,2\n" * 900_000, "5,000 rows"),
    "spec depth": ("posts/s.json", lambda: '{"a":' + "[" * 800 + "]" * 800 + "}", "40 levels"),
    "spec bytes": ("posts/s.json", lambda: "[" + "[]," * 6 * MB + "[]]", "16 MB"),
    "settings depth": ("site.toml", lambda: "title = 'x'\na = " + "[" * 400_000, "40 levels"),
    "dotted key": ("site.toml", lambda: "title = 'x'\n" + "a." * 400_000 + "a = 1", "40 levels"),
    "template bytes": ("templates/post.html", lambda: "a" * 3 * MB, "2 MB"),
    "post bytes": (POST, lambda: "a " * 2 * MB, "2 MB"),
    "front matter": (POST, lambda: "---\n" + "a: [1, 2]\n" * 100_000 + "---\n", "100,000 characters"),
    "front matter depth": (POST, lambda: "---\na: " + "[" * 50 + "]" * 50 + "\n---\n", "40 levels"),
    "aliases": (POST, lambda: f"---\na0: &a0 [x]\n{ALIASES}date: *a12\n---\n", "aliases"),
    "quotations": (POST, lambda: ">" * MB + " deep", "40 levels"),
    "lists": (POST, lambda: "".join("  " * n + "- item\n" for n in range(21)), "40 levels"),
    "brackets": (POST, lambda: "[a](" * 400_000, "40 levels"),
    "comments": (POST, lambda: "x<!--" * 400_000, "40 levels"),
    "html": (POST, lambda: "<div>" * 400_000, "500 <div>"),
    "math": (POST, lambda: "$" + r"\sqrt{" * 200 + "x" + "}" * 200 + "$", "40 levels"),
    "tags": (POST, lambda: "{% for a in [1] %}" * 25 + "{% endfor %}" * 25, "15 deep"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap needs Linux")
@pytest.mark.parametrize("case", PAST_A_LIMIT)
def test_input_past_a_limit_is_refused(site, monkeypatch, case):
    name, make, limit = PAST_A_LIMIT[case]
    site.settings(*["president-2020"] * name.startswith("results"))
    site.write(
        POST, {"posts/t.csv": '{{ table("t.csv") }}', "posts/s.json": '{{ chart("s.json", "T") }}'}.get(name, "")
    )
    path = site.write(name, make())
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    build = subprocess.run([sys.executable, "-c", CAPPED], capture_output=True, text=True)
    path.unlink()
    assert build.returncode == 1
    assert build.stderr.splitlines()[-1].startswith(f"error: content/{name}")
    assert limit in build.stderr


def test_input_at_a_limit_is_read_whole(site):
    lists = "".join("  " * n + f"- item {n}\n" for n in range(20))
    tags = "{% for a in [1] %}" * 15 + "looped" + "{% endfor %}" * 15
    site.write("posts/t.csv", "a,b\n" + "".join(f"{n},x\n" for n in range(5000)))
    site.post(f"{lists}\n{'>' * 40} quoted\n\n{tags}\n\n{'In [0, 1). ' * 99}\n\n{{{{ table('t.csv') }}}}", front="")
    site.ok()
    assert all(words in site.text("posts/post") for words in ("item 19", "quoted", "looped", "4999 x"))
