"use strict";
(() => {
  const form = document.getElementById("question");
  const status = form.querySelector("[data-starting]");
  const restingStatus = status.textContent;

  document.getElementById("add-cost")?.addEventListener("click", ({ target }) => {
    const row = target.previousElementSibling.cloneNode(true);
    for (const control of row.querySelectorAll("input, select")) control.value = "";
    target.before(row);
    row.querySelector("select").focus();
  });
  document.getElementById("untick").addEventListener("click", () => {
    for (const box of form.elements.model) box.checked = false;
    keepInAddress();
  });

  // So that a reload, Back or a change of language finds the answers as they were left.
  function keepInAddress() {
    const isCost = (name) => ["actual", "predicted", "cost", "per"].includes(name);
    const typed = [...new FormData(form)].filter(([, value]) => typeof value === "string");
    const answers = typed.filter(([name, value]) => value || isCost(name));
    history.replaceState(null, "", `?${new URLSearchParams(answers)}`);
    updateCommand();
  }

  // It keeps its height, or the page would move under the click that ended the typing.
  async function updateCommand() {
    const shown = document.querySelector(".commands pre");
    if (!shown) return;
    const address = location.href;
    const html = await fetch(address).then((sent) => sent.text()).catch(() => "");
    if (address !== location.href) return;
    const page = new DOMParser().parseFromString(html, "text/html");
    shown.style.minHeight = `${shown.offsetHeight}px`;
    shown.textContent = page.querySelector(".commands pre")?.textContent ?? "…";
  }

  form.addEventListener("change", keepInAddress);
  form.addEventListener("submit", () => (status.textContent = status.dataset.starting));
  window.addEventListener("pageshow", () => (status.textContent = restingStatus));
})();
