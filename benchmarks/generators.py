"""How each generator is given the content and run. Each keeps its own default theme and settings."""

import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks.content import ALTAIR, chart_data, front_matter, prose, write

ROOT = Path(__file__).parent.parent
HINDSIGHT = (sys.executable, str(ROOT / "build.py"))
BLOG = 'title = "Benchmark"\nbase_url = "https://example.org/"\nelections = []\n'
HUGO_PAGE = "<!doctype html><title>{{ .Title }}</title><h1>{{ .Title }}</h1>"


@dataclass(frozen=True)
class Generator:
    name: str
    command: tuple[str, ...]
    posts: str  # the folder
    settings: dict[str, str]  # by file name
    products: tuple[str, ...]  # its output folder, then its caches
    suffix: str = ".md"

    def post(self, folder: Path, number: int) -> Path:
        return folder / self.posts / f"post-{number}{self.suffix}"

    def lay_out(self, folder: Path, count: int, charts: bool = False) -> Path:
        for name, text in self.settings.items():
            write(folder / name, text)
        for number in range(count):
            chart = self._chart(folder / self.posts, number) if charts else ""
            write(self.post(folder, number), front_matter(number) + prose(number) + chart)
        return folder

    def _chart(self, posts: Path, number: int) -> str:
        data, code = write(posts / f"data-{number}.csv", chart_data(number)).name, ALTAIR.format(height=300 + number)
        if self.suffix == ".qmd":
            imports = "import altair as alt\nimport pandas as pd"
            return f'\n```{{python}}\n#| echo: false\n{imports}\ndata = pd.read_csv("{data}")\n{code}\n```\n'
        write(posts / f"chart-{number}.py", f"import altair as alt\n\n\ndef chart(data):\n    return {code}\n")
        return f'\n{{{{ chart("chart-{number}.py", "Predicted and actual", data="{data}") }}}}\n'


OURS = Generator("Hindsight", HINDSIGHT, "content/posts", {"content/site.toml": BLOG}, ("_site", ".hindsight-cache"))
MKDOCS = Generator(
    "MkDocs",
    ("mkdocs", "build", "--quiet"),
    "docs",
    {"mkdocs.yml": "site_name: Benchmark\nsite_url: https://example.org/\n", "docs/index.md": "# Benchmark\n"},
    ("site",),
)
PELICAN = Generator(
    "Pelican",
    ("pelican", "content", "--quiet"),
    "content",
    {"pelicanconf.py": 'SITENAME = "Benchmark"\nSITEURL = "https://example.org"\nAUTHOR = "Staff"\nTIMEZONE = "UTC"\n'},
    ("output",),
)
HUGO = Generator(
    "Hugo",
    ("hugo", "--quiet"),
    "content/posts",
    {
        "hugo.toml": 'title = "Benchmark"\nbaseURL = "https://example.org/"\n',
        # Hugo has no default theme.
        "layouts/_default/single.html": HUGO_PAGE + "{{ .Content }}",
        "layouts/_default/list.html": HUGO_PAGE
        + '{{ range .Pages }}<a href="{{ .Permalink }}">{{ .Title }}</a>{{ end }}',
    },
    ("public", "resources"),
)
QUARTO = Generator(
    "Quarto",
    ("quarto", "render"),
    "posts",
    {"_quarto.yml": "project:\n  type: website\nwebsite:\n  title: Benchmark\n", "index.qmd": "# Benchmark\n"},
    ("_site", ".quarto"),
    ".qmd",
)
