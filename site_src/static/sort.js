// Sort a table by a column, and filter a long one. Without this script the table keeps its order and loses nothing else.
for (const table of document.querySelectorAll("table.sortable")) {
  const headings = [...table.tHead.rows[0].cells];
  const body = table.tBodies[0];
  if (body.rows.length > 30) {
    const label = "Filter the rows";
    const box = Object.assign(document.createElement("input"), { type: "search", className: "filter", placeholder: label, ariaLabel: label });
    box.addEventListener("input", () => {
      const wanted = box.value.trim().toLowerCase();
      for (const row of body.rows) row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted);
    });
    table.parentElement.before(box);
  }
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
