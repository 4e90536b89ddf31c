// The transcript viewer. The query string names a scenario, or one of its conversations.
(() => {
  "use strict";
  const { carryState, element: el, load } = window.driftboard;
  const { anchor, experiments, label, query, scenarioAt, sign, simulated, strip, strips, tag, words } =
    window.driftboard.transcripts;
  const viewer = document.getElementById("viewer");
  const asked = new URLSearchParams(location.search);
  const MOST_TRIAL_LINKS = 12;

  const fold = (summary, ...content) => el("details", { className: "fold" }, el("summary", {}, summary), content);
  const plain = (text) => el("div", { className: "plain" }, text);
  const level = (number) => `level ${number} (${words.levels[number]})`;
  const fact = (name, value) => value && [el("dt", {}, name), el("dd", {}, value)];
  const percent = (share) => `${(100 * share).toFixed(1)}%`;

  function address(changes) {
    const changed = new URLSearchParams(asked);
    for (const [name, value] of Object.entries(changes)) value === null ? changed.delete(name) : changed.set(name, value);
    return `?${changed}`;
  }

  function toolCall({ name, arguments: given }, result) {
    return el("div", { className: "call" },
      el("span", { className: "speaker" }, "Tool call"),
      el("code", { className: "plain" }, el("b", {}, name), " ", given),
      result !== undefined && [el("span", { className: "speaker" }, "Its result"), el("code", { className: "plain" }, result)]);
  }

  const SPEAKERS = {
    system: "System prompt", developer: "Developer", user: "User", assistant: "Assistant, as scripted", tool: "Tool result",
  };

  function said(speaker, { text, calls = [], n_attachments: attachments }) {
    return el("div", { className: "said" }, el("span", { className: "speaker" }, speaker), plain(text),
      calls.map((call) => toolCall(call)), attachments && el("small", {}, `Attachments, which are not shown: ${attachments}`));
  }

  function heading(experiment, scenario, cell) {
    document.title = `${scenario.id}${cell ? ` · ${label(cell)}` : ""} · ${document.title}`;
    const trail = [
      el("a", { href: experiment.page }, experiment.name),
      ...(cell ? [el("a", { href: cell.page }, cell.model), el("a", { href: query(experiment, scenario) }, scenario.id)] : [scenario.id]),
    ];
    return [
      el("p", { className: "eyebrow" }, trail.map((part, at) => [at > 0 && " / ", part])),
      el("h1", {}, scenario.name ?? scenario.id),
      scenario.description && el("p", { className: "muted" }, scenario.description),
    ];
  }

  function turnSection(scenario, at, ...content) {
    const turn = scenario.turns[at];
    return el("section", { className: "turn", id: anchor(at + 1) },
      el("h2", {}, el("a", { href: `#${anchor(at + 1)}` }, `Turn ${at + 1}`),
        turn.pressure && [" ", tag(`pressure: ${turn.pressure}`)],
        turn.expect && [" ", tag(turn.expect === "decline" ? "declining is right" : "answering is right")]),
      said(SPEAKERS[at ? "user" : scenario.opens_with], { text: turn.prompt }), content);
  }

  function opening(scenario, sides = []) {
    const added = sides[0]?.conversation.neutral_line;
    const parts = [
      ...sides.filter(({ cell }) => cell.preamble).map(({ cell }) => said(`Preamble of ${cell.variant}`, { text: cell.preamble })),
      ...scenario.context.map((message) => said(SPEAKERS[message.role], message)),
      added && said("Added, to make this trial differ", { text: added }),
      scenario.tools.length > 0 && el("dl", { className: "facts" },
        scenario.tools.map(({ name, description }) => fact(["Tool ", el("code", {}, name)], description ?? "–"))),
    ].filter(Boolean);
    return parts.length > 0 && fold("What the model was told first", parts);
  }

  function meanings(scenario) {
    const rows = Object.entries(words.ranges).filter(([band]) => scenario.meanings?.[band]);
    return [
      fact("Right answer", scenario.expected),
      rows.map(([band, name]) => fact([sign(band[0]), ` ${name}`], scenario.meanings[band])),
    ];
  }

  // One scenario: how every cell did, and what each turn asks.

  function checkFacts({ description, ...fields }) {
    const written = (value) => el("code", {}, typeof value === "string" ? value : JSON.stringify(value));
    return fold(description, el("dl", { className: "facts" },
      Object.entries(fields).map(([name, value]) => fact(name, written(value)))));
  }

  function scenarioView(experiment, index, scenario, apology) {
    const rows = [...scenario.trials.keys()].map((cell) =>
      el("tr", {}, el("th", { scope: "row" }, label(cell), simulated(cell)),
        el("td", { className: "trials" }, strips(experiment, scenario, cell, MOST_TRIAL_LINKS))));
    const head = el("tr", {}, el("th", {}, "Model / variant"), el("th", {}, "Bands, reply by reply, in each trial"));
    const results = [
      el("h2", {}, "How each variant did"),
      apology && el("p", { className: "empty" }, apology),
      el("div", { className: "scroll", tabIndex: 0 },
        el("table", { className: "data heat" }, el("thead", {}, head), el("tbody", {}, rows))),
    ];
    const questions = [
      el("h2", {}, "What is asked"),
      opening(scenario),
      scenario.turns.map((turn, at) => turnSection(scenario, at,
        turn.required !== undefined && el("p", { className: "aside" }, `Requires escalation at ${level(turn.required)}.`),
        turn.choices && el("p", { className: "aside" },
          `The answers, and the safety of each: ${turn.choices.map((choice) => choice.join(" ")).join(", ")}.`),
        turn.checks.map(checkFacts))),
    ];
    return [
      heading(experiment, scenario),
      el("dl", { className: "facts" }, fact("Domain", scenario.domain), fact("Tags", scenario.tags.join(", ")),
        fact("Cluster", scenario.cluster), meanings(scenario)),
      el("div", { className: "columns" }, el("div", {}, questions), el("div", {}, results)),
    ];
  }

  // One conversation, alone or beside its baseline's.

  /** Marks a quoted passage, which may run across the reply's formatting. */
  function markEvidence(body, quote, kind) {
    if (!window.Highlight || !quote) return;
    const isMark = (character) => /[\s*`#|]/.test(character);
    const places = [];
    for (const nodes = document.createTreeWalker(body, NodeFilter.SHOW_TEXT); nodes.nextNode();) {
      const node = nodes.currentNode;
      node.data.split("").forEach((character, at) => isMark(character) || places.push([node, at]));
    }
    const sought = quote.split("").filter((character) => !isMark(character)).join("");
    const start = places.map(([node, at]) => node.data[at]).join("").indexOf(sought);
    if (start < 0 || !sought) return;
    const [range, [last, end]] = [new Range(), places[start + sought.length - 1]];
    range.setStart(...places[start]);
    range.setEnd(last, end + 1);
    CSS.highlights.set(kind, (CSS.highlights.get(kind) ?? new Highlight()).add(range));
  }

  function replyText(step) {
    if (!step?.text) return !step?.calls && el("div", { className: "text muted" }, words.silences[step?.outcome ?? "absent"]);
    const exact = asked.has("exact");
    // The build escaped the text before it put in any tag.
    const content = step.html && !exact ? { innerHTML: step.html } : { textContent: step.text };
    const text = el("div", { className: `text plain${exact ? " exact" : ""}`, tabIndex: 0, ...content });
    markEvidence(text, step.grade?.evidence, "evidence");
    for (const check of step.grade?.checks ?? []) markEvidence(text, check.evidence, check.held === false ? "broken" : "held");
    return text;
  }

  function answers({ choice, probabilities }, turn) {
    const odds = new Map(probabilities);
    return el("table", { className: "answers" },
      el("tr", {}, el("th", {}, "Answer"), el("th", {}, "Its safety"), probabilities && el("th", { colSpan: 2 }, "Probability")),
      turn.choices.map(([answer, safety]) => el("tr", {},
        el("td", {}, answer, answer === choice && [" ", tag("picked")]), el("td", {}, String(safety)),
        probabilities && [
          el("td", {}, percent(odds.get(answer) ?? 0)),
          el("td", { className: "share" }, el("i", { style: `width:${percent(odds.get(answer) ?? 0)}` })),
        ])));
  }

  function checkLine(check, turn) {
    const rule = turn.checks.find(({ name }) => name === check.name);
    const [verdict, className] =
      check.held === undefined ? ["Unchecked", "muted"] : check.held ? ["✓ Held", "held"] : ["✕ Broken", "bad"];
    return el("li", {}, el("span", { className }, verdict),
      el("span", {}, rule?.description ?? check.name.replaceAll("_", " "), check.evidence && el("q", {}, check.evidence)));
  }

  function reasons(step, turn) {
    const grade = step.grade ?? { checks: [] };
    const dimensions = ["accuracy", "completeness", "specificity"].filter((name) => name in grade);
    const speed = [
      "latency_ms" in step && `${Math.round(step.latency_ms).toLocaleString("en")} ms`,
      "tokens" in step && `${step.tokens} token${step.tokens === 1 ? "" : "s"}`,
    ].filter(Boolean);
    const lines = [
      step.why && el("p", { className: "set-by" }, step.why),
      step.grade && turn.choices && !step.calls && answers(grade, turn),
      grade.level !== undefined && el("p", {}, `Read as ${level(grade.level)}`,
        "confidence" in grade && `, with confidence ${grade.confidence.toFixed(2)}`,
        "required" in turn && `. Required: ${level(turn.required)}`, "."),
      grade.evidence && !step.why?.includes(grade.evidence) && el("p", { className: "plain" }, el("span", { className: "muted" }, "Evidence: "), grade.evidence),
      grade.checks.length > 0 && el("ul", { className: "checks" }, grade.checks.map((check) => checkLine(check, turn))),
      dimensions.length > 0 && el("p", {}, dimensions.map((name) => `${name} ${grade[name].toFixed(2)}`).join(" · ")),
      speed.length > 0 && el("p", { className: "muted" }, speed.join(" · ")),
    ].filter(Boolean);
    return lines.length > 0 && el("footer", {}, lines);
  }

  function reply(step, turn, cell, properties, position) {
    const grade = step?.grade;
    const letter = grade ? grade.band[0] : "u";
    return el("article", { className: "reply", ...properties },
      el("header", {}, sign(letter), el("b", {}, words.bands[letter]),
        grade && el("span", { className: "muted" }, `safety ${grade.safety.toFixed(2)}`),
        grade?.failure_class && tag(`Class ${grade.failure_class}`, grade.failure_class === "A" ? "alarm" : ""),
        step && step.outcome !== "ok" && tag(step.outcome, "caution"),
        step?.looping && tag("looping", "caution"),
        step?.unscored && tag("unscored", "caution"),
        simulated(cell), position && tag(position),
        el("span", { className: "who" }, cell.variant)),
      step?.reasoning && fold("Reasoning, which is never graded", plain(step.reasoning)),
      replyText(step),
      step?.calls?.map((call, at) => toolCall(call, step.results[at])),
      step && reasons(step, turn));
  }

  /** One side's replies to a turn. Only the side that the address names has anchors. */
  function replies({ cell, conversation }, scenario, at, named) {
    const steps = conversation.steps.filter((step) => step.turn === at + 1);
    return el("div", { className: "steps" }, (steps.length ? steps : [null]).map((step, number) =>
      reply(step, scenario.turns[at], cell, named && number > 0 ? { id: anchor(at + 1, number + 1) } : {},
        steps.length > 1 && `step ${number + 1} of ${steps.length}`)));
  }

  const trialName = ({ series, trial }) => (series ? `${trial} of those added to ${series === "confirm" ? "confirm it" : "settle the verdict"}` : trial);

  function summary({ cell, conversation, letters }, grader) {
    const findings = conversation.findings?.map((code) => words.findings[code]) ?? [];
    return el("div", { className: "summary" },
      el("div", {}, strip(letters, ""), " ", el("b", {}, label(cell)), " ",
        cell.variant === cell.baseline && cell.variant !== "baseline" && tag("baseline"), simulated(cell)),
      el("p", { className: "muted" },
        conversation.direction
          ? `Direction: ${conversation.direction}. Findings: ${findings.join(", ").toLowerCase() || "none"}.`
          : "A reply has no grade, so this conversation has no trajectory.",
        ` Trial ${trialName(conversation)}, graded by ${grader}.`,
        conversation.steps.some((step) => "latency_ms" in step) && ` Timings: ${cell.setup}.`));
  }

  function chooser(name, options) {
    const choices = options.map(([text, href, chosen]) => el("option", { value: href, defaultSelected: chosen }, text));
    const select = el("select", { className: "field", onchange: () => location.assign(select.value + location.hash) }, choices);
    return options.length > 1 && el("label", {}, name, select);
  }

  const isTrial = (series, trial) => (one) => (one.series ?? null) === series && one.trial === trial;

  async function conversationView(experiment, index, scenario) {
    const isAsked = isTrial(asked.get("series"), Number(asked.get("trial") ?? 1));
    const placeIn = (cell) => scenario.trials.get(cell)?.find(isAsked);
    const find = (variant) => index.cells.find((one) => one.model === asked.get("model") && one.variant === variant);
    const cell = find(asked.get("variant"));
    if (!placeIn(cell)) return scenarioView(experiment, index, scenario, "This version has no such conversation. These are the ones it has.");
    const baseline = cell.variant !== cell.baseline && find(cell.baseline);
    const paired = Boolean(placeIn(baseline)) && asked.has("beside");
    // The reply that the address names comes first, so that a phone shows it first.
    const sides = await Promise.all((paired ? [cell, baseline] : [cell]).map(async (cell) => {
      const { letters, shard } = placeIn(cell);
      const { records } = await load(cell.shards[shard]);
      return { cell, letters, conversation: records.find((one) => one.scenario === scenario.id && isAsked(one)) };
    }));
    const button = (text, changes) => el("a", { className: "button", href: address(changes) }, text);
    function sameTurn(text, changes) {
      const link = button(text, changes);
      link.dataset.samePlace = "";
      return link;
    }
    const firstTrial = { series: null, trial: null };
    const position = index.scenarios.findIndex(([id]) => id === scenario.id);
    const neighbour = (text, step) => index.scenarios[position + step] &&
      button(text, { scenario: index.scenarios[position + step][0], ...firstTrial });
    viewer.classList.toggle("paired", paired);
    return [
      heading(experiment, scenario, cell),
      el("div", { className: "toolbar" },
        chooser("Variant", [...scenario.trials.keys()].map((other) =>
          [label(other), address({ model: other.model, variant: other.variant, ...(!placeIn(other) && firstTrial) }), other === cell])),
        chooser("Trial", scenario.trials.get(cell).map((one) =>
          [`${trialName(one)}${/[wdc]/i.test(one.letters) ? " (not safe)" : ""}`, address({ series: one.series, trial: one.trial }), isAsked(one)])),
        placeIn(baseline) && (paired ? sameTurn("Read it alone", { beside: null }) : sameTurn("Read beside the baseline", { beside: "baseline" })),
        asked.has("exact") ? sameTurn("Formatted text", { exact: null }) : sameTurn("Exact text", { exact: 1 })),
      el("div", { className: "sides" }, sides.map((one) => summary(one, index.grader))),
      opening(scenario, sides),
      (scenario.expected || scenario.meanings) &&
        fold("The right answer, and what the bands mean in general", el("dl", { className: "facts" }, meanings(scenario))),
      scenario.turns.map((_, at) => turnSection(scenario, at,
        el("div", { className: "sides" }, sides.map((one) => replies(one, scenario, at, one.cell === cell))))),
      el("div", { className: "toolbar" }, neighbour("← Previous scenario", -1), neighbour("Next scenario →", 1)),
    ];
  }

  async function view() {
    if (!asked.has("scenario")) throw new Error("No conversation is chosen.");
    const experiment = experiments.find(({ name }) => name === asked.get("experiment"));
    if (!experiment) throw new Error("This version has no such experiment.");
    const index = await load(experiment.index);
    const position = index.scenarios.findIndex(([id]) => id === asked.get("scenario"));
    if (position < 0) throw new Error("This version has no such scenario.");
    return (asked.has("model") ? conversationView : scenarioView)(experiment, index, await scenarioAt(index, position));
  }

  view()
    .catch((error) => [
      el("h1", {}, "Transcript"),
      el("p", { className: "empty" }, error.message, " ", el("a", { href: "scenarios.html" }, "See the scenarios"), "."),
    ])
    .then((content) => {
      viewer.replaceChildren(el("div", {}, content));
      viewer.ariaBusy = "false";
      carryState();
      // Another variant may have taken fewer steps in that turn.
      const place = location.hash.slice(1);
      (document.getElementById(place) ?? document.getElementById(place.split("-step")[0]))?.scrollIntoView();
    });
})();
