// Each row is [rank, word, score, changed, count 1, count 2, reason]. Text only ever goes in as text.
const PAGE = 200;
const byId = (id) => document.getElementById(id);
const rows = JSON.parse(byId("rows").textContent);
const cards = new Map([...document.querySelectorAll("template")].map((t) => [t.dataset.word, t]));
const headers = [...document.querySelectorAll("#ranking th")];
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const folded = new Map(rows.map((row) => [row, fold(row[1])]));
const alphabet = new Intl.Collator();
let column = 0, direction = 1, limit = PAGE, chosen = null;

function choose(row) {
  chosen = row;
  if (cards.has(row[1])) {
    byId("evidence").replaceChildren(cards.get(row[1]).content.cloneNode(true));
  } else {
    const cause = row[6] ? `Not scored: ${row[6].replace(/([^.?])$/, "$1.")} ` : "";
    const how = row[4] + row[5] ? "This page holds no evidence on it: ask `lscd evidence`, or list it in --targets." : "";
    byId("evidence").textContent = `${row[1]}. ${cause}${how}`;
  }
}

function line(row) {
  const [rank, word, score, changed, before, after] = row;
  const element = document.createElement("tr");
  const verdict = score === null ? "not scored" : changed ? "yes" : "no";
  [rank, "", score?.toFixed(2), verdict, before.toLocaleString("en"), after.toLocaleString("en")].forEach((text, i) =>
    Object.assign(element.insertCell(), { textContent: text ?? "", className: headers[i].className }));
  const button = Object.assign(document.createElement("button"), { textContent: word });
  button.classList.toggle("documented", cards.has(word));
  element.cells[1].append(button);
  element.classList.toggle("chosen", row === chosen);
  element.onclick = () => {
    document.querySelector("tr.chosen")?.classList.remove("chosen");
    element.classList.add("chosen");
    choose(row);
  };
  return element;
}

function draw() {
  const query = fold(byId("search").value.trim());
  const found = rows.filter((row) => folded.get(row).includes(query));
  document.querySelector("#ranking tbody").replaceChildren(...found.slice(0, limit).map(line));
  byId("shown").textContent = `${Math.min(limit, found.length)} of ${found.length.toLocaleString("en")} words.`;
  byId("more").hidden = found.length <= limit;
  headers.forEach((header, i) => (header.ariaSort = i !== column ? "none" : direction > 0 ? "ascending" : "descending"));
}

headers.forEach((header, i) => (header.onclick = () => {
  direction = i === column ? -direction : i < 2 ? 1 : -1;
  column = i;
  rows.sort((a, b) => (a[i] === null) - (b[i] === null) || direction * (i === 1 ? alphabet.compare(a[i], b[i]) : a[i] - b[i]));
  draw();
}));
byId("search").oninput = () => { limit = PAGE; draw(); };
byId("more").onclick = () => { limit += PAGE; draw(); };
if (rows.length) choose(rows[0]);
draw();
