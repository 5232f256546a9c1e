// The site in Chromium beside the native program. It fails if a figure misses its target.
// Usage: scripts/bench web [MINUTES of watching memory]
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, Host, root, Visitor } from "./site.js";

const native = path.join(root, "build/release/looplab");
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const table = {};

function report(name, web, beside, { low = 0, high = Infinity, figure = web / beside } = {}) {
  const met = figure >= low && figure <= high;
  const round = (value) => Number(value?.toPrecision(4)) || "";
  const target = high === Infinity ? "" : `${low} to ${high}${met ? "" : " MISSED"}`;
  table[name] = { web: round(web), native: round(beside), figure: round(figure), target };
  if (!met) process.exitCode = 1;
}

const nativeSummary = (flags) => JSON.parse(execFileSync(native, [...flags, "--json"]));

/** `during` gets the tab, and what it returns is the summary's `beside`. */
async function webSummary(visitor, host, flags, during = () => {}) {
  const tab = await visitor.newTab({ landmarks: false, commandLine: [...flags, "--json"] });
  let printed;
  tab.page.on("console", (message) => message.text().startsWith("{") && (printed = message.text()));
  await tab.page.goto(host.url);
  const beside = await during(tab);
  await eventually("a summary", () => printed);
  await tab.page.close();
  return { ...JSON.parse(printed), beside };
}

/** The longest time between two calls of a timer on the page's own thread. */
async function longestStall(tab) {
  await tab.screen();
  await sleep(2000);
  return tab.page.evaluate(async () => {
    let longest = 0;
    for (let last = performance.now(), end = last + 15_000; last < end;) {
      await new Promise((done) => setTimeout(done));
      longest = Math.max(longest, -last + (last = performance.now()));
    }
    return longest;
  });
}

async function download(visitor, host) {
  const tab = await visitor.newTab({ landmarks: false });
  // What the page asks for after its first frame is not counted.
  await tab.page.evaluateOnNewDocument(() => (ServiceWorker.prototype.postMessage = () => {}));
  await tab.go(host.url);
  await tab.page.close();
  const size = (served) => fs.statSync(path.join(host.folder, served.replace(/\/$/, "/index.html"))).size;
  const megabytes = host.served.reduce((sum, served) => sum + size(served), 0) / 1e6;
  report("Fetched before the first frame (MB)", megabytes, undefined, { high: 3, figure: megabytes });
}

async function overload(visitor, host) {
  const flags = ["--overload=3000000", "--duration=20"];
  const [web, beside] = [await webSummary(visitor, host, flags, longestStall), nativeSummary(flags)];
  report("Overloaded: frames a second", web.main_fps, beside.main_fps);
  report("Overloaded: steps a second, over 60", web.sim_fps, beside.sim_fps, {
    low: 0.99,
    high: 1.01,
    figure: web.sim_fps / 60,
  });
  report("Overloaded: the page's longest stall (ms)", web.beside, undefined, {
    high: 50,
    figure: web.beside,
  });
}

async function step(visitor, host) {
  const flags = ["run", "--objects=1080", "--warmup=2", "--duration=4"];
  const [web, beside] = [[], []];
  for (let turn = 0; turn < 7; turn++) {
    web.push((await webSummary(visitor, host, flags)).step_ms.p50);
    beside.push(nativeSummary(flags).step_ms.p50);
  }
  report("A step of 1080 bodies (ms)", median(web), median(beside), { high: 1.3 });
}

/** Of a process and all that it has started. A page that they share counts once. */
function megabytesOf(pid) {
  const read = (file) => fs.readFileSync(`/proc/${pid}/${file}`, "utf8");
  try {
    const children = fs
      .readdirSync(`/proc/${pid}/task`)
      .flatMap((task) => read(`task/${task}/children`).match(/\d+/g) ?? []);
    return children.reduce(
      (sum, child) => sum + megabytesOf(child),
      read("smaps_rollup").match(/Pss: +(\d+)/)[1] / 1000,
    );
  } catch {
    return 0; // it has just ended
  }
}

async function memory(visitor, host, minutes) {
  const tab = await visitor.open(host.url, { landmarks: false });
  const env = { ...process.env, XDG_STATE_HOME: host.folder, XDG_CONFIG_HOME: host.folder };
  const window = spawn(native, [], { env, stdio: "ignore" });
  const samples = [];
  while (samples.length < minutes * 12) {
    await sleep(5000);
    const heap = await tab.page.evaluate(() => window.program.wasmMemory.buffer.byteLength / 1e6);
    samples.push({
      heap,
      browser: megabytesOf(visitor.browser.process().pid),
      beside: megabytesOf(window.pid),
    });
  }
  window.kill();
  const during = (minute, key) =>
    median(samples.slice(minute * 12 - 12, minute * 12).map((each) => each[key]));
  const growth = (key) => during(minutes, key) / during(2, key);
  report("Memory in the last minute (MB)", during(minutes, "browser"), during(minutes, "beside"));
  report("The same, over the second minute's", growth("browser"), growth("beside"), {
    high: 1.05,
    figure: growth("browser"),
  });
  report("The program's heap, over the second minute's", growth("heap"), undefined, {
    high: 1,
    figure: growth("heap"),
  });
}

const host = await Host.start();
try {
  for (const measure of [download, overload, step, memory]) {
    const visitor = await Visitor.start();
    await measure(visitor, host, Number(process.argv[2] ?? 10)).finally(() => visitor.stop());
  }
} finally {
  await host.stop();
  console.table(table);
}
