// The browser's storage, as the Store of files.js: one table of bytes in IndexedDB.

const table = "files";

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("looplab", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(table);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onclose = () => (database = undefined); // as when the user clears the site's data
      resolve(request.result);
    };
  });
}

/**
 * Settles when the transaction is complete, as a full disk shows only then.
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest} start
 * @returns {Promise<any>}
 */
async function transact(mode, start) {
  const transaction = (await (database ??= openDatabase())).transaction(table, mode);
  const request = start(transaction.objectStore(table));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error("the storage has refused"));
  });
}

/** @type {import("./files.js").Store} */
export const store = {
  put: (key, bytes) => transact("readwrite", (files) => files.put({ bytes, time: Date.now() }, key)),
  get: (key) => transact("readonly", (files) => files.get(key)),
  remove: (key) => transact("readwrite", (files) => files.delete(key)),
  keys: (prefix) =>
    transact("readonly", (files) => files.getAllKeys(IDBKeyRange.bound(prefix, prefix + "\uffff"))),
  // The browser frees a tab's locks when it closes or crashes. One that refuses locks also stores nothing.
  lock: (name) =>
    new Promise((resolve) => {
      navigator.locks
        .request(`looplab ${name}`, { ifAvailable: true }, (lock) =>
          lock ? new Promise((unlock) => resolve(() => unlock(undefined))) : resolve(undefined),
        )
        .catch(() => resolve(() => {}));
    }),
};
