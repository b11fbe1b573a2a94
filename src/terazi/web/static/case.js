"use strict";
(() => {
  const finder = document.getElementById("find-column");
  const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
  finder?.addEventListener("input", () => {
    for (const field of finder.form.querySelectorAll(".fields .field")) {
      field.hidden = !folded(field.querySelector("label").textContent).includes(folded(finder.value.trim()));
    }
  });
  finder?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
})();
