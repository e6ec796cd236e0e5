// Find the pages that hold every word typed. Titles count most, then the newest year.
const MOST_SHOWN = 30;
const form = document.querySelector("form[role=search]");
const status = document.querySelector("[role=status]");
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const index = fetch("index.json")
  .then((answer) => answer.json())
  .then((rows) => rows.map(([url, title, text]) => ({ url, title, text, head: plain(`${title} ${url}`), body: plain(text) })));
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

function entry({ url, title, text, body }, words) {
  const at = Math.max(0, ...words.map((word) => body.indexOf(word)));
  const start = at > 120 ? text.indexOf(" ", at - 60) + 1 : 0;
  const excerpt = (start ? "…" : "") + text.slice(start, start + 180) + (text.length > start + 180 ? "…" : "");
  const [item, heading] = [element("li"), element("h2")];
  heading.append(element("a", { href: `../${url}`, textContent: title }));
  item.append(heading, element("p", { textContent: excerpt }));
  return item;
}

async function search() {
  const pages = await index.catch(() => null);
  if (!pages) return (status.textContent = "The search index could not be loaded.");
  const words = plain(form.q.value).split(/\s+/).filter(Boolean);
  const inTitle = (page) => words.filter((word) => page.head.includes(word)).length;
  const year = (page) => Number(page.url.match(/\d{4}/)?.[0] ?? 9999);
  const found = pages
    .filter((page) => words.length && words.every((word) => page.head.includes(word) || page.body.includes(word)))
    .sort((a, b) => inTitle(b) - inTitle(a) || year(b) - year(a) || a.url.length - b.url.length);
  const count = `${found.length || "No"} ${found.length === 1 ? "page" : "pages"} found`;
  status.textContent = words.length ? count + (found.length > MOST_SHOWN ? `; here are the first ${MOST_SHOWN}.` : ".") : "";
  document.querySelector(".post-list").replaceChildren(...found.slice(0, MOST_SHOWN).map((page) => entry(page, words)));
  history.replaceState(null, "", words.length ? `?${new URLSearchParams({ q: form.q.value })}` : location.pathname);
}

form.hidden = false;
form.q.value = new URLSearchParams(location.search).get("q") ?? "";
form.q.focus();
form.addEventListener("input", search);
form.addEventListener("submit", (event) => event.preventDefault());
search();
