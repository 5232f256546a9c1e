// The site on a host: offline, uploaded anew, and where it cannot run.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { eventually } from "./site.js";
import { visit } from "./visit.js";

/** Changes a file as a new build would, and gives it a later date for the server's sake. */
function upload(host, name, change) {
  const hash = (text) => createHash("sha256").update(text).digest("hex");
  const [before, list] = [name, "contents.js"].map((file) =>
    fs.readFileSync(path.join(host.site, file), "utf8"),
  );
  host.put("contents.js", list.replace(hash(before), hash(change(before))));
  return () => host.put(name, change(before));
}

visit("after one visit it works offline, in Japanese and with its manual", async (visitor, host) => {
  const tab = await visitor.open(host.url);
  await eventually("all of it stored", () => tab.peek(() => document.body.dataset.offline === "ready"));
  assert.deepEqual(
    host.served.filter((path) => !path.startsWith("/course/lab/")),
    [],
  );
  await host.goOffline();
  await tab.go(`${host.url}#lang=ja`);
  await tab.shows("look", /^ja/);
  for (const [page, title] of [
    ["manual/docs/browser.html", "In a browser"],
    ["licences/index.html", "Licences"],
  ]) {
    await tab.page.goto(host.url + page);
    assert.equal(await tab.page.title(), title);
  }
});

visit("a newer upload replaces the stored one only when it is whole", async (visitor, host) => {
  const tab = await visitor.open(host.url);
  const finish = upload(host, "page.js", (text) => `${text}window.isNewer = true;`);
  await tab.reload();
  assert.equal(await tab.peek(() => window.isNewer), undefined);
  finish();
  await eventually("the newer one", async () => (await tab.reload(), tab.peek(() => window.isNewer)));
  const stored = await tab.page.evaluate(async () =>
    (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url),
  );
  assert.equal(stored.filter((url) => url.includes("/lab/page.js")).length, 1);
});

visit(
  "where it cannot run, it says why",
  async (visitor, host) => {
    async function refusal(url, spoil = () => {}) {
      const tab = await visitor.newTab();
      await tab.page.evaluateOnNewDocument(spoil);
      await tab.page.goto(url);
      await tab.screen();
      return tab.page.evaluate(() => document.querySelector("main").innerText);
    }
    assert.match(await refusal(`file://${host.site}/index.html`), /needs a web server/);
    assert.match(await refusal(host.url.replace("localhost", "school.test")), /needs HTTPS/);
    assert.match(
      await refusal(host.url, () => delete Navigator.prototype.serviceWorker),
      /refused a service worker/,
    );
    assert.match(
      await refusal(host.url, () => (OffscreenCanvas.prototype.getContext = () => null)),
      /no WebGL 2/,
    );

    host.put("../course.html", '<iframe src="lab/#scene=pinball"></iframe>');
    const { page } = await visitor.newTab();
    await page.goto(`${host.url}../course.html`);
    const way = await page.frames()[1].waitForSelector("#own-tab", { visible: true });
    assert.equal(await way.evaluate((link) => link.href), `${host.url}#scene=pinball`);

    fs.rmSync(path.join(host.site, "looplab.wasm.bin"));
    assert.match(
      await refusal(host.url),
      /could not be loaded.*looplab\.wasm\.bin: the server answered 404/s,
    );
  },
  { chromiumOnly: true, flags: ["--host-resolver-rules=MAP school.test 127.0.0.1", "--no-proxy-server"] },
);
