// The "not found" page is served at any depth, so it looks upwards for the site's list of versions.
(async () => {
  const steps = location.pathname.split("/").filter(Boolean);
  for (let depth = steps.length; depth >= 0; depth--) {
    const root = location.origin + ["", ...steps.slice(0, depth), ""].join("/");
    const versions = await fetch(`${root}versions.json`).then((found) => found.json()).catch(() => null);
    if (!Array.isArray(versions)) continue;
    const asked = versions.find(({ version }) => version === steps[depth]);
    const home = `${root}${asked ? `${asked.version}/` : ""}index.html`;
    if (asked?.withdrawn && location.href !== home) location.replace(home);
    document.getElementById("home").href = home;
    return;
  }
})();
