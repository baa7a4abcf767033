// Talking to the server. It makes all the markup, so users' text is never treated as any here.

export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

/** The reply, or an error with the server's message. */
export async function ask(url, options) {
  const reply = await fetch(url, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error(document.body.dataset.offline);
  });
  if (!reply.ok) throw new Error((await reply.json()).error);
  return reply;
}

export const post = (url, body, signal) => ask(url, { method: "POST", body: JSON.stringify(body), signal });

let refreshing;

/** Fetch this page again, and swap in the parts that can change. The newest call wins. */
export async function refresh() {
  refreshing?.abort();
  refreshing = new AbortController();
  const reply = await ask(location.href, { signal: refreshing.signal });
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html");
  const focused = document.activeElement.id;
  const scrolled = $(".themes-list")?.scrollTop;
  for (const old of $$("[data-swap]")) {
    const part = fresh.getElementById(old.id);
    if (old.dataset.swap === "style") old.style.cssText = part.getAttribute("style"); // it glides
    else old.replaceWith(part);
  }
  if (scrolled) $(".themes-list").scrollTop = scrolled;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** A message at the foot of the page. For a correction, it offers to show or undo it. */
export function toast({ message, correction, changed }) {
  const box = $("#toast");
  $("span", box).textContent = message ?? "";
  $("a", box).href = `?changed=${correction}`;
  $("a", box).hidden = !changed;
  $("form", box).action = `/corrections/${correction}/undo`;
  $("form", box).hidden = !correction;
  box.hidden = !message;
}

/** Run some work, and show its error in the form that started it, or else in the toast. */
export async function attempt(form, work) {
  const alert = form && $(".error", form);
  alert?.replaceChildren();
  try {
    await work();
  } catch (error) {
    if (error.name === "AbortError") return;
    if (alert) alert.textContent = error.message;
    else toast({ message: error.message });
  }
}
