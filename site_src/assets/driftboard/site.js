// What every page can do beyond plain HTML: light and dark, menus, tooltips, and tables that sort and filter.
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

  // Data that is loaded on demand.

  function requireServer() {
    if (location.protocol === "file:") {
      throw new Error("A browser does not read data files from a disk. Run `driftboard serve` to see this.");
    }
  }

  async function fetchData(name) {
    requireServer();
    const response = await fetch(new URL(`data/${name}`, assets)).catch(() => null);
    if (!response?.ok) throw new Error("The data did not load. The site may have been rebuilt: reload the page.");
    const body = await response.blob();
    // Where the host sends `Content-Encoding: gzip`, the browser has unpacked it already.
    const packed = (await body.slice(0, 1).text()) === "\x1f";
    return new Response(packed ? body.stream().pipeThrough(new DecompressionStream("gzip")) : body).json();
  }

  const loaded = new Map();
  function load(name) {
    if (!loaded.has(name)) loaded.set(name, fetchData(name).catch((error) => {
      loaded.delete(name);
      throw error;
    }));
    return loaded.get(name);
  }

  // The address holds a view's state, and the controls follow it.

  const asked = (name) => new URLSearchParams(location.search).get(name) ?? "";

  function keep(changes) {
    const address = new URL(location);
    for (const [name, value] of Object.entries(changes)) {
      value ? address.searchParams.set(name, value) : address.searchParams.delete(name);
    }
    history.replaceState(null, "", address);
    carryState();
  }

  /** Links to the same view, in another version or another form, take this one's state along. */
  function carryState() {
    for (const link of all("a[data-same-view]")) link.search = location.search;
    for (const link of all("a[data-same-view], a[data-same-place]")) link.hash = location.hash;
  }

  // Light and dark.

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

  // Tables.

  const byWords = new Intl.Collator("en", { numeric: true }).compare;
  const asWord = (text) => text.toLowerCase().match(/[a-z0-9]+/g).join("-");
  const tableName = (header) => header.closest("table").id || asWord(header.closest(".scroll").ariaLabel);
  const sortKey = (header) => `${tableName(header)}.${header.dataset.column}`;
  const sorts = () => asked("sort").split(",").filter(Boolean); // table.column, after a minus if descending

  function sortBy(header, order) {
    const table = header.closest("table");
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

  function askToSort(header) {
    const was = header.getAttribute("aria-sort");
    const descending = was ? was === "ascending" : header.dataset.sort === "descending";
    const others = sorts().filter((one) => one.replace(/^-/, "").split(".")[0] !== tableName(header));
    keep({ sort: [...others, `${descending ? "-" : ""}${sortKey(header)}`].join(",") });
    arrangeTables();
  }

  function filterRows(input) {
    const words = asked("filter").toLowerCase().split(/\s+/).filter(Boolean);
    const rows = all("table[data-filtered] tbody tr");
    for (const row of rows) {
      const text = (row.dataset.words ?? row.textContent).toLowerCase();
      const marks = ` ${row.dataset.marks} `;
      row.hidden = !words.every((word) => text.includes(word) || marks.includes(` ${word} `));
    }
    const shown = rows.filter((row) => !row.hidden).length;
    input.parentElement.querySelector("output").value = words.length ? `${shown} of ${rows.length}` : "";
  }

  /** Rows of a very long table wait in the store, as HTML that the build escaped. */
  async function showMore(button, count) {
    if (button.disabled) return;
    const names = button.dataset.more.split(" ");
    button.disabled = true;
    try {
      for (const { html } of await Promise.all(names.splice(0, count).map(load))) {
        document.getElementById(button.dataset.table).tBodies[0].insertAdjacentHTML("beforeend", html);
      }
      button.dataset.more = names.join(" ");
      button.nextElementSibling.textContent = "There are more to load.";
      if (!names.length) button.parentElement.remove();
    } catch (error) {
      button.nextElementSibling.textContent = error.message;
    }
    button.disabled = false;
  }

  async function arrangeTables() {
    // A filter or a sort of the first rows alone would mislead.
    const waiting = asked("filter") || asked("sort") ? all("button[data-more]") : [];
    if (waiting.length) await Promise.all(waiting.map((button) => showMore(button, Infinity)));
    for (const header of all("th[data-sort]")) {
      if (sorts().includes(sortKey(header))) sortBy(header, "ascending");
      if (sorts().includes(`-${sortKey(header)}`)) sortBy(header, "descending");
    }
    all("input[data-filter]").forEach(filterRows);
  }

  function setUpTables() {
    for (const header of all("th[data-sort]")) {
      header.dataset.column = asWord(header.textContent);
      header.append(element("button", { type: "button", onclick: () => askToSort(header) }, ...header.childNodes));
    }
    for (const input of all("input[data-filter]")) {
      input.addEventListener("input", () => {
        keep({ filter: input.value });
        arrangeTables();
      });
    }
    for (const button of all("button[data-more]")) button.addEventListener("click", () => showMore(button, 1));
    // A strip is one link, and opens at the tile that was pressed.
    addEventListener("click", ({ target }) => {
      if (target.dataset?.at) target.closest("a").hash = target.dataset.at;
    });
  }

  // A chart's points, by pointer, touch and keyboard alike.

  const tooltip = element("div", { className: "tooltip", hidden: true, role: "tooltip" });

  function showTooltip(target) {
    const point = target?.closest?.(".chart [aria-label]:not(svg)");
    tooltip.hidden = !point;
    if (!point) return;
    const [name, ...lines] = point.getAttribute("aria-label").split("\n");
    tooltip.replaceChildren(element("b", {}, name), ...lines.map((line) => element("div", {}, line)));
    const box = (point.querySelector(".target") ?? point).getBoundingClientRect();
    const left = Math.max(4, Math.min(box.left - 20, root.clientWidth - tooltip.offsetWidth - 4));
    const fitsAbove = box.top > tooltip.offsetHeight + 12;
    tooltip.style.left = `${left + scrollX}px`;
    tooltip.style.top = `${(fitsAbove ? box.top - tooltip.offsetHeight - 8 : box.bottom + 8) + scrollY}px`;
  }

  function closeMenus(except) {
    for (const menu of all(".menu[open]")) menu.open = menu.contains(except);
  }

  root.classList.add("scripted");
  if (rememberedScheme()) root.dataset.scheme = rememberedScheme();

  addEventListener("DOMContentLoaded", () => {
    document.body.append(tooltip);
    document.querySelector(".scheme").addEventListener("click", switchScheme);
    for (const kind of ["pointerover", "focusin", "click"]) addEventListener(kind, ({ target }) => showTooltip(target));
    addEventListener("click", ({ target }) => closeMenus(target));
    addEventListener("keydown", ({ key }) => key === "Escape" && (closeMenus(null), showTooltip(null)));
    addEventListener("hashchange", carryState);
    setUpTables();
  });

  // This fires after Back too, when the browser has put its own memory into the controls.
  addEventListener("pageshow", () => {
    for (const input of all("input[data-filter]")) input.value = asked("filter");
    for (const option of all("select option")) option.selected = option.defaultSelected;
    closeMenus(null);
    carryState();
    arrangeTables();
  });

  return { all, asked, assets, carryState, element, keep, load, requireServer };
})();
