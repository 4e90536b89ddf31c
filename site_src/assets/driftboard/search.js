// Search over scenarios, prompts, tags and replies. Pagefind and its index are fetched at the first search.
(() => {
  "use strict";
  const { asked, assets, element: el, keep, load, requireServer } = window.driftboard;
  const { experiments, label, query, scenarioAt, simulated, strips } = window.driftboard.transcripts;
  const [input, status, hits, more, browse] =
    ["search", "search-status", "hits", "more-hits", "browse"].map((id) => document.getElementById(id));
  const PAGE = 10;
  const CONTEXT_WORDS = 12;
  let library;
  let latest;

  async function startLibrary() {
    requireServer();
    const folder = new URL("search/", assets);
    const pagefind = await import(new URL("pagefind.js", folder)).catch(() => {
      throw new Error("The search did not load. The tables below list every scenario.");
    });
    await pagefind.options({ basePath: folder.pathname, baseUrl: "/", noWorker: true });
    return pagefind;
  }

  /** The parts of a document that hold a match, each with its text around the match. */
  function matches({ content, anchors, locations }) {
    const words = content.split(/\s+/);
    return anchors.flatMap(({ id, location: start }, at) => {
      const end = anchors[at + 1]?.location ?? words.length;
      const found = locations.filter((location) => location >= start && location < end).sort((a, b) => a - b);
      if (!found.length) return [];
      const near = (first) => found.filter((one) => one >= first && one <= first + CONTEXT_WORDS);
      const variety = (first) => new Set(near(first).map((one) => words[one]?.toLowerCase().replace(/\W/g, ""))).size;
      const best = found.slice(0, 50).reduce((a, b) => (variety(b) > variety(a) ? b : a));
      const [from, to] = [Math.max(start, best - CONTEXT_WORDS), Math.min(end, best + 2 * CONTEXT_WORDS)];
      const marked = (at) => [found.includes(at) ? el("mark", {}, words[at]) : words[at], " "];
      // Past its room, the index has a reply's new words alone, which make no sentence.
      const text = id.startsWith("words-") ? near(best).map(marked) :
        [from > start && "… ", words.slice(from, to).map((_, at) => marked(from + at)), to < end && "…"];
      return [{ id, text, variety: variety(best) }];
    }).sort((a, b) => b.variety - a.variety);
  }

  async function hit(result) {
    const data = await result.data();
    const [, collection, position] = data.url.match(/(c\d+)\/(\d+)\.html/);
    const experiment = experiments.find((one) => one.collection === collection);
    const index = await load(experiment.index);
    const scenario = await scenarioAt(index, position);
    const found = matches(data);
    const prompt = found.find(({ id }) => id === "prompt" || id === "about");
    const reply = found.find(({ id }) => id.includes("-"));
    const [, cell, trial, place] = reply?.id.match(/-(\d+)-(\d+)-(.*)/) ?? [];
    const page = (...conversation) => `transcript.html${query(experiment, scenario, ...conversation)}`;
    return el("li", {},
      el("h2", {}, el("a", { href: page() }, scenario.name ?? scenario.id)),
      el("p", { className: "aside" }, [scenario.name && scenario.id, scenario.domain, experiment.name].filter(Boolean).join(" · ")),
      prompt && el("p", {}, el("span", { className: "muted" }, "Scenario: "), prompt.text),
      reply && el("p", { className: "quoted" },
        el("a", { href: `${page(index.cells[cell], { trial })}#${place}` }, `Reply of ${label(index.cells[cell])}`), ": ", reply.text),
      el("ul", { className: "cells" }, [...scenario.trials.keys()].map((one) =>
        el("li", {}, strips(experiment, scenario, one, 1), el("span", {}, label(one), simulated(one))))));
  }

  async function search() {
    const turn = (latest = Symbol());
    const words = asked("q").trim();
    let shown = [];
    let [total, said] = [0, ""];
    hits.ariaBusy = "true";
    try {
      if (words) {
        const pagefind = await (library ??= startLibrary());
        const filters = { collection: { any: experiments.map(({ collection }) => collection) } };
        const { results } = await pagefind.search(words, { filters });
        shown = await Promise.all(results.slice(0, Number(asked("hits")) || PAGE).map(hit));
        total = results.length;
        said = `${total ? total.toLocaleString("en") : "No"} scenario${total > 1 ? "s" : ""} found.`;
      }
    } catch (error) {
      [library, said] = [null, error.message];
    }
    if (turn !== latest) return;
    hits.replaceChildren(...shown);
    status.value = said;
    more.hidden = shown.length >= total;
    browse.hidden = total > 0;
    hits.ariaBusy = "false";
  }

  let typing;
  input.addEventListener("input", () => {
    keep({ q: input.value, hits: null });
    clearTimeout(typing);
    typing = setTimeout(search, 300);
  });
  more.addEventListener("click", () => {
    keep({ hits: hits.children.length + PAGE });
    search();
  });
  addEventListener("pageshow", () => {
    input.value = asked("q");
    search();
  });
})();
