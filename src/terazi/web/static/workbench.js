"use strict";
// Not deferred, so that a file which is chosen while the page still loads is sent too.
(() => {
  function send(form) {
    const [file] = form.elements.file.files;
    if (!file) return;
    const isTooLarge = file.size > form.dataset.mostMegabytes * 2 ** 20;
    const status = form.querySelector(".status");
    status.textContent = isTooLarge ? form.dataset.tooLarge : form.dataset.sending;
    status.classList.toggle("problem", isTooLarge);
    if (!isTooLarge) form.requestSubmit();
  }

  const dropForms = () => [...document.querySelectorAll("form.drop")];
  // A file that misses its mark goes to the page's first form, or the browser would leave for it.
  const formUnder = (event) => event.target.closest?.("form.drop") ?? dropForms()[0];
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const highlight = (chosen) => dropForms().forEach((form) => form.classList.toggle("over", form === chosen));

  document.addEventListener("change", ({ target }) => target.matches("form.drop [type=file]") && send(target.form));
  document.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(formUnder(event));
  });
  document.addEventListener("dragleave", () => highlight(null));
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(null);
    const form = formUnder(event);
    if (!form) return;
    form.elements.file.files = event.dataTransfer.files;
    send(form);
  });
  // After Back, choosing the same file again should send it again.
  window.addEventListener("pageshow", () => {
    for (const form of dropForms()) {
      form.elements.file.value = "";
      form.querySelector(".status").textContent = "";
    }
  });
})();
