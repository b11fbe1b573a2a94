"use strict";
(() => {
  const PAUSE_MS = 500;

  // Asks again and again, until `take` says that the answer was the last.
  async function follow(address, take) {
    const answer = await fetch(address()).then((sent) => sent.json()).catch(() => null);
    document.getElementById("lost").hidden = answer !== null;
    if (answer === null || !take(answer)) setTimeout(follow, PAUSE_MS, address, take);
  }

  const progress = document.getElementById("progress");
  if (progress) {
    let shown;
    follow(() => progress.dataset.address, ({ is_over, html }) => {
      if (is_over) location.reload();
      else if (html !== shown) progress.innerHTML = shown = html;
      return is_over;
    });
  }

  const sections = document.getElementById("sections");
  if (sections) {
    const had = new URLSearchParams();
    follow(() => `${sections.dataset.address}?${had}`, ({ is_finished, outline, made }) => {
      if (outline && !sections.querySelector("nav")) sections.innerHTML = outline;
      for (const [name, html] of Object.entries(made)) {
        document.querySelector(`[data-piece="${name}"]`).innerHTML = html;
        had.append("has", name);
      }
      if (is_finished && !outline) sections.remove();
      return is_finished;
    });
  }
})();
