// Keeps the setup that is shown in step with the picks. A lone menu shows it at once; other picks take several taps.
const picks = document.getElementById("picks");
const look = picks.querySelector("button");
const isLone = picks.querySelectorAll("select, input:not([type=hidden])").length === 1;

picks.addEventListener("change", () => {
  document.getElementById("setup")?.setAttribute("hidden", "");
  if (isLone) look.form.requestSubmit(look);
});
