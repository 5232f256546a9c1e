// Typing, the clipboard, fingers and controllers.
import assert from "node:assert/strict";
import { eventually, sample } from "./site.js";
import { visit } from "./visit.js";

visit(
  "a name is typed with an input method, copied and pasted",
  async (visitor, host) => {
    const tab = await visitor.open(host.url);
    await tab.drop(sample("handout-2.json"));
    await tab.click("prediction:1");
    await tab.click("Answer sheet");
    await tab.click("name:entry");
    await tab.type("");
    await tab.devTools("Input.imeSetComposition", { text: "がくせい", selectionStart: 4, selectionEnd: 4 });
    await tab.shows("composition", /^がくせい$/);
    await tab.devTools("Input.insertText", { text: "学生" });
    await tab.settle();

    await visitor.browser
      .defaultBrowserContext()
      .overridePermissions(host.url, ["clipboard-read", "clipboard-sanitized-write"]);
    await tab.press("Control+KeyA");
    await tab.press("Control+KeyC");
    await eventually(
      "the copy",
      async () => (await tab.peek(() => navigator.clipboard.readText())) === "学生",
    );
    await tab.press("End");
    await tab.press("Control+KeyV");
    await tab.press("Enter");
    await tab.press("Control+KeyS");
    await tab.click("Download");
    assert.equal(JSON.parse(await visitor.downloaded(/\.json$/)).name, "学生学生");
  },
  { chromiumOnly: true },
);

visit(
  "on a phone, each device pixel is drawn, and fingers work the controls and the camera",
  async (visitor, host) => {
    const tab = await visitor.newTab();
    await tab.page.setViewport({
      width: 390,
      height: 750,
      deviceScaleFactor: 2,
      hasTouch: true,
      isMobile: true,
    });
    await tab.go(host.url);
    await eventually("a canvas of device pixels", () =>
      tab.peek(() => document.querySelector("canvas").width === 780),
    );
    const { touchscreen } = tab.page;
    const tap = async (control) => (await touchscreen.tap(...(await tab.placeOf(control))), tab.settle());
    await tap("mode:Single thread");
    await tab.shows("mode", /^single$/);

    const [x, y] = await tab.placeOf("scene");
    const fingers = [await touchscreen.touchStart(x - 20, y), await touchscreen.touchStart(x + 20, y)];
    await fingers[1].move(x + 100, y);
    for (const finger of fingers) await finger.end();
    await tab.shows("fits", /^no$/);

    for (const control of ["menu", "Lessons", "lesson:1", "Next"]) await tap(control);
    await tab.shows("lesson", /^1 1 change$/);
  },
  { chromiumOnly: true },
);

visit("a controller plays a game", async (visitor, host) => {
  const tab = await visitor.newTab();
  await tab.page.evaluateOnNewDocument(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = {
      id: "Standard Gamepad",
      index: 0,
      connected: true,
      mapping: "standard",
      timestamp: 1,
      axes: [0, 0, 0, 0],
      buttons,
    };
    navigator.getGamepads = () => [window.pad];
  });
  await tab.go(`${host.url}#scene=pinball`);
  await tab.click("Play game");
  await tab.shows("playing", /^yes$/);
  for (const [button, name] of [
    [0, /^Pad A;$/],
    [7, /^Pad RT;$/],
  ]) {
    await tab.page.evaluate((button) => {
      window.pad.buttons.forEach((each, i) =>
        Object.assign(each, { pressed: i === button, value: Number(i === button) }),
      );
      window.pad.timestamp++;
    }, button);
    await tab.shows("inputs down", name);
  }
});
