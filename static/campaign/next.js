// Keeps the setup that is shown in step with the picks. A lone menu shows it at once; other picks take several taps.
const picks = document.getElementById("picks");
const look = picks.querySelector("button");
const inSight = picks.querySelectorAll(":is(select, input:not([type=hidden])):not(details *)");
const correction = document.querySelector("#carried a");

picks.addEventListener("change", ({ target }) => {
  document.getElementById("setup")?.setAttribute("hidden", "");
  // So that they are still there after "Change what is carried".
  if (correction) correction.search = new URLSearchParams([...new FormData(look.form)].filter(([name]) => /^(v\.|shown$)/.test(name)));
  if (inSight.length === 1 && inSight[0] === target) look.form.requestSubmit(look);
});
