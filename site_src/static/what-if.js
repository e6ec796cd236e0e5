// Keep the draws that agree with the reader's choices, and count. `draws.bin` has a row of bits for each side's win, then for each race.
const panel = document.querySelector(".what-if");
const buttons = [...panel.querySelectorAll(".board button")];
const total = Number(panel.dataset.draws);
const size = Math.ceil(total / 8);
const odds = (chance) => (chance > 0.99 ? ">99%" : chance < 0.01 ? "<1%" : `${Math.round(100 * chance)}%`);
const ONES = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll("0", "").length);

function shade(chance) {
  const lead = Math.max(chance, 1 - chance);
  return (chance > 0.5 ? "dem" : "rep") + (1 + [0.6, 0.75, 0.95].filter((step) => lead >= step).length);
}

function update([demWins, repWins, ...races]) {
  const kept = new Uint8Array(size).fill(255);
  kept[size - 1] = 255 >> (8 * size - total);
  buttons.forEach(({ value }, race) => value && kept.forEach((_, i) => (kept[i] &= value === "dem" ? races[race][i] : ~races[race][i])));
  const among = (row) => kept.reduce((sum, byte, i) => sum + ONES[byte & row[i]], 0);
  const count = among(kept);
  const enough = count >= Number(panel.dataset.fewest);
  panel.querySelector(".dem dd").textContent = enough ? odds(among(demWins) / count) : "–";
  panel.querySelector(".rep dd").textContent = enough ? odds(among(repWins) / count) : "–";
  const share = `${count.toLocaleString("en-US")} of ${total.toLocaleString("en-US")} simulations`;
  panel.querySelector("[role=status]").textContent = enough ? `From ${share}.` : `This happens in ${share}: too few to give odds.`;
  buttons.forEach((button, race) => {
    const { value, dataset } = button;
    const chance = among(races[race]) / count;
    button.className = value ? `${value}4 decided` : enough ? shade(chance) : "";
    const state = value ? `given to ${dataset[value]}` : enough ? `${odds(chance)} for ${dataset.dem}` : "open";
    button.title = button.ariaLabel = `${button.textContent}, ${dataset.name}: ${state}`;
  });
}

fetch("draws.bin").then(async (answer) => {
  const bits = new Uint8Array(await answer.arrayBuffer());
  const rows = Array.from({ length: buttons.length + 2 }, (_, row) => bits.subarray(row * size, (row + 1) * size));
  panel.addEventListener("click", ({ target }) => {
    if (target.matches(".reset")) for (const button of buttons) button.value = "";
    if (buttons.includes(target)) target.value = { "": "dem", dem: "rep", rep: "" }[target.value];
    update(rows);
  });
  update(rows);
  panel.hidden = false;
});
