import pytest
from openpyxl import Workbook


def test_a_shown_table_keeps_a_blank_corner_and_loses_what_is_hidden(site):
    book = Workbook()
    for row in (
        [None, 2020, "PRIVATE", 2024],
        ["GA", 50.1, "PRIVATE", 48.9],
        ["PRIVATE", 1, 2, 3],
        ["PA", 50.6, "PRIVATE", 49.1],
    ):
        book.active.append(row)
    book.active.column_dimensions["C"].hidden = book.active.row_dimensions[3].hidden = True
    book.save(site.post('{{ table("shares.xlsx", title="Shares") }}', front="").with_name("shares.xlsx"))
    site.ok()
    assert "2020 2024 GA 50.1 48.9 PA 50.6 49.1" in site.text("posts/post")
    assert not any(b"PRIVATE" in content for content in site.snapshot().values())
    site.post("[The data](shares.xlsx)", front="")
    assert "'shares.xlsx' has hidden sheets, rows or columns" in site.fails()


@pytest.mark.parametrize(
    "text", ["state\tvotes\nPA\t3,423,042\nGA\t2,548,017\n", "state;votes\nPA;3,423,042\nGA;2,548,017\n"]
)
def test_commas_in_figures_do_not_split_a_shown_table(site, text):
    site.write("posts/t.csv", text)
    site.post('{{ table("t.csv") }}', front="")
    site.ok()
    assert "state votes PA 3,423,042 GA 2,548,017" in site.text("posts/post")
