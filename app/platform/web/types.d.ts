// What the site's scripts share, and what they use of Emscripten, for the type checker.

/** By the `what` of a request; see engine/os/web/page.hpp. */
type Services = Record<
  string,
  (request: { text: string; first: number; second: number; bytes: Uint8Array }) => unknown
>;

/** Calls a function of input.cpp. */
type Call = (name: string, ...values: (string | number | boolean)[]) => void;

interface EmscriptenFS {
  analyzePath(path: string): { exists: boolean };
  chdir(path: string): void;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  rename(from: string, to: string): void;
  utime(path: string, readMs: number, changedMs: number): void;
  unlink(path: string): void;
  readFile(path: string): Uint8Array<ArrayBuffer>;
  writeFile(path: string, bytes: Uint8Array, options?: { canOwn: boolean }): void;
  open(path: string, flags: number, mode: number): { fd: number };
  close(stream: object): void;
  llseek(stream: object, offset: number, whence: number): number;
  write(stream: object, bytes: Uint8Array, offset: number, length: number): void;
  ftruncate(fd: number, size: number): void;
}

interface Program {
  FS: EmscriptenFS;
  services: Services;
  commandLine?: string[];
  callMain(commandLine: string[]): void;
  ccall(name: string, result: "number" | null, types: string[], values: unknown[]): number;
}

/** In looplab.js, which Emscripten writes. */
declare function loadLooplab(options: object): Promise<Program>;
/** In check.js. */
declare var showScreen: (name: string, detail?: string) => void;
/** Only a test or a benchmark has one. */
declare var prepareLooplab: ((program: Program) => void) | undefined;
/** In contents.js: the hash of each file that is fetched before the first frame, and of the rest. */
declare const contents: { firstBytes: number; first: Record<string, string>; later: Record<string, string> };

// Only for page_calls.js.
declare function addToLibrary(functions: object): void;
declare const Module: Program;
declare const HEAPU8: Uint8Array;
declare function UTF8ToString(pointer: number): string;
declare function _page_make_room(call: number, size: number): number;
declare function _page_answer(call: number, error: number, result: number): void;
