// What most visitors do: the first screen, the other pages, and files in and out.
import assert from "node:assert/strict";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, rowsOf, sample, Visitor } from "./site.js";
import { visit } from "./visit.js";

async function awaitMoreRows(tab) {
  const before = Number(await tab.state("rows"));
  await eventually("more rows", async () => Number(await tab.state("rows")) > before + 4);
}

visit("the main job ends in a downloaded table that says where it was made", async (visitor, host) => {
  const tab = await visitor.open(host.url);
  await tab.shows("mode", /^multi$/);
  await tab.click("overload:slider", 0.5);
  const overload = await tab.shows("overload", /^[1-9]/);
  await awaitMoreRows(tab);
  await tab.click("mode:Single thread");
  await tab.shows("mode", /^single$/);
  await awaitMoreRows(tab);
  await tab.click("Export CSV");
  assert.equal(await tab.state("folder"), "");
  await tab.click("Download");

  const rows = rowsOf(await visitor.downloaded(/\.csv$/));
  for (const mode of ["multi", "single"])
    assert.ok(
      rows.some((row) => row.mode === mode && row.overload === overload && row.sim_fps > 0),
      mode,
    );
  assert.match(rows[0].system, Visitor.isFirefox ? /^Firefox \d+ on Linux$/ : /^Chromium \d+ on Linux$/);

  await tab.press("KeyE");
  const [full] = rowsOf(await visitor.downloaded(/\d\.csv$/));
  assert.equal(full.system, rows[0].system);
  assert.equal(full.main_cpu_ms, "");
  await tab.click("plots:Timing");
  assert.doesNotMatch(await tab.shows("drawn", /Stutter/), /CPU/);
});

visit("a dropped capture is analysed, and its report is a download", async (visitor, host) => {
  const tab = await visitor.open(host.url);
  await tab.drop(sample("capture-presentmon.csv"));
  await tab.shows("capture main_fps", /^40\.00$/);
  await tab.press("Control+KeyE");
  await tab.click("Download");
  assert.match(await visitor.downloaded(/\.html$/), /capture-presentmon\.csv/);

  host.put("capture-presentmon.csv", fs.readFileSync(sample("capture-mangohud.csv")));
  await tab.drop(`${host.site}/capture-presentmon.csv`);
  await tab.shows("captures", /^2$/);
});

visit(
  "Open takes a file, and Save gives it back",
  async (visitor, host) => {
    const tab = await visitor.open(host.url);
    const [chooser] = await Promise.all([tab.page.waitForFileChooser(), tab.press("Control+KeyO")]);
    await chooser.accept([sample("scene-3.json")]);
    await tab.shows("title", /scene-3\.json/);
    await tab.press("Control+KeyS");
    assert.equal(JSON.parse(await visitor.downloaded(/^scene-3\.json$/)).format, "looplab-scene");
  },
  { chromiumOnly: true },
);

visit("every loop runs on every engine, and every page opens", async (visitor, host) => {
  const tab = await visitor.newTab();
  for (const [mode, engine] of [
    ["single", "box2d"],
    ["pipelined", "chipmunk"],
    ["jobs", "box2d"],
    ["multi", "chipmunk"],
  ]) {
    await tab.go(`${host.url}#mode=${mode}&engine=${engine}`);
    await tab.shows("steps", /^\d{3}/);
    assert.deepEqual([await tab.state("mode"), await tab.state("engine")], [mode, engine]);
  }
  for (const page of ["Lessons", "Build", "Compare", "Replay", "Experiments", "Sandbox"]) {
    await tab.click(`page:${page}`);
    await tab.shows("page", new RegExp(page));
  }
});

visit("a hidden tab is a pause, and no slow frame", async (visitor, host) => {
  const tab = await visitor.open(`${host.url}#mode=single`);
  await awaitMoreRows(tab);
  const hiddenMs = 8000;
  await tab.hide(() => sleep(hiddenMs));
  await awaitMoreRows(tab);
  await tab.press("KeyE");
  const frames = rowsOf(await visitor.downloaded(/frames\.csv$/));
  assert.ok(frames.length > 4 && frames.every((frame) => frame.frame_ms < hiddenMs));
});

visit(
  "an experiment waits while its tab is hidden, and then downloads each run once",
  async (visitor, host) => {
    const experiment = {
      format: "looplab-experiment",
      version: 2,
      name: "Short",
      warmup: 0,
      duration: 1,
      repeats: 3,
    };
    host.put("short.json", JSON.stringify(experiment));
    const tab = await visitor.open(host.url);
    await tab.drop(`${host.site}/short.json`);
    await tab.shows("page", /Experiments/);
    await tab.click("Start");
    const journal = () => {
      const { FS } = window.program;
      const folder = FS.readdir(".").findLast((name) => name.endsWith("-sweep"));
      return FS.readdir(folder)
        .filter((name) => name.endsWith(".jsonl"))
        .map((name) => FS.stat(`${folder}/${name}`).size)[0];
    };
    await tab.hide(async () => {
      await sleep(1000);
      const before = await tab.page.evaluate(journal);
      await sleep(3000);
      assert.equal(await tab.page.evaluate(journal), before);
    });
    const rows = rowsOf(await visitor.downloaded(/results\.csv$/));
    assert.deepEqual(
      rows.map((row) => [row.repeat, row.other_load_cores]),
      [
        ["1", ""],
        ["2", ""],
        ["3", ""],
      ],
    );
  },
);
