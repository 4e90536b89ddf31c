// What every page can do beyond plain HTML: light and dark, menus, and sorting and filtering tables.
// These are classic scripts, since browsers load no module from a disk.
window.driftboard = (() => {
  "use strict";
  const root = document.documentElement;
  const assets = new URL("..", document.currentScript.src);
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  /** An element. Strings among its children become text, never markup. */
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children.flat(Infinity).filter((child) => child || child === 0));
    return made;
  }

  const loaded = new Map();
  function load(name) {
    if (!loaded.has(name)) loaded.set(name, fetchData(name).catch((error) => {
      loaded.delete(name);
      throw error;
    }));
    return loaded.get(name);
  }

  async function fetchData(name) {
    if (location.protocol === "file:") {
      throw new Error("A browser does not read data files from a disk. Run `driftboard serve` to see this.");
    }
    const response = await fetch(new URL(`data/${name}`, assets));
    if (!response.ok) throw new Error("The data did not load. The site may have been rebuilt: reload the page.");
    return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).json();
  }

  function rememberedScheme(scheme) {
    try {
      if (scheme) localStorage.setItem("driftboard-scheme", scheme);
      return localStorage.getItem("driftboard-scheme");
    } catch {
      return null; // storage is switched off, so the choice lasts for this page
    }
  }

  function switchScheme() {
    const set = getComputedStyle(root).colorScheme;
    const dark = set === "dark" || (set !== "light" && matchMedia("(prefers-color-scheme: dark)").matches);
    rememberedScheme((root.dataset.scheme = dark ? "light" : "dark"));
  }

  const byWords = new Intl.Collator("en", { numeric: true }).compare;

  function sortBy(header) {
    const table = header.closest("table");
    const was = header.getAttribute("aria-sort");
    const order = was ? (was === "ascending" ? "descending" : "ascending") : header.dataset.sort;
    const sign = order === "ascending" ? 1 : -1;
    const keyed = [...table.tBodies[0].rows].map((row) => {
      const { dataset, textContent } = row.cells[header.cellIndex];
      return { row, key: dataset.value === undefined ? textContent.trim() : parseFloat(dataset.value) };
    });
    // What was not measured goes last, in either order.
    keyed.sort(({ key: a }, { key: b }) =>
      typeof a === "string" ? sign * byWords(a, b) : isNaN(a) - isNaN(b) || sign * (a - b) || 0);
    for (const { row } of keyed) table.tBodies[0].append(row);
    for (const other of all("[aria-sort]", table)) other.removeAttribute("aria-sort");
    header.setAttribute("aria-sort", order);
  }

  function filter(input) {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const rows = all("table[data-filtered] tbody tr");
    for (const row of rows) {
      const text = (row.dataset.words ?? row.textContent).toLowerCase();
      row.hidden = !words.every((word) => text.includes(word));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    input.parentElement.querySelector("output").value = words.length ? `${shown} of ${rows.length}` : "";
  }

  /** Rows of a very long table wait in the store, as HTML that the build escaped. */
  async function showMore(button) {
    const [next, ...rest] = button.dataset.more.split(" ");
    button.disabled = true;
    try {
      const { html } = await load(next);
      document.getElementById(button.dataset.table).tBodies[0].insertAdjacentHTML("beforeend", html);
      button.dataset.more = rest.join(" ");
      button.parentElement.hidden = !rest.length;
      button.nextElementSibling.textContent = "There are more to load. The filter covers the rows that are shown.";
      all("input[data-filter]").forEach(filter);
    } catch (error) {
      button.nextElementSibling.textContent = error.message;
    }
    button.disabled = false;
  }

  function closeMenus(except) {
    for (const menu of all(".menu[open]")) menu.open = menu.contains(except);
  }

  root.classList.add("scripted");
  if (rememberedScheme()) root.dataset.scheme = rememberedScheme();

  addEventListener("DOMContentLoaded", () => {
    document.querySelector(".scheme").addEventListener("click", switchScheme);
    addEventListener("click", (event) => closeMenus(event.target));
    addEventListener("keydown", (event) => event.key === "Escape" && closeMenus(null));
    for (const header of all("th[data-sort]")) {
      header.append(element("button", { type: "button", onclick: () => sortBy(header) }, ...header.childNodes));
    }
    for (const input of all("input[data-filter]")) input.addEventListener("input", () => filter(input));
    for (const button of all("button[data-more]")) button.addEventListener("click", () => showMore(button));
    // Another version opens at the same conversation.
    for (const link of all(".masthead a[href$='transcript.html']")) link.search = location.search;
  });

  return { all, assets, element, load };
})();
