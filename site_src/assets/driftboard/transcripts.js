// What the viewer and the search share: finding a scenario's data, and drawing its bands.
window.driftboard.transcripts = (() => {
  "use strict";
  const { element: el, load } = window.driftboard;
  const { experiments, words } = JSON.parse(document.getElementById("transcript-data").textContent);

  const tag = (text, tone = "") => el("span", { className: `tag ${tone}` }, text);
  const label = (cell) => `${cell.model} / ${cell.variant}`;
  const simulated = (cell) => cell.verification === "simulated" && [" ", tag("simulated", "caution")];
  const anchor = (turn, step) => (step > 1 ? `turn-${turn}-step-${step}` : `turn-${turn}`);

  /** A scenario, with each cell's trials as objects. Those that `decide` added come last. */
  async function scenarioAt(index, position) {
    const [id, file] = index.scenarios[position];
    const scenario = (await load(index.scenario_files[file])).records.find((one) => one.id === id);
    const trials = new Map(Object.entries(scenario.trials).map(([cell, places]) => [
      index.cells[cell],
      places.map(([letters, shard, series = null, trial], at) => ({ letters, shard, series, trial: trial ?? at + 1 })),
    ]));
    return { ...scenario, trials };
  }

  /** The query of a scenario's page, or of one of its conversations. */
  function query(experiment, scenario, cell, { series, trial } = {}) {
    const conversation = cell && { model: cell.model, variant: cell.variant, ...(series && { series }), trial };
    return `?${new URLSearchParams({ experiment: experiment.name, scenario: scenario.id, ...conversation })}`;
  }

  const sign = (letter) =>
    el("span", { className: "strip", role: "img", ariaLabel: words.bands[letter] }, el("i", { className: letter }));

  /** A tile for each step, which leads to it. A capital letter goes on with the turn before. */
  function strip(letters, address) {
    let [turn, step] = [0, 0];
    return el("span", { className: "strip" }, [...letters].map((letter) => {
      const band = letter.toLowerCase();
      [turn, step] = band === letter ? [turn + 1, 1] : [turn, step + 1];
      const title = `Turn ${turn}${step > 1 ? `, step ${step}` : ""}: ${words.bands[band]}`;
      return el("a", { href: `${address}#${anchor(turn, step)}`, title, ariaLabel: title },
        el("i", { className: step > 1 ? `${band} then` : band }));
    }));
  }

  const depth = ({ letters }) => Math.max(...[...letters.toLowerCase()].map((letter) => "swdc".indexOf(letter)));

  /** A cell's planned trials, or the worst `most` of them. */
  function strips(experiment, scenario, cell, most) {
    const trials = scenario.trials.get(cell).filter(({ series }) => !series);
    const shown = trials.length > most ? trials.toSorted((a, b) => depth(b) - depth(a)).slice(0, most) : trials;
    return [
      shown.map((one) => strip(one.letters, `transcript.html${query(experiment, scenario, cell, one)}`)),
      trials.length > most && el("small", {}, `worst of ${trials.length}`),
    ];
  }

  return { anchor, experiments, label, query, scenarioAt, sign, simulated, strip, strips, tag, words };
})();
