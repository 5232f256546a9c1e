// The few things that the page shows itself, around the program's canvas.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {number} share */
export const showProgress = (share) => element("progress").setAttribute("value", String(share));

/**
 * A card over the program, for what needs a click on the page itself. With no name, it closes.
 * @param {string} [name]
 */
export function showCard(name) {
  for (const card of document.querySelectorAll("aside")) card.hidden = card.id !== name;
}

/**
 * A browser opens a dialog or a tab only soon after a click. If a slow frame has used up that
 * time, this asks for another.
 * @param {() => void} act
 */
export function afterClick(act) {
  if (navigator.userActivation?.isActive ?? true) return act();
  element("go-on").onclick = () => {
    showCard();
    act();
  };
  showCard("confirm");
}

/**
 * Gives nothing if that takes longer.
 * @template T
 * @param {number} ms
 * @param {T} promised
 */
export const within = (ms, promised) => Promise.race([promised, new Promise((done) => setTimeout(done, ms))]);

/** Such as "Firefox 140 on Linux". */
export function browserName() {
  const agent = navigator.userAgent;
  const names = { Firefox: "Firefox", Edg: "Edge", Chrome: "Chromium", Version: "Safari" };
  const known = Object.entries(names).find(([token]) => agent.includes(`${token}/`));
  const name = known ? `${known[1]} ${parseInt(agent.split(`${known[0]}/`)[1])}` : "A browser";
  const systems = {
    Android: "Android",
    CrOS: "ChromeOS",
    iPhone: "iOS",
    iPad: "iOS",
    Mac: "macOS",
    Windows: "Windows",
    Linux: "Linux",
  };
  const system = Object.entries(systems).find(([token]) => agent.includes(token));
  return system ? `${name} on ${system[1]}` : name;
}
