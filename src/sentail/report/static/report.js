"use strict";
// Search, filters and tooltips. Users' text is only ever read and written as text, never as markup.

const FIRST_SHOWN = { text: 12, pair: 12, term: 25 };
const MORE_SHOWN = 50;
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

/** Without case, accents, Arabic diacritics or the letter variants that writers mix up. */
function fold(text) {
  return text
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}ـ]/gu, "")
    .toLowerCase()
    .replace(/[ىی]/g, "ي")
    .replace(/ة/g, "ه")
    .replace(/’/g, "'");
}

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function signed(value) {
  return value === null ? "" : SIGNED.format(value).replace("-", "−");
}

// An item has `tags` to filter by, `text()` to search in, and `draw()`.

function cardItems(section) {
  const waiting = section.querySelector("template").content;
  return [...section.querySelectorAll(".card"), ...waiting.children].map((card) => ({
    tags: card.dataset,
    text: () => Array.from(card.querySelectorAll(".passage"), (p) => p.textContent).join(" "),
    draw: () => card,
  }));
}

function termItems(data) {
  const leaning = Number(data.dataset.leaning);
  return JSON.parse(data.textContent).map(([term, polarity, count, shipped]) => {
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
        ...figures.map((figure) => element("td", "", figure)),
      );
    };
    return { tags: { outcome }, text: () => term, draw, polarity, count };
  });
}

function explore(section) {
  const unit = section.dataset.explorer;
  const data = section.querySelector("script");
  const items = data ? termItems(data) : cardItems(section);
  const [controls, status, list, more] = [".controls", ".status", "[data-list]", ".more"].map(
    (selector) => section.querySelector(selector),
  );
  const value = (name) =>
    controls.querySelector(`[name=${name}]:not([type=radio]), [name=${name}]:checked`)?.value ?? "";
  let found = items;

  function show(count) {
    list.replaceChildren(...found.slice(0, count).map((item) => item.draw()));
    more.hidden = found.length <= count;
    const all = `${items.length.toLocaleString("en")} ${unit}${items.length === 1 ? "" : "s"}`;
    const matching = found.length === items.length ? "" : `${found.length.toLocaleString("en")} of `;
    status.textContent = matching + all + (section.querySelector("#sample") ? " on this page" : "");
  }

  function filter() {
    const words = fold(value("search")).split(/\s+/).filter(Boolean);
    const wanted = ["outcome", "topic", "group"].map((tag) => [tag, value(tag)]).filter(([, v]) => v);
    found = items.filter(
      (item) =>
        wanted.every(([tag, v]) => item.tags[tag]?.split(" ").includes(v)) &&
        words.every((word) => (item.folded ??= fold(item.text())).includes(word)),
    );
    if (value("order")) found.sort(ORDERS[value("order")]);
    show(FIRST_SHOWN[unit]);
  }

  /** Clear every control but one, and bring the list into view. */
  function showOnly(name, wanted) {
    for (const control of controls.querySelectorAll("input, select")) {
      const own = control.name === name ? wanted : "";
      if (control.type === "radio") control.checked = control.value === own;
      else control.value = own;
    }
    filter();
  }

  controls.hidden = false;
  controls.addEventListener("input", filter);
  more.addEventListener("click", () => show(list.children.length + MORE_SHOWN));
  for (const link of document.querySelectorAll("[data-show], [data-search]")) {
    const { show, search } = link.dataset;
    link.addEventListener("click", () => showOnly(...(show ? show.split("=") : ["search", search])));
  }
  filter();
}

// In a notebook's frame, following "#section" would load the notebook itself.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  document.querySelector(link.getAttribute("href")).scrollIntoView();
});

// A chart's marks describe themselves for screen readers. The same words make a tooltip.
document.addEventListener("pointerover", ({ target }) => {
  if (!target.matches("svg path[aria-label]:empty")) return;
  const title = document.createElementNS(target.namespaceURI, "title");
  title.textContent = target.getAttribute("aria-label");
  target.append(title);
});

document.querySelectorAll("[data-explorer]").forEach(explore);
