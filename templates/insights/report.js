const root = document.documentElement;
root.classList.add("with-script");

document.getElementById("theme").addEventListener("click", () => {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
});

// An entry stays if its name or its jobs hold every word.
document.getElementById("filter").addEventListener("input", (event) => {
  const words = event.target.value.toLowerCase().split(/\s+/);
  for (const section of document.querySelectorAll("section")) {
    const entries = [...section.querySelectorAll("[data-entry]")];
    for (const entry of entries) {
      const parts = [...entry.querySelectorAll("h3, .message, .chips li, .cause, th")];
      const text = parts.map((part) => part.textContent).join(" ").toLowerCase();
      entry.hidden = !words.every((word) => text.includes(word));
    }
    const notice = section.querySelector(".no-match");
    if (notice) notice.hidden = !entries.length || entries.some((entry) => !entry.hidden);
  }
});

for (const button of document.querySelectorAll(".flakes th button")) {
  button.addEventListener("click", () => sortBy(button.closest("th")));
}

function sortBy(heading) {
  const reversed = { ascending: "descending", descending: "ascending" }[heading.getAttribute("aria-sort")];
  const order = reversed ?? heading.dataset.order ?? "descending";
  for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);

  const body = heading.closest("table").tBodies[0];
  const key = (row) => row.cells[heading.cellIndex].dataset.key;
  const compare = heading.cellIndex === 0 ? (a, b) => a.localeCompare(b) : (a, b) => a - b;
  const sign = order === "ascending" ? 1 : -1;
  body.append(...[...body.rows].sort((a, b) => sign * compare(key(a), key(b))));
}
