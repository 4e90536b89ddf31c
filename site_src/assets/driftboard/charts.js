// Draws each chart when it nears the screen. Vega is large, so it is fetched only then.
(() => {
  "use strict";
  const { all, assets, element } = window.driftboard;
  const tooltip = element("div", { className: "tooltip", hidden: true, role: "tooltip" });
  let vega;

  function loadVega() {
    vega ??= new Promise((onload, onerror) =>
      document.head.append(element("script", { src: new URL("vega/vega.js", assets), onload, onerror })));
    return vega;
  }

  function showTooltip(_handler, event, item) {
    const row = item?.datum;
    tooltip.hidden = !row?.tip || !item.tooltip || event.type.endsWith("out");
    if (tooltip.hidden) return;
    tooltip.replaceChildren(
      element("b", {}, row.heading),
      element("dl", { className: "facts" },
        row.tip.map(([label, value]) => [element("dt", {}, label), element("dd", {}, value)])));
    const { width, height } = tooltip.getBoundingClientRect();
    tooltip.style.left = `${Math.max(4, Math.min(event.clientX + 14, innerWidth - width - 20))}px`;
    tooltip.style.top = `${event.clientY + height + 24 > innerHeight ? event.clientY - height - 12 : event.clientY + 14}px`;
  }

  async function draw(chart) {
    try {
      await loadVega();
      // With `ast`, Vega interprets its expressions, as the content security policy requires.
      const options = { ast: true, actions: false, defaultStyle: false, renderer: "svg", tooltip: showTooltip };
      await window.vegaEmbed(chart, JSON.parse(chart.nextElementSibling.textContent), options);
      chart.querySelector("svg").ariaHidden = "true";
      chart.role = "img";
      chart.ariaLabel = chart.dataset.label;
    } catch (error) {
      chart.textContent = "The chart could not be drawn. The tables on this page hold its numbers.";
      console.error(error);
    }
  }

  const observer = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      observer.unobserve(target);
      draw(target);
    }
  }, { rootMargin: "600px" });
  document.body.append(tooltip);
  all(".chart").forEach((chart) => observer.observe(chart));
})();
