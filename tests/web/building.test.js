// Editing by hand, with the browser's clipboard and with fingers.
import assert from "node:assert/strict";
import { eventually } from "./site.js";
import { visit } from "./visit.js";

/** Chooses a tool by its key, and drags between two places that are given as shares of the scene. */
async function stroke(tab, key, from, to = from) {
  const { mouse } = tab.page;
  await tab.press(key);
  await mouse.move(...(await tab.placeOf("scene", ...from)));
  await mouse.down();
  await mouse.move(...(await tab.placeOf("scene", ...to)));
  await mouse.up();
  await tab.settle();
}

async function chooseAt(tab, place, choice) {
  await tab.page.mouse.click(...(await tab.placeOf("scene", ...place)), { button: "right" });
  await tab.click(`choice:${choice}`);
}

visit("a vehicle is built, copied to another tab, and driven there", async (visitor, host) => {
  const tab = await visitor.open(host.url);
  await tab.press("Alt+KeyN");
  await stroke(tab, "Digit2", [0.2, 0.7], [0.4, 0.75]);
  for (const across of [0.24, 0.36]) {
    await stroke(tab, "Digit1", [across, 0.76], [across + 0.025, 0.76]);
    await stroke(tab, "KeyJ", [across, 0.76]);
  }
  await chooseAt(tab, [0.24, 0.76], "Drive with ← and →");
  await tab.press("Control+KeyA");
  await tab.press("Control+KeyC");
  await tab.shows("notice", /on the clipboard/);

  const other = await visitor.open(host.url);
  await other.press("Alt+KeyN");
  await other.page.mouse.move(...(await other.placeOf("scene", 0.2, 0.9)));
  await other.press("Control+KeyV");
  await other.shows("joints", /^2$/);
  assert.equal(await other.state("bodies"), "3");
  await other.press("Escape");
  await other.page.keyboard.down("ArrowRight");
  const [middle] = await other.placeOf("scene");
  await eventually("the vehicle on the right", async () => (await other.placeOf("body"))[0] > middle);
});

visit("a catapult is built, and throws its ball", async (visitor, host) => {
  const tab = await visitor.open(host.url);
  await tab.press("Alt+KeyN");
  await stroke(tab, "Digit1", [0.2, 0.61], [0.21, 0.61]);
  await stroke(tab, "Digit2", [0.16, 0.63], [0.46, 0.65]);
  await stroke(tab, "KeyJ", [0.39, 0.64]);
  await stroke(tab, "Digit2", [0.44, 0.6], [0.52, 0.7]);
  await stroke(tab, "KeyK", [0.45, 0.64]);
  await tab.press("KeyQ");
  await tab.click("scene", 0.5, 0.68);
  await tab.shows("selected", /^3$/);
  await tab.click("Material:list");
  await tab.click("choice:steel");
  const [, start] = await tab.placeOf("body");
  await tab.press("Space");
  await eventually("the ball in the air", async () => (await tab.placeOf("body"))[1] < start - 120);
});

visit(
  "a long touch opens the menu, whose Paste asks the browser for the clipboard",
  async (visitor, host) => {
    const tab = await visitor.newTab();
    await tab.page.setViewport({ width: 1280, height: 720, hasTouch: true });
    await tab.go(host.url);
    await tab.drawBall();
    const { touchscreen } = tab.page;
    const choose = async (across, choice) => {
      const finger = await touchscreen.touchStart(...(await tab.placeOf("scene", across)));
      const place = await tab.placeOf(`choice:${choice}`);
      await finger.end();
      await tab.settle();
      await touchscreen.tap(...place);
      await tab.settle();
    };
    const allow = (...what) => visitor.browser.defaultBrowserContext().overridePermissions(host.url, what);

    await allow("clipboard-sanitized-write");
    await choose(0.5, "Copy");
    await choose(0.3, "Paste");
    await tab.shows("notice", /does not let this page read the clipboard/);
    await allow("clipboard-read", "clipboard-sanitized-write");
    await choose(0.3, "Paste");
    await tab.shows("bodies", /^2$/);
  },
  { chromiumOnly: true },
);
