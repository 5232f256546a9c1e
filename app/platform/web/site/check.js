// Says why Looplab cannot run here, or else starts it. This is no module, as a page that is opened
// from a file cannot load one.
"use strict";

(() => {
  const language = new URLSearchParams(location.hash.slice(1)).get("lang") || navigator.language;
  document.documentElement.lang = language.startsWith("ja") ? "ja" : "en";

  function hasWebGl() {
    const gl = "OffscreenCanvas" in window && new OffscreenCanvas(1, 1).getContext("webgl2");
    if (gl) gl.getExtension("WEBGL_lose_context")?.loseContext();
    return Boolean(gl);
  }

  function obstacle() {
    if (location.protocol === "file:") return "file";
    if (window.top !== window && !crossOriginIsolated) return "frame";
    if (!isSecureContext) return "http";
    if (!("WebAssembly" in window && "DecompressionStream" in window && "locks" in navigator)) return "old";
    if (!("serviceWorker" in navigator) && !crossOriginIsolated) return "worker";
    return hasWebGl() ? "" : "webgl";
  }

  /** @param {string} name @param {string} detail */
  window.showScreen = (name, detail = "") => {
    document.body.dataset.screen = name;
    for (const part of document.querySelectorAll("section")) part.hidden = part.id !== name;
    /** @type {HTMLElement} */ (document.getElementById("detail")).textContent = detail;
  };

  /** @type {HTMLAnchorElement} */ (document.getElementById("own-tab")).href = location.href;
  for (const button of document.querySelectorAll(".reload"))
    button.addEventListener("click", () => location.reload());
  const why = obstacle();
  showScreen(why || "loading");
  if (!why) {
    import("./start.js")
      .then(({ start }) => start())
      .catch((problem) => showScreen("failed", String(problem.message)));
  }
})();
