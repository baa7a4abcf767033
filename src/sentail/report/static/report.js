// Filters, which live in the address. Users' text is only ever read and written as text, never as markup.

const FIRST_SHOWN = { text: 12, pair: 12, term: 25 };
const MORE_SHOWN = 50;
const MOST_PRINTED = 500;
const ALL_THEMES = -1;
const SIGNED = new Intl.NumberFormat("en", {
  signDisplay: "exceptZero",
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
});
const ORDERS = {
  count: (a, b) => b.count - a.count,
  negative: (a, b) => a.polarity - b.polarity,
  positive: (a, b) => b.polarity - a.polarity,
};

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function signed(value) {
  return value === null ? "" : SIGNED.format(value).replace("-", "−");
}

function filledIn(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString("en"));
}

// An item has `outcomes` by theme, `mixed`, `groups`, `text()` to search in, and `draw(theme)`.

function cardItems(section) {
  const waiting = section.querySelector("template").content;
  return [...section.querySelectorAll(".card"), ...waiting.children].map((card) => {
    const [outcome, mixed] = card.dataset.outcome.split(" ");
    const themes = (card.dataset.themes?.trim().split(" ") ?? []).map((pair) => pair.split(":"));
    const draw = (theme) => {
      const copy = card.cloneNode(true);
      for (const words of copy.querySelectorAll(`[data-theme~="${theme}"]`)) {
        words.replaceWith(element("mark", "theme", ...words.childNodes));
      }
      return copy;
    };
    return {
      outcomes: { [ALL_THEMES]: outcome, ...Object.fromEntries(themes) },
      mixed,
      groups: card.dataset.groups?.split(" "),
      text: () => Array.from(card.querySelectorAll(".passage"), (p) => p.textContent).join(" "),
      draw,
    };
  });
}

function termItems({ terms, leaning }) {
  return terms.map(([term, polarity, count, shipped]) => {
    const outcome = Math.abs(polarity) < leaning ? "neutral" : polarity > 0 ? "positive" : "negative";
    const draw = () => {
      const bar = element("span", outcome);
      bar.style.left = `${50 + 50 * Math.min(polarity, 0)}%`;
      bar.style.width = `${50 * Math.abs(polarity)}%`;
      const figures = [signed(polarity), signed(shipped), count ? count.toLocaleString("en") : ""];
      return element(
        "tr",
        "",
        element("th", "", element("bdi", "", term)),
        element("td", "bar", element("div", "lean", bar)),
        ...figures.map((figure) => element("td", "", element("bdi", "", figure))),
      );
    };
    return { outcomes: { [ALL_THEMES]: outcome }, text: () => term, draw, polarity, count };
  });
}

/** Whether an item passes the filters other than the search. `by` names its groups. */
function passes(item, filters, by) {
  const outcome = item.outcomes[filters.theme ?? ALL_THEMES];
  return (
    outcome &&
    (filters.outcome === "mixed" ? item.mixed : (filters.outcome ?? outcome) === outcome) &&
    by.every((name, place) => !filters[name] || filters[name] === item.groups[place])
  );
}

/** How many rows of the whole file pass the filters, or undefined if the page cannot tell. */
function countInFile(data, filters) {
  const covers = ({ by }) => data.by.every((name) => !filters[name] || by.includes(name));
  const table = !filters.search && data.crosstabs.find(covers);
  if (!table) return undefined;
  const width = table.by.length + 4;
  let total = 0;
  for (let start = 0; start < table.cells.length; start += width) {
    const [theme, outcome, mixed, ...rest] = table.cells.slice(start, start + width);
    const cell = { outcomes: { [theme]: data.outcomes[outcome] }, mixed, groups: rest.map(String) };
    if (passes(cell, filters, table.by)) total += rest.at(-1);
  }
  return total;
}

function explore(section) {
  const [form, status, list, more] = ["form", ".status", "[data-list]", ".more"].map((selector) =>
    section.querySelector(selector),
  );
  const data = JSON.parse(section.querySelector("script").textContent);
  const items = data.terms ? termItems(data) : cardItems(section);
  const reader = new Reader(data.search);
  let filters, found, shown;

  function counted() {
    const { all, total, sentences } = data;
    const count = items.length === total ? found.length : countInFile(data, filters);
    if (count === undefined) {
      return filledIn(sentences.searched, { count: found.length, held: items.length, all });
    }
    const held = count > found.length ? `. ${filledIn(sentences.held, { count: found.length })}` : "";
    return (count === total ? all : filledIn(sentences.some, { count, all })) + held;
  }

  function show(count, isPrinting) {
    list.replaceChildren(...found.slice(0, count).map((item) => item.draw(filters.theme)));
    more.hidden = found.length <= count;
    const chosen = [...form.querySelectorAll(":checked")].filter(({ value }) => value);
    const names = chosen.map((choice) => (choice.labels?.[0] ?? choice).textContent);
    if (filters.search) names.push(`“${filters.search}”`);
    if (isPrinting && !more.hidden) names.push(filledIn(data.sentences.printed, { count }));
    status.replaceChildren(counted(), ...names.flatMap((name) => [" ", element("b", "", name)]));
  }

  function filter() {
    filters = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
    const matches = filters.search && reader.matcher(filters.search);
    found = items.filter(
      (item) =>
        passes(item, filters, data.by) && (!matches || matches((item.read ??= reader.read(item.text())))),
    );
    if (filters.order) found.sort(ORDERS[filters.order]);
    show((shown = FIRST_SHOWN[section.dataset.explorer]));
  }

  function restore(hash) {
    const wanted = new URLSearchParams(hash.slice(1));
    for (const control of form.querySelectorAll("input, select")) {
      const value = wanted.get(control.name) ?? "";
      if (control.type === "radio") control.checked = control.value === value;
      else control.value = value;
      if (control.selectedIndex < 0) control.value = "";
    }
    filter();
  }

  /** Put the filters in the address. A notebook's frame has none that may be changed. */
  function remember(isNewStep) {
    const hash = `#${new URLSearchParams(filters)}`;
    if (location.protocol === "about:" || hash === (location.hash || "#")) return;
    history[isNewStep ? "pushState" : "replaceState"](null, "", hash);
  }

  form.hidden = false;
  form.addEventListener("input", ({ target }) => {
    const wasSearching = filters.search;
    filter();
    remember(target.type !== "search" || !wasSearching);
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
  });
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    restore("");
    remember(true);
  });
  more.addEventListener("click", () => show((shown += MORE_SHOWN)));
  for (const name of ["hashchange", "pageshow"]) addEventListener(name, () => restore(location.hash));

  // In a notebook's frame, following "#section" would load the notebook itself.
  document.addEventListener("click", (event) => {
    const hash = event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!hash || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!hash.includes("=")) return document.querySelector(hash).scrollIntoView();
    restore(hash);
    remember(true);
    section.scrollIntoView();
    status.focus({ preventScroll: true });
  });

  let unfolded;
  function setPrinting(isPrinting) {
    unfolded ??= [...document.querySelectorAll("details:not([open])")];
    for (const details of unfolded) details.open = isPrinting;
    if (!isPrinting) unfolded = undefined;
    show(isPrinting ? Math.max(shown, MOST_PRINTED) : shown, isPrinting);
  }
  addEventListener("beforeprint", () => setPrinting(true));
  addEventListener("afterprint", () => setPrinting(false));
  matchMedia("print").addEventListener("change", ({ matches }) => setPrinting(matches));

  restore(location.hash);
  if (location.hash.includes("=")) section.scrollIntoView();
}

document.querySelectorAll("[data-explorer]").forEach(explore);
