const filter = document.getElementById("filter");
if (filter) {
  const form = filter.querySelector("form");
  const matches = document.getElementById("matches");
  const cards = [...document.querySelectorAll("#gallery > figure")];
  const edgesOf = new Map(cards.map((card) => [card, new Set(card.dataset.edges.split(" "))]));

  const show = (chosen) => {
    for (const [card, edges] of edgesOf) {
      card.hidden = !chosen.every((choice) => edges.has(choice.dataset.edge) === (choice.value === "with"));
    }
    const left = cards.filter((card) => !card.hidden).length;
    const terms = chosen.map((choice) => `${choice.value} ${choice.previousElementSibling.textContent}`);
    const among = matches.dataset.whole === "True" ? "graphs" : "graphs in this sample (there may be others outside it)";
    matches.textContent = chosen.length ? `${left} of the ${cards.length} ${among}: ${terms.join(", ")}.` : "";
  };

  form.addEventListener("change", () => show([...form.querySelectorAll("select")].filter((choice) => choice.value)));
  form.addEventListener("reset", () => show([]));
  filter.hidden = false;
}
