// What the forms, keys and dialogs do. Markup asks for each with an attribute.

import { $, $$, ask, attempt, post, refresh, toast } from "./page.js";
import "./upload.js";

const fields = (form, submitter) => Object.fromEntries(new FormData(form, submitter));
let isSaving = false;

/** One at a time: a second key must not label a text that is not on the screen yet. */
async function save(form, submitter) {
  if (isSaving || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  isSaving = true;
  submitter.classList.add("working");
  await attempt(form, async () => {
    const reply = await post(form.getAttribute("action"), fields(form, submitter));
    form.closest("dialog")?.close();
    toast(await reply.json());
    await refresh();
  });
  submitter.classList.remove("working");
  isSaving = false;
}

/** The address holds the filters, so that a view can be reloaded or bookmarked. */
function filter(submitter) {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData($("#filters"), submitter))}`);
  attempt(null, refresh).then(() => submitter && $("#filters").scrollIntoView());
}

function signIn(form) {
  attempt(form, async () => {
    const headers = { Authorization: `Bearer ${$("[type=password]", form).value.trim()}` };
    await ask("/session", { method: "POST", headers }).catch(() => {
      throw new Error($(".error", form).dataset.wrong);
    });
    location.reload();
  });
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  event.preventDefault();
  if (form.matches("[data-post]")) save(form, submitter);
  if (form.matches("#filters")) filter(submitter);
  if (form.matches("#sign-in")) signIn(form);
});

let typing;
document.addEventListener("input", ({ target }) => {
  if (!target.form?.matches("#filters")) return;
  clearTimeout(typing);
  typing = setTimeout(filter, target.type === "search" ? 80 : 0);
});

// As a person types, one request is under way at most, and the last one has the last text.
for (const form of $$("[data-typed]")) {
  let turn = Promise.resolve();
  let shown;
  const show = async () => {
    const typed = fields(form);
    if (JSON.stringify(typed) === shown) return;
    $(".outcome", form).innerHTML = await (await post(form.action, typed)).text();
    shown = JSON.stringify(typed);
  };
  const update = () => (turn = turn.then(() => attempt(null, show)));
  form.addEventListener("input", update);
  update();
}

/** Open a dialog, with each field filled from the value of its name. */
function open(id, values) {
  const dialog = document.getElementById(id);
  for (const field of $$("input, textarea", dialog)) field.value = values[field.name];
  $(".error", dialog).replaceChildren();
  $(".removal", dialog)?.toggleAttribute("hidden", !values.theme);
  dialog.showModal();
}

/** The phrase that is selected, or else the word that was clicked. */
function pointedAt(target) {
  const selection = getSelection();
  if (!selection.isCollapsed) return selection.toString().trim();
  const text = selection.anchorNode?.textContent ?? "";
  const word = new Intl.Segmenter([], { granularity: "word" }).segment(text).containing(selection.anchorOffset);
  return word?.isWordLike ? word.segment : target.matches("mark") ? target.textContent : "";
}

document.addEventListener("click", ({ target }) => {
  const { language, open: dialog, dismiss } = target.dataset;
  if (dialog) open(dialog, { ...target.dataset, word: getSelection().toString().trim() });
  if (dismiss !== undefined) target.closest("dialog") ? target.closest("dialog").close() : toast({});
  if (target.matches(".rows mark")) open("word-dialog", { word: pointedAt(target) });
  document.getElementById(target.closest(".tag")?.dataset.edit)?.click();
  if (language) {
    document.cookie = `${language}; path=/; max-age=31536000; samesite=strict`;
    location.reload();
  }
});

// By the key's place, so that it is the same on every keyboard layout.
document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=radio]), textarea, select");
  if (isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = $(`[data-key~="${event.code}"]`);
  if (!control || $("dialog[open]")) return;
  event.preventDefault();
  control.matches("button") ? control.click() : control.focus();
});

// Another tab may have changed the project.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && !$("#paper")) attempt(null, refresh);
});
