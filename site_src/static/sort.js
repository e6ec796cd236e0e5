// Sort a table by a column. Without this script the table keeps its order and loses nothing else.
for (const table of document.querySelectorAll("table.sortable")) {
  const headings = [...table.tHead.rows[0].cells];
  const body = table.tBodies[0];
  headings.forEach((heading, column) => {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    heading.append(button);
    const isText = heading.classList.contains("text");
    button.addEventListener("click", () => {
      const order = heading.getAttribute("aria-sort");
      const ascending = order ? order === "descending" : isText;
      for (const other of headings) other.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
      const compare = (a, b) =>
        a.dataset.sort && b.dataset.sort ? a.dataset.sort - b.dataset.sort : a.textContent.localeCompare(b.textContent);
      const rows = [...body.rows].sort((a, b) => (ascending ? 1 : -1) * compare(a.cells[column], b.cells[column]));
      body.append(...rows);
    });
  });
}
