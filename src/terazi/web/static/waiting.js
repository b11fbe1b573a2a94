"use strict";
// Waits for slow work: for the parts of a page that are not ready, and for files to download.
(() => {
  const STILL_WORKING = 202;
  const PAUSE_MS = 400;
  const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const pageOf = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
  const lost = document.getElementById("lost");

  async function answerTo(address, options) {
    const response = await fetch(address, options).catch(() => null);
    lost.hidden = response !== null;
    return response;
  }

  // A part that is data-pending gives way to its namesake at that address, or else at the page's
  // own. Until then only its data-detail changes, so that focus and typing stay where they are.
  async function fillPendingParts() {
    let first;
    while ((first = document.querySelector("[data-pending]"))) {
      const response = await answerTo(first.dataset.pending || location.href);
      const page = response && (await pageOf(response));
      for (const part of page ? document.querySelectorAll("[data-pending]") : []) {
        const successor = page.getElementById(part.id);
        if (!successor) return location.reload();
        if (successor.hasAttribute("data-pending")) updateDetail(part, successor);
        else part.replaceWith(successor);
      }
      await pause();
    }
  }

  function updateDetail(...parts) {
    const [shown, latest] = parts.map((part) => part.querySelector("[data-detail]"));
    if (shown && !shown.isEqualNode(latest)) shown.replaceWith(latest);
  }

  async function download(button) {
    const status = document.getElementById("download-status");
    const address = new URL(button.getAttribute("formaction") ?? button.form.action, location.href);
    address.search = new URLSearchParams(new FormData(button.form));
    status.classList.remove("problem");
    status.textContent = status.dataset.preparing;
    let response;
    while ((response = await answerTo(address, { method: "HEAD" }))?.status === STILL_WORKING) await pause();
    status.textContent = "";
    if (response?.ok) {
      Object.assign(document.createElement("a"), { href: address, download: "" }).click();
    } else if (response) {
      status.textContent = (await pageOf(await fetch(address))).querySelector("main [role=alert]").textContent;
      status.classList.add("problem");
    }
  }

  document.addEventListener("submit", (event) => {
    if (!event.submitter?.hasAttribute("data-download")) return;
    event.preventDefault();
    download(event.submitter);
  });
  fillPendingParts();
})();
