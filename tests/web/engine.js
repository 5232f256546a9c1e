// Runs the engine's tests as WebAssembly, with Node in the page's place. Arguments go to GoogleTest.
import { createRequire } from "node:module";
import { fileServices } from "../../engine/os/web/files.js";
import { root } from "./site.js";

const stored = new Map();
const store = {
  put: async (key, bytes) => stored.set(key, { bytes: bytes.slice(), time: Date.now() }),
  get: async (key) => stored.get(key),
  remove: async (key) => stored.delete(key),
  keys: async (prefix) => [...stored.keys()].filter((key) => key.startsWith(prefix)),
  lock: async () => () => {},
};

const load = createRequire(import.meta.url)(`${root}build/wasm/tests/engine_tests.js`);
const program = await load({ onExit: (status) => process.exit(status) });
const { FS } = program;
FS.mkdirTree(root);
FS.mount(FS.filesystems.NODEFS, { root }, root);
program.services = {
  ...(await fileServices(FS, store)),
  browser: () => "Node",
  language: () => "en",
  print: ({ text }) => void process.stdout.write(text),
  printError: ({ text }) => void process.stderr.write(text),
};
program.callMain(process.argv.slice(2));
