// From a dropped file, or a chosen column, to its page.

import { $, $$, ask, attempt, post } from "./page.js";

function showStep(current) {
  $("#steps").hidden = current === null;
  $$("#steps li").forEach((step, n) => (step.className = n < current ? "done" : n === current ? "now" : ""));
}

/** Only XMLHttpRequest tells how much has been sent. */
function send(url, file) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => ($("#steps progress").value = loaded / (total || 1));
    request.upload.onload = () => showStep(1);
    request.onerror = () => reject(new Error(document.body.dataset.offline));
    request.onload = () => (request.status === 200 ? resolve(request.response) : reject(new Error(request.response.error)));
    request.send(file);
  });
}

async function analyse(file, column) {
  showStep(2);
  const { analysis } = await (await post(`/files/${file}/analyses`, { column })).json();
  showStep(3);
  await ask(`/analyses/${analysis}/explore`);
  location.assign(`/analyses/${analysis}/explore`);
}

const withSteps = (form, work) => attempt(form, work).then(() => $(".error", form).textContent && showStep(null));

const upload = $("#upload");
let chosen;

function read() {
  if (!chosen) return $("[type=file]").click();
  withSteps(upload, async () => {
    const { limit, tooLarge } = $(".error", upload).dataset;
    if (chosen.size > limit) throw new Error(tooLarge);
    showStep(0);
    const query = new URLSearchParams([...new FormData(upload), ["name", chosen.name]]);
    const { file, column } = await send(`/files?${query}`, chosen).catch((error) => {
      $("details", upload).open = true;
      throw error;
    });
    if (column === null) location.assign(`/files/${file}`);
    else await analyse(file, column);
  });
}

if (upload) {
  $("[type=file]").addEventListener("change", ({ target }) => {
    [chosen] = target.files;
    target.value = ""; // so that the same file can be chosen again, once it is mended
    read();
  });
  upload.addEventListener("submit", read);
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      upload.classList.toggle("hovered", type === "dragover");
      if (type !== "drop") return;
      [chosen] = event.dataTransfer.files;
      read();
    });
  }
  window.addEventListener("pageshow", () => showStep(null));
}

$("#columns")?.addEventListener("submit", ({ target, submitter }) => {
  withSteps(target, () => analyse(target.dataset.file, submitter.value));
});
