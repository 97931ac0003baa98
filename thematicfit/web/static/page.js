// Late panels, signs of waiting, and small comforts. Every page also works without this.

const status = document.getElementById("status");

async function load(panel) {
  let problem = "The explorer is not answering.";
  try {
    const response = await fetch(panel.dataset.late, { headers: { "X-Explorer": "1" } });
    if (response.ok) {
      panel.innerHTML = await response.text();
      return;
    }
    problem = (await response.json()).error;
  } catch {
    // No answer, or none in JSON: the first message holds.
  } finally {
    panel.removeAttribute("aria-busy");
  }
  const notice = Object.assign(document.createElement("p"), { className: "notice problem", textContent: problem });
  const retry = Object.assign(document.createElement("button"), { className: "quiet", textContent: "Try again" });
  retry.addEventListener("click", () => load(panel));
  panel.replaceChildren(notice, retry);
}
document.querySelectorAll("[data-late]").forEach(load);

function wait(control) {
  document.body.classList.add("leaving");
  if (!control?.dataset.busy) return;
  control.dataset.idle ??= control.textContent;
  status.textContent = control.textContent = control.dataset.busy;
  control.classList.add("busy");
}
document.addEventListener("submit", (event) => wait(event.submitter));

// The Back button may show the page as it was left.
window.addEventListener("pageshow", () => {
  document.body.classList.remove("leaving");
  for (const control of document.querySelectorAll(".busy")) {
    control.textContent = control.dataset.idle;
    control.classList.remove("busy");
  }
});

document.addEventListener("click", async (event) => {
  const slow = event.target.closest("a[data-busy]");
  if (slow && !event.ctrlKey && !event.metaKey && !event.shiftKey) wait(slow);
  if (!event.target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");

  const copy = event.target.closest("[data-copy]");
  if (!copy) return;
  const code = copy.previousElementSibling;
  try {
    await navigator.clipboard.writeText(code.textContent);
    status.textContent = copy.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(code); // there is no clipboard over plain HTTP
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") document.querySelector(".menu")?.removeAttribute("open");
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.matches("textarea")) {
    event.target.form.querySelector("button").click();
  }
});

document.querySelector(".rankings")?.addEventListener("pointerover", (event) => {
  const feature = event.target.closest("[data-feature]")?.dataset.feature;
  for (const part of document.querySelectorAll("[data-feature]")) {
    part.classList.toggle("lit", part.dataset.feature === feature);
  }
});

const zone = document.querySelector(".drop");
if (zone) {
  const input = zone.querySelector("input[type=file]");
  const send = () => {
    const isTooLarge = input.files[0]?.size > input.dataset.mostBytes;
    input.setCustomValidity(isTooLarge ? input.dataset.tooLarge : "");
    zone.querySelector("button").click();
  };
  input.addEventListener("change", send);
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    send();
  });
}
