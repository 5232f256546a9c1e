// Loads the program, answers its requests, and watches that it draws.
import { fileServices } from "./files.js";
import { connectInput } from "./input.js";
import { linkServices } from "./links.js";
import { afterClick, browserName, element, showCard, within } from "./page.js";
import { connectScreen } from "./screen.js";
import { store } from "./storage.js";
import { UserFiles } from "./user_files.js";

/** After this long with no frame, the page offers ways out. */
const stuckAfterMs = 4000;
/** The window stands still while it waits for a font. */
const fontWaitMs = 30_000;

/** @param {string} file */
async function fetchFile(file) {
  const response = await fetch(file);
  if (!response.ok || !response.body) throw new Error(`${file}: the server answered ${response.status}`);
  return response.body;
}

/** The large files are compressed beforehand, as not every host would. @param {string} file */
async function fetchPacked(file) {
  const unpacked = (await fetchFile(`${file}.bin`)).pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
}

/** How far the calendar's clock is ahead of the one that threads measure with. */
const clockLead = () => Date.now() - performance.timeOrigin - performance.now();

/**
 * A worker's first lines. The measuring clock stands still while the computer sleeps, so a worker
 * that starts afterwards would have another time than the older threads.
 */
const alignClock = () => `{
  const ahead = ${clockLead()} - (${clockLead})();
  if (Math.abs(ahead) > 2) Object.defineProperty(performance, "timeOrigin", { value: performance.timeOrigin - ahead });
}`;

/** @returns {Promise<Program>} */
async function load() {
  const compiled = WebAssembly.compileStreaming(fetchPacked("looplab.wasm"));
  // Threads start from this copy, and so never from a newer upload.
  const script = await new Response(await fetchFile("looplab.js")).blob();
  const type = "text/javascript";
  await new Promise((onload, onerror) => {
    const src = URL.createObjectURL(new Blob([script], { type }));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  const code = await compiled;
  return new Promise((resolve, reject) => {
    loadLooplab({
      canvas: element("canvas"),
      get mainScriptUrlOrBlob() {
        return new Blob([alignClock(), script], { type });
      },
      /** @type {(imports: WebAssembly.Imports, done: Function) => void} */
      instantiateWasm: (imports, done) =>
        void WebAssembly.instantiate(code, imports).then((instance) => done(instance, code), reject),
      // For a test or a benchmark, in place of a command line and an environment.
      preRun: [(/** @type {Program} */ program) => window.prepareLooplab?.(program)],
      stdin: () => null,
      print: () => {},
    }).then(resolve, reject);
  });
}

/**
 * Resolves at the first frame.
 * @param {Program} program
 * @param {() => void} clearLoad
 */
function watchFrames(program, clearLoad) {
  element("clear-load").onclick = clearLoad;
  element("start-afresh").onclick = () => {
    history.replaceState(null, "", location.pathname);
    location.reload();
  };
  let frames = 0;
  let drawnAt = performance.now();
  return new Promise((resolve) => {
    setInterval(() => {
      const now = program.ccall("frames_drawn", "number", [], []);
      if (now !== frames || document.hidden) drawnAt = performance.now();
      frames = now;
      if (frames > 0) resolve(undefined);
      const going =
        ["loading", "running"].includes(document.body.dataset.screen ?? "") && element("font").hidden;
      element("stuck").hidden = !going || performance.now() - drawnAt < stuckAfterMs;
    }, 50);
  });
}

/** @param {Program} program @returns {Services} */
function fontServices({ FS }) {
  /** @type {Map<string, Promise<void>>} */
  const fonts = new Map();
  /** @param {string} name */
  const bring = async (name) =>
    FS.writeFile(`/program/${name}`, new Uint8Array(await (await fetchPacked(name)).arrayBuffer()), {
      canOwn: true,
    });
  FS.mkdirTree("/program/fonts");
  return {
    fetchFont: async ({ text }) => {
      const name = text.replace("/program/", "");
      if (!fonts.has(name)) fonts.set(name, bring(name));
      const saySo = setTimeout(() => showCard("font"), 300);
      await within(
        fontWaitMs,
        fonts.get(name)?.catch(() => fonts.delete(name)),
      );
      clearTimeout(saySo);
      element("font").hidden = true;
    },
  };
}

/** Resolves at the first frame. */
export async function run() {
  const program = await load();
  // A thread that crashes, or runs out of memory, ends up here.
  addEventListener("error", (event) => showScreen("stopped", event.error?.message ?? event.message));
  for (const button of document.querySelectorAll(".close"))
    button.addEventListener("click", () => showCard());
  let guarding = false;
  addEventListener("beforeunload", (event) => guarding && event.preventDefault());

  /** @type {Call} */
  const call = (name, ...values) => {
    const types = values.map((value) => (typeof value === "string" ? "string" : "number"));
    program.ccall(name, null, types, values);
  };
  const files = new UserFiles(program.FS, call);
  const input = connectInput(call);
  program.services = {
    ...(await fileServices(program.FS, store)),
    ...files.services,
    ...linkServices(files),
    ...fontServices(program),
    ...input.services,
    browser: browserName,
    language: () => navigator.language.split("-")[0],
    print: ({ text }) => console.log(text),
    printError: ({ text }) => console.warn(text),
    fail: ({ text }) => showScreen("stopped", text),
    title: ({ text }) => void (document.title = text),
    guardLeaving: ({ first }) => void (guarding = first !== 0),
    openManual: () => afterClick(() => open("manual/README.html", "_blank", "noopener")),
    copy: ({ text }) => navigator.clipboard.writeText(text),
    // A browser may refuse, and the presentation then stays within the tab.
    fullScreen: ({ first }) =>
      first ? document.documentElement.requestFullscreen() : document.exitFullscreen(),
  };
  connectScreen(call);

  program.callMain(program.commandLine ?? []);
  await watchFrames(program, input.clearLoad);
  if (document.body.dataset.screen === "loading") showScreen("running");
  input.focus();
}
