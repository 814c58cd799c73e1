const root = document.documentElement;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const filter = document.getElementById("filter");
const announce = (text) => (document.getElementById("status").textContent = text);

// The filter, the sort and the theme live in the address, so Back, a reload and a shared link all keep them.

const view = () => new URLSearchParams(location.hash.slice(1));

function change(values) {
  const changed = view();
  for (const [name, value] of Object.entries(values)) value ? changed.set(name, value) : changed.delete(name);
  history.replaceState(null, "", `#${changed}`);
  show();
}

function show() {
  const now = view();
  root.dataset.theme = now.get("theme") ?? "";
  if (filter.value !== (now.get("filter") ?? "")) filter.value = now.get("filter") ?? "";
  narrow(filter.value);
  sort(now.get("sort") ?? "pulls", now.get("order") === "ascending" ? "ascending" : "descending");
  enterGridAt(all("#grid [data-trouble]").find(isShown) ?? all(".grid .mark").find(isShown));
}

addEventListener("pageshow", show);
addEventListener("hashchange", show);
filter.addEventListener("input", () => change({ filter: filter.value }));

document.getElementById("theme").addEventListener("click", () => {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  change({ theme: (root.dataset.theme || preferred) === "dark" ? "light" : "dark" });
});

for (const tile of all(".tiles a")) {
  tile.addEventListener("click", (event) => {
    event.preventDefault(); // following it would replace the view in the address
    const section = document.querySelector(tile.hash);
    if (section.hidden) change({ filter: "" });
    section.scrollIntoView();
    section.focus();
  });
}

// Filtering

const isShown = (element) => !element.closest("[hidden]");
const entries = all("[data-entry]").map((element) => ({
  element,
  text: all("[data-text]", element).map((part) => part.textContent).join("\n"),
}));

const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
const occurs = (term) => entries.some(({ text }) => term.test(text));

// A quoted phrase is a whole name. If nothing has that name, it is whole words within one.
function exactly(phrase) {
  const whole = new RegExp(`^${escaped(phrase)}$`, "im");
  return occurs(whole) ? whole : new RegExp(`(?<![\\w-])${escaped(phrase)}(?![\\w-])`, "i");
}

// A number matches only a whole number. After a word, as in "shard 1", it must follow that word if it does anywhere.
function termsOf(query) {
  const quoted = /(?<!\S)["“”]([^"“”]+)["“”](?!\S)/g; // a phone curls the quotes
  const source = (word) => escaped(word).replace(/^\d/, "(?<!\\d)$&").replace(/\d$/, "$&(?!\\d)");
  const words = query.replace(quoted, "").split(/\s+/).map((word) => word.replace(/^["“”]/, ""));
  const terms = [];
  for (const word of words.filter(Boolean)) {
    const phrase = terms.length && /^\d/.test(word) && new RegExp(`${terms.at(-1).source}[^\\w\\n]*${source(word)}`, "i");
    if (phrase && occurs(new RegExp(`${terms.at(-1).source}[^\\w\\n]*\\d`, "i"))) terms[terms.length - 1] = phrase;
    else terms.push(new RegExp(source(word), "i"));
  }
  return [...terms, ...[...query.matchAll(quoted)].map((match) => exactly(match[1]))];
}

function narrow(query) {
  const terms = termsOf(query);
  for (const { element, text } of entries) element.hidden = !terms.every((term) => term.test(text));
  for (const aside of all("[data-aside]")) aside.hidden = terms.length > 0;
  const counts = [];
  for (const section of all("section")) {
    const count = all("[data-entry]:not([hidden])", section).length;
    section.hidden = terms.length > 0 && !count;
    if (count) counts.push(`${count} ${section.dataset.noun}${count === 1 ? "" : "s"}`);
  }
  announce(!terms.length ? "" : counts.length ? `Matching: ${counts.join(", ")}.` : "Nothing matches.");
}

// Sorting

const headings = all(".flakes [data-sort]");
const flakes = all(".flakes tbody");

for (const heading of headings) {
  heading.querySelector("button").addEventListener("click", () => {
    const reversed = { ascending: "descending", descending: "ascending" }[heading.getAttribute("aria-sort")];
    change({ sort: heading.dataset.sort, order: reversed ?? heading.dataset.order ?? "descending" });
  });
}

function sort(by, order) {
  const heading = headings.find((other) => other.dataset.sort === by);
  if (!heading || heading.getAttribute("aria-sort") === order) return;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);

  const key = (flake) => flake.rows[0].cells[heading.cellIndex].dataset.key;
  const compare = by === "name" ? new Intl.Collator("en", { numeric: true }).compare : (one, other) => one - other;
  const sign = order === "ascending" ? 1 : -1;
  heading.closest("table").append(...flakes.toSorted((one, other) => sign * compare(key(one), key(other))));
}

// The grid is one tab stop, which begins at its first failure.

function enterGridAt(cell) {
  for (const other of all('.grid [tabindex="0"], .grid [data-trouble]')) other.tabIndex = -1;
  if (cell) cell.tabIndex = 0;
}

document.querySelector(".grid")?.addEventListener("keydown", (event) => {
  const rows = all(".grid tr").filter(isShown);
  const row = rows.indexOf(event.target.closest("tr"));
  const column = event.target.closest("td, th").cellIndex;
  const moves = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    Home: [row, 1],
    End: [row, rows[0].cells.length - 1],
  };
  const move = !event.altKey && !event.metaKey && moves[event.key]; // with those, an arrow is Back or Forward
  if (!move) return;
  event.preventDefault();
  const next = rows[move[0]]?.cells[move[1]]?.querySelector("a, .mark");
  if (next) {
    enterGridAt(next);
    next.focus();
  }
});

// Copying. Where the clipboard is refused, the text is selected.

for (const button of all(".copy")) {
  const label = button.textContent;
  button.setAttribute("aria-live", "polite");
  button.addEventListener("blur", () => (button.textContent = label));
  button.addEventListener("click", async () => {
    const text = button.parentElement.querySelector("pre");
    try {
      await navigator.clipboard.writeText(text.textContent);
      button.textContent = "Copied";
    } catch {
      text.closest("details")?.setAttribute("open", "");
      getSelection().selectAllChildren(text);
      button.textContent = "Selected: copy it now";
    }
  });
}

root.classList.add("with-script");
show();
