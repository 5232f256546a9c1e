// The page's end of file.cpp. Files lie in Emscripten's memory. Those under /kept are also in the
// browser's storage, and a temporary file, which grows for as long as a run lasts, is only there.

/**
 * Where bytes outlive the tab. Each call rejects if the browser refuses, or is full.
 * @typedef {object} Store
 * @property {(key: string, bytes: Uint8Array) => Promise<unknown>} put
 * @property {(key: string) => Promise<{bytes: Uint8Array, time: number}>} get With the time of its `put`.
 * @property {(key: string) => Promise<unknown>} remove
 * @property {(prefix: string) => Promise<string[]>} keys
 * @property {(name: string) => Promise<(() => void) | undefined>} lock Against other tabs.
 *     Gives the function that unlocks it, or nothing if it is taken.
 */

const kept = "/kept/";
const temporary = "temporary/";
const chunkBytes = 1 << 18;

/** Its full chunks go to the store, and stay in memory only if that fails. */
class TemporaryFile {
  size = 0;
  /** @type {(Uint8Array | undefined)[]} */
  #chunks = [];
  #store;
  #key;

  /** @param {Store} store @param {string} key */
  constructor(store, key) {
    this.#store = store;
    this.#key = key;
  }

  /** @param {number} index */
  async #chunk(index) {
    if (index === this.#chunks.length) this.#chunks.push(new Uint8Array(chunkBytes));
    return this.#chunks[index] ?? (await this.#store.get(this.#key + index)).bytes;
  }

  /** @param {Uint8Array} bytes */
  async write(bytes) {
    while (bytes.length > 0) {
      const index = Math.floor(this.size / chunkBytes);
      const part = bytes.subarray(0, chunkBytes - (this.size % chunkBytes));
      const chunk = await this.#chunk(index);
      this.#chunks[index] = chunk;
      chunk.set(part, this.size % chunkBytes);
      this.size += part.length;
      bytes = bytes.subarray(part.length);
      if (this.size % chunkBytes !== 0) continue;
      await this.#store.put(this.#key + index, chunk).then(
        () => (this.#chunks[index] = undefined),
        () => {},
      );
    }
  }

  /** @param {number} offset @param {number} count */
  async read(offset, count) {
    if (offset + count > this.size) throw new Error("the file is shorter than that");
    const bytes = new Uint8Array(count);
    for (let done = 0; done < count;) {
      const chunk = await this.#chunk(Math.floor((offset + done) / chunkBytes));
      const part = chunk.subarray((offset + done) % chunkBytes).subarray(0, count - done);
      bytes.set(part, done);
      done += part.length;
    }
    return bytes;
  }

  /** @param {number} size */
  truncate(size) {
    this.size = size;
  }

  close() {}
}

class OrdinaryFile {
  /** @type {(() => void) | undefined} */
  unlock;
  #fs;
  #stream;

  /** @param {EmscriptenFS} fs @param {string} path @param {number} mode As File::Mode. */
  constructor(fs, path, mode) {
    const [writeOnly, create, exclusive, append] = [0o1, 0o100, 0o200, 0o2000];
    this.#fs = fs;
    this.#stream = fs.open(path, writeOnly | create | [exclusive, 0, append][mode], 0o666);
    this.path = path;
  }

  get size() {
    return this.#fs.llseek(this.#stream, 0, 2);
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    this.#fs.write(this.#stream, bytes, 0, bytes.length);
  }

  /** @param {number} size */
  truncate(size) {
    this.#fs.ftruncate(this.#stream.fd, size);
    this.#fs.llseek(this.#stream, size, 0);
  }

  close() {
    this.#fs.close(this.#stream);
    this.unlock?.();
  }
}

/**
 * Brings the kept files from the store, and returns the services that file.cpp asks for.
 * @param {EmscriptenFS} fs
 * @param {Store} store
 * @returns {Promise<Services>}
 */
export async function fileServices(fs, store) {
  const tab = `${temporary}${crypto.randomUUID()}/`;
  /** @type {Map<number, OrdinaryFile | TemporaryFile>} */
  const open = new Map();
  let opened = 0;

  /** @param {OrdinaryFile | TemporaryFile} file */
  const add = (file) => (open.set(++opened, file), opened);
  /** @param {number} handle */
  const fileOf = (handle) => /** @type {OrdinaryFile & TemporaryFile} */ (open.get(handle));
  /** @param {string} path */
  const isLocked = (path) => [...open.keys()].map(fileOf).some((file) => file.unlock && file.path === path);

  /** Makes the files that start so like the store's, which another tab may have changed. @param {string} prefix */
  async function fetchKept(prefix) {
    const keys = await store.keys(prefix);
    const folder = prefix.slice(0, prefix.lastIndexOf("/") + 1);
    fs.mkdirTree(folder);
    for (const path of fs.readdir(folder).map((name) => folder + name)) {
      if (prefix !== folder && path.startsWith(prefix) && !path.endsWith(".lock")) fs.unlink(path);
    }
    for (const path of keys) {
      fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      const { bytes, time } = await store.get(path);
      fs.writeFile(path, bytes);
      fs.utime(path, time, time); // which says which copy was used last
    }
  }

  /** A tab holds a lock for as long as it lives, so the rest are from tabs that are gone. */
  async function removeOldTemporaries() {
    const keys = await store.keys(temporary);
    for (const other of new Set(keys.map((key) => key.slice(0, tab.length)))) {
      const unlock = await store.lock(other);
      if (!unlock) continue;
      for (const key of keys) if (key.startsWith(other)) await store.remove(key);
      unlock();
    }
  }

  // With no storage the program runs as it would for a new user, and says so when it has work to keep.
  const goOn = () => {};
  await store.lock(tab);
  await fetchKept(kept).catch(goOn);
  removeOldTemporaries().catch(goOn);

  return {
    open: ({ text, first }) => add(new OrdinaryFile(fs, text, first)),
    openTemporary: () => add(new TemporaryFile(store, `${tab}${opened}/`)),
    write: ({ first, bytes }) => fileOf(first).write(bytes),
    read: ({ first, second, text }) => fileOf(first).read(second, Number(text)),
    truncate: ({ first, second }) => fileOf(first).truncate(second),
    size: ({ first }) => fileOf(first).size,
    close: ({ first }) => {
      fileOf(first).close();
      open.delete(first);
    },
    isLocked: ({ text }) => isLocked(text),
    lock: async ({ first }) => {
      const file = fileOf(first);
      if (file.unlock || isLocked(file.path)) return Boolean(file.unlock);
      const isKept = file.path.startsWith(kept);
      file.unlock = isKept ? await store.lock(file.path) : goOn;
      // NAME.lock stands for the files NAME.*.
      if (file.unlock && isKept) await fetchKept(file.path.replace(/[^.]*$/, "")).catch(goOn);
      return Boolean(file.unlock);
    },
    move: async ({ text: from, bytes }) => {
      const to = new TextDecoder().decode(bytes);
      if (to.startsWith(kept)) await store.put(to, fs.readFile(from));
      fs.rename(from, to);
      if (from.startsWith(kept) && !from.endsWith(".part")) await store.remove(from);
    },
    remove: async ({ text }) => {
      if (text.startsWith(kept)) await store.remove(text).catch(goOn);
      fs.unlink(text);
    },
  };
}
