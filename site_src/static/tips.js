// Show a chart's tips at once, by mouse, touch or arrow key. Without this script they are the browser's own.
const tip = Object.assign(document.createElement("div"), { className: "tooltip", hidden: true, role: "status" });
document.querySelector("main").append(tip);
let shown = null;

function show(mark) {
  shown?.classList.remove("picked");
  shown = mark;
  tip.hidden = !mark;
  if (!mark) return;
  mark.classList.add("picked");
  tip.textContent = mark.dataset.tip;
  const box = mark.getBoundingClientRect();
  const left = box.left + box.width / 2 - tip.offsetWidth / 2;
  tip.style.left = `${Math.max(4, Math.min(left, document.documentElement.clientWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${scrollY + box.top - tip.offsetHeight - 6}px`;
}

for (const chart of document.querySelectorAll("svg.chart")) {
  const marks = [...chart.querySelectorAll("title")].map((title) => {
    const mark = title.parentElement;
    mark.dataset.tip = title.textContent;
    mark.closest("a")?.setAttribute("aria-label", title.textContent);
    title.remove();
    return mark;
  });
  if (!marks.length) continue;
  const markOf = (event) => event.target.closest("[data-tip]");
  let touched = false;
  chart.addEventListener("pointerdown", (event) => (touched = event.pointerType === "touch"));
  chart.addEventListener("pointerover", (event) => event.pointerType === "touch" || show(markOf(event)));
  chart.addEventListener("pointerleave", (event) => event.pointerType === "touch" || show(null));
  // A first tap shows the tip, and a second follows the link.
  chart.addEventListener("click", (event) => {
    if (touched && markOf(event) !== shown) event.preventDefault();
    show(markOf(event));
  });
  // One stop for the whole chart, not one for each of 435 seats.
  chart.tabIndex = 0;
  for (const link of chart.querySelectorAll("a")) link.tabIndex = -1;
  chart.addEventListener("blur", () => show(null));
  chart.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step) show(marks.at((Math.max(marks.indexOf(shown), step > 0 ? -1 : 0) + step) % marks.length));
    if (event.key === "Escape") show(null);
    if (event.key === "Enter" && shown?.closest("a")) location.href = shown.closest("a").getAttribute("href");
  });
}
