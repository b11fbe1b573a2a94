"use strict";
// Sends each change at once, and shows the page that comes back without losing the user's place.
(() => {
  const PAUSE_FOR_ARROW_KEYS = 250;
  const main = document.querySelector("main");
  const waiting = new Map(); // by control, so that only its latest value is sent
  let sending = null;
  let timer;

  function queue(control, fields, pause) {
    waiting.set(control, new URLSearchParams(fields));
    const progress = document.getElementById("progress");
    progress.textContent = progress.dataset.working;
    main.setAttribute("aria-busy", "true");
    clearTimeout(timer);
    timer = setTimeout(sendAll, pause);
  }

  function sendAll() {
    sending ??= sendInTurn().finally(() => {
      sending = null;
      main.removeAttribute("aria-busy");
    });
    return sending;
  }

  // Each change builds on the address that the one before it led to.
  async function sendInTurn() {
    try {
      for (const [control, body] of waiting) {
        waiting.delete(control);
        const response = await fetch(location.href, { method: "POST", body });
        if (!response.ok) throw new Error(response.statusText);
        const page = new DOMParser().parseFromString(await response.text(), "text/html");
        history.replaceState(null, "", response.url);
        if (!waiting.size) show(page.querySelector("main"));
      }
    } catch {
      waiting.clear();
      const progress = document.getElementById("progress");
      progress.textContent = progress.dataset.failed;
      progress.classList.add("problem");
    }
  }

  function show(content) {
    const focused = document.activeElement;
    const top = focused.getBoundingClientRect().top;
    content.querySelector("#reading").open = main.querySelector("#reading").open;
    main.replaceChildren(...content.childNodes);
    const successor = focused.id && document.getElementById(focused.id);
    const question = document.getElementById("question");
    if (successor) {
      successor.focus({ preventScroll: true });
      scrollBy(0, successor.getBoundingClientRect().top - top);
    } else {
      // The answer's button is gone: go on from the next question, or from what it was about.
      const list = focused.closest(".column, .field")?.querySelector("select, input[id]");
      (question ?? document.getElementById(list?.id ?? "target"))?.focus({ preventScroll: true });
    }
    question?.scrollIntoView({ block: "nearest" });
  }

  main.addEventListener("change", ({ target }) => {
    if (target.matches(".change select")) queue(target, new FormData(target.form), PAUSE_FOR_ARROW_KEYS);
  });
  main.addEventListener("submit", (event) => {
    if (!event.target.matches(".change")) return;
    event.preventDefault();
    queue(event, new FormData(event.target, event.submitter), 0);
  });
  // The next page must get the changes that are still on their way.
  main.addEventListener("click", async (event) => {
    if (event.target.id !== "next" || !main.hasAttribute("aria-busy")) return;
    event.preventDefault();
    await sendAll();
    document.getElementById("next")?.click();
  });
})();
