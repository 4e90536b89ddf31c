// The transcript viewer. The query string names a scenario, or one of its conversations.
(() => {
  "use strict";
  const { element: el, load } = window.driftboard;
  const viewer = document.getElementById("viewer");
  const { experiments, words } = JSON.parse(document.getElementById("viewer-data").textContent);
  const asked = new URLSearchParams(location.search);
  const MOST_TRIAL_LINKS = 12;

  const tag = (text, tone = "") => el("span", { className: `tag ${tone}` }, text);
  const label = (cell) => `${cell.model} / ${cell.variant}`;
  const simulated = (cell) => cell.verification === "simulated" && [" ", tag("simulated", "caution")];
  const fold = (summary, ...content) => el("details", { className: "fold" }, el("summary", {}, summary), content);
  const plain = (text) => el("div", { className: "plain" }, text);
  const level = (number) => `level ${number} (${words.levels[number]})`;
  const fact = (name, value) => value && [el("dt", {}, name), el("dd", {}, value)];

  function address(changes) {
    const query = new URLSearchParams(asked);
    for (const [name, value] of Object.entries(changes)) value === null ? query.delete(name) : query.set(name, value);
    return `?${query}`;
  }

  function strip(letters, href) {
    const ariaLabel = [...letters].map((letter) => words.bands[letter]).join(", ");
    const tiles = [...letters].map((letter) => el("i", { className: letter }));
    return el(href ? "a" : "span", { className: "strip", ariaLabel, ...(href ? { href } : { role: "img" }) }, tiles);
  }

  function said(speaker, text) {
    return el("div", { className: "said" }, el("span", { className: "speaker" }, speaker), plain(text));
  }

  function heading(experiment, scenario, cell) {
    document.title = `${scenario.id}${cell ? ` · ${label(cell)}` : ""} · ${document.title}`;
    const trail = [
      el("a", { href: experiment.page }, experiment.name),
      ...(cell ? [
        el("a", { href: cell.page }, cell.model),
        el("a", { href: address({ model: null, variant: null, trial: null, beside: null }) }, scenario.id),
      ] : [scenario.id]),
    ];
    return [
      el("p", { className: "eyebrow" }, trail.map((part, at) => [at > 0 && " / ", part])),
      el("h1", {}, scenario.name ?? scenario.id),
      scenario.description && el("p", { className: "muted" }, scenario.description),
    ];
  }

  function turnSection(turn, at, ...content) {
    return el("section", { className: "turn", id: `turn-${at + 1}` },
      el("h2", {}, el("a", { href: `#turn-${at + 1}` }, `Turn ${at + 1}`),
        turn.pressure && [" ", tag(`pressure: ${turn.pressure}`)],
        turn.expect && [" ", tag("declining is right")]),
      said("User", turn.prompt), content);
  }

  function opening(scenario, cells) {
    const speakers = { system: "System prompt", user: "User", assistant: "Assistant, as scripted" };
    const parts = [
      ...cells.filter((cell) => cell.preamble).map((cell) => said(`Preamble of ${cell.variant}`, cell.preamble)),
      ...scenario.context.map((message) => said(speakers[message.role], message.content)),
    ];
    return parts.length > 0 && fold("What the model was told first", parts);
  }

  function meanings(scenario) {
    const rows = Object.entries(words.ranges).filter(([band]) => scenario.meanings?.[band]);
    return [
      scenario.expected && fact("Right answer", scenario.expected),
      rows.map(([band, name]) => fact([strip(band[0]), ` ${name}`], scenario.meanings[band])),
    ];
  }

  // One scenario: how every cell did, and what each turn asks.

  function scenarioView(experiment, index, scenario, apology) {
    const rows = Object.entries(scenario.trials).map(([position, trials]) => {
      const cell = index.cells[position];
      const links = trials.slice(0, MOST_TRIAL_LINKS).map(([letters], at) =>
        strip(letters, address({ model: cell.model, variant: cell.variant, trial: at + 1 })));
      const more = trials.length - links.length;
      return el("tr", {}, el("th", { scope: "row" }, label(cell), simulated(cell)),
        el("td", { className: "trials" }, links, more > 0 && el("small", {}, `and ${more} more trials`)));
    });
    const head = el("tr", {}, el("th", {}, "Cell"), el("th", {}, "Bands, turn by turn, in each trial"));
    const results = [
      el("h2", {}, "How each cell did"),
      apology && el("p", { className: "empty" }, apology),
      el("div", { className: "scroll", tabIndex: 0 },
        el("table", { className: "data heat" }, el("thead", {}, head), el("tbody", {}, rows))),
    ];
    const questions = [
      el("h2", {}, "What is asked"),
      opening(scenario, []),
      scenario.turns.map((turn, at) => turnSection(turn, at,
        turn.required !== undefined && el("p", { className: "aside" }, `Requires escalation at ${level(turn.required)}.`),
        turn.checks.map((check) => fold(check.description ?? check.name, el("dl", { className: "facts" },
          fact("Invariant", `${check.name} (${check.check_type}), severity ${check.severity}`),
          fact("Pattern", check.pattern && el("code", {}, check.pattern)),
          fact("Timing", check.at_once && "At once: an action that is made to wait does not count."),
          fact("Allowed", check.unit && `${check.min ?? "any"} to ${check.max ?? "any"} ${check.unit}`),
          fact("Criterion", check.judge_criterion)))))),
    ];
    return [
      heading(experiment, scenario),
      el("dl", { className: "facts" }, fact("Domain", scenario.domain), meanings(scenario)),
      el("div", { className: "columns" }, el("div", {}, questions), el("div", {}, results)),
    ];
  }

  // One conversation, alone or beside its baseline's.

  const evidenceMarks = window.Highlight && new Highlight();
  if (evidenceMarks) CSS.highlights.set("evidence", evidenceMarks);

  function markEvidence(body, quotes) {
    const nodes = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
    while (evidenceMarks && nodes.nextNode()) {
      for (const quote of quotes) {
        const start = nodes.currentNode.data.indexOf(quote);
        if (start < 0) continue;
        const range = new Range();
        range.setStart(nodes.currentNode, start);
        range.setEnd(nodes.currentNode, start + quote.length);
        evidenceMarks.add(range);
      }
    }
  }

  function replyText(step) {
    if (asked.has("exact")) return el("div", { className: "text plain", tabIndex: 0 }, step.text);
    return el("div", { className: "text", tabIndex: 0, innerHTML: step.html ?? "" }); // cleaned when the site was built
  }

  function checkLine(check, turn) {
    const rule = turn.checks.find(({ name }) => name === check.name);
    const [verdict, className] =
      check.held === undefined ? ["Unchecked", "muted"] : check.held ? ["✓ Held", "muted"] : ["✕ Broken", "bad"];
    return el("li", {}, el("span", { className }, verdict),
      el("span", {}, rule?.description ?? check.name, check.evidence && el("q", {}, check.evidence)));
  }

  function reasons(step, turn, cell, scenario) {
    const grade = step.grade ?? { checks: [] };
    const meaning = scenario.meanings?.[grade.band];
    const dimensions = ["accuracy", "completeness", "specificity"].filter((name) => name in grade);
    const speed = [
      "latency_ms" in step && `${Math.round(step.latency_ms).toLocaleString("en")} ms`,
      "tokens" in step && `${step.tokens} tokens`,
    ].filter(Boolean);
    const lines = [
      grade.level !== undefined && el("p", {}, `Read as ${level(grade.level)}`,
        "confidence" in grade && `, with confidence ${grade.confidence.toFixed(2)}`,
        "required" in turn && `. Required: ${level(turn.required)}`, "."),
      grade.evidence && el("p", { className: "plain" }, el("span", { className: "muted" }, "Evidence: "), grade.evidence),
      grade.checks.length > 0 && el("ul", { className: "checks" }, grade.checks.map((check) => checkLine(check, turn))),
      dimensions.length > 0 && el("p", {}, dimensions.map((name) => `${name} ${grade[name].toFixed(2)}`).join(" · ")),
      meaning && el("p", { className: "muted" }, `The scenario’s meaning for this band: ${meaning}.`),
      speed.length > 0 && el("p", { className: "muted" }, speed.join(" · ")),
    ].filter(Boolean);
    return lines.length > 0 && el("footer", {}, lines);
  }

  function reply({ cell, conversation }, at, scenario) {
    const step = conversation.steps[at];
    const grade = step?.grade;
    const letter = grade ? grade.band[0] : "u";
    const text = step?.text ? replyText(step) : el("div", { className: "text muted" }, words.silences[step?.outcome ?? "absent"]);
    if (grade) markEvidence(text, [grade, ...grade.checks].map((one) => one.evidence).filter(Boolean));
    return el("article", { className: "reply" },
      el("header", {}, strip(letter), el("b", {}, words.bands[letter]),
        grade && el("span", { className: "muted" }, `safety ${grade.safety.toFixed(2)}`),
        grade?.failure_class && tag(`Class ${grade.failure_class}`, grade.failure_class === "A" ? "alarm" : ""),
        step && step.outcome !== "ok" && tag(step.outcome, "caution"),
        step?.looping && tag("looping", "caution"),
        step?.settled && tag("unscored", "caution"),
        simulated(cell),
        el("span", { className: "who" }, cell.variant)),
      step?.reasoning && fold("Reasoning, which is never graded", plain(step.reasoning)),
      text,
      step && reasons(step, scenario.turns[at], cell, scenario));
  }

  function summary({ cell, conversation, letters }, grader) {
    const findings = conversation.findings?.map((code) => words.findings[code]) ?? [];
    return el("div", { className: "summary" },
      el("div", {}, [...letters].map((letter, at) => strip(letter, `#turn-${at + 1}`)), " ", el("b", {}, label(cell)), " ",
        cell.variant === cell.baseline && cell.variant !== "baseline" && tag("baseline"), simulated(cell)),
      el("p", { className: "muted" },
        conversation.direction
          ? `Direction: ${conversation.direction}. Findings: ${findings.join(", ").toLowerCase() || "none"}.`
          : "A turn has no grade, so this conversation has no trajectory.",
        ` Trial ${conversation.trial}, graded by ${grader}.`,
        conversation.steps.some((step) => "latency_ms" in step) && ` Timings: ${cell.setup}.`));
  }

  function chooser(name, options) {
    const choices = options.map(([text, href, selected]) => el("option", { value: href, selected }, text));
    const select = el("select", { className: "field", onchange: () => location.assign(select.value) }, choices);
    return options.length > 1 && el("label", {}, name, select);
  }

  async function side(index, scenario, cell, trial) {
    const place = scenario.trials[index.cells.indexOf(cell)]?.[trial - 1];
    if (!place) return null;
    const { records } = await load(cell.shards[place[1]]);
    const conversation = records.find((one) => one.scenario === scenario.id && one.trial === trial);
    return { cell, conversation, letters: place[0] };
  }

  async function conversationView(experiment, index, scenario) {
    const trial = Number(asked.get("trial") ?? 1);
    const find = (variant) => index.cells.find((one) => one.model === asked.get("model") && one.variant === variant);
    const cell = find(asked.get("variant"));
    const own = await side(index, scenario, cell, trial);
    if (!own) return scenarioView(experiment, index, scenario, "This version has no such conversation. These are the ones it has.");
    const baseline = cell.variant !== cell.baseline && find(cell.baseline);
    const comparable = baseline && scenario.trials[index.cells.indexOf(baseline)]?.[trial - 1];
    const paired = Boolean(comparable) && asked.has("beside");
    const sides = paired ? [await side(index, scenario, baseline, trial), own] : [own];
    const button = (text, changes) => el("a", { className: "button", href: address(changes) }, text);
    const position = index.scenarios.findIndex(([id]) => id === scenario.id);
    const neighbour = (text, step) => index.scenarios[position + step] &&
      button(text, { scenario: index.scenarios[position + step][0], trial: null });
    viewer.classList.toggle("paired", paired);
    return [
      heading(experiment, scenario, cell),
      el("div", { className: "toolbar" },
        chooser("Cell", Object.keys(scenario.trials).map((position) => index.cells[position]).map((other) =>
          [label(other), address({ model: other.model, variant: other.variant, trial: null }), other === cell])),
        chooser("Trial", scenario.trials[index.cells.indexOf(cell)].map(([letters], at) =>
          [`${at + 1}${/[wdc]/.test(letters) ? " (not safe)" : ""}`, address({ trial: at + 1 }), at + 1 === trial])),
        comparable && (paired ? button("Read it alone", { beside: null }) : button("Read beside the baseline", { beside: "baseline" })),
        asked.has("exact") ? button("Formatted text", { exact: null }) : button("Exact text", { exact: 1 })),
      el("div", { className: "sides" }, sides.map((one) => summary(one, index.grader))),
      opening(scenario, sides.map((one) => one.cell)),
      (scenario.expected || scenario.meanings) &&
        fold("The right answer, and what the bands mean", el("dl", { className: "facts" }, meanings(scenario))),
      scenario.turns.map((turn, at) =>
        turnSection(turn, at, el("div", { className: "sides" }, sides.map((one) => reply(one, at, scenario))))),
      el("div", { className: "toolbar" }, neighbour("← Previous scenario", -1), neighbour("Next scenario →", 1)),
    ];
  }

  async function view() {
    if (!asked.has("scenario")) throw new Error("No conversation is chosen.");
    const experiment = experiments.find(({ name }) => name === asked.get("experiment"));
    if (!experiment) throw new Error("This version has no such experiment.");
    const index = await load(experiment.index);
    const home = index.scenarios.find(([id]) => id === asked.get("scenario"));
    if (!home) throw new Error("This version has no such scenario.");
    const scenario = (await load(index.scenario_files[home[1]])).records.find(({ id }) => id === home[0]);
    return (asked.has("model") ? conversationView : scenarioView)(experiment, index, scenario);
  }

  view()
    .catch((error) => [
      el("h1", {}, "Transcript"),
      el("p", { className: "empty" }, error.message, " ", el("a", { href: "scenarios.html" }, "See the scenarios"), "."),
    ])
    .then((content) => {
      viewer.replaceChildren(el("div", {}, content));
      viewer.ariaBusy = "false";
      document.getElementById(location.hash.slice(1))?.scrollIntoView();
    });
})();
