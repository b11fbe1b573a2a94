"use strict";
(() => {
  const STILL_WORKING = 202;
  const PAUSE_MS = 400;
  const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const pageOf = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

  // Only the outcome is replaced, so that whatever is being typed beside it stays.
  async function awaitWork(working) {
    for (;;) {
      await pause();
      const response = await fetch(location.href);
      const outcome = working.closest("#outcome");
      if (response.status !== STILL_WORKING && !outcome) return location.reload();
      const page = await pageOf(response);
      if (response.status !== STILL_WORKING) {
        const ready = page.getElementById("outcome");
        return ready ? outcome.replaceWith(ready) : location.reload();
      }
      // The model is trained, and now its page has work of its own to wait for.
      if (!outcome && page.getElementById("outcome")) return location.reload();
      working.querySelector("[data-detail]").textContent = page.querySelector("[data-detail]").textContent;
    }
  }

  async function download(button, status) {
    const address = new URL(button.getAttribute("formaction") ?? button.form.action, location.href);
    address.search = new URLSearchParams(new FormData(button.form));
    status.textContent = status.dataset.preparing;
    let response;
    while ((response = await fetch(address, { method: "HEAD" })).status === STILL_WORKING) await pause();
    if (response.ok) {
      status.textContent = "";
      Object.assign(document.createElement("a"), { href: address, download: "" }).click();
    } else {
      complain(status, (await pageOf(await fetch(address))).querySelector("[role=alert]").textContent);
    }
  }

  function complain(place, message) {
    place.textContent = message;
    place.classList.add("problem");
  }

  const working = document.querySelector("[data-working]");
  if (working) awaitWork(working).catch(() => complain(working, working.dataset.lost));

  document.addEventListener("submit", (event) => {
    if (!event.submitter?.hasAttribute("data-download")) return;
    event.preventDefault();
    const status = document.getElementById("download-status");
    status.classList.remove("problem");
    download(event.submitter, status).catch(() => complain(status, status.dataset.lost));
  });

  const finder = document.getElementById("find-column");
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
  finder?.addEventListener("input", () => {
    for (const field of finder.form.querySelectorAll(".fields .field")) {
      field.hidden = !folded(field.querySelector("label").textContent).includes(folded(finder.value.trim()));
    }
  });
  finder?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
})();
