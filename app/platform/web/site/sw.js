// The service worker. It adds the two headers without which a browser allows no threads, and keeps
// the site for use offline. contents.js, which scripts/package writes, gives each file's hash. A
// file is stored under its hash and checked against it, so two uploads are never mixed.
importScripts("contents.js");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const site = worker.registration.scope;
const hashes = new Map(Object.entries({ ...contents.first, ...contents.later }));
const openCache = () => caches.open(`looplab ${site}`);

/** @param {string} file */
const keyOf = (file) => `${site}${file}?${encodeURIComponent(String(hashes.get(file)))}`;

/** @type {Map<string, Promise<Response>>} So that no file is fetched twice at once. */
const arriving = new Map();

/**
 * @param {string} file
 * @param {(bytes: number) => void} onBytes
 */
async function download(file, onBytes) {
  const response = await fetch(site + file, { cache: "no-cache" });
  if (!response.ok || !response.body) throw new Error(`${file}: the server answered ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  // Some hosts add lines of their own to each page, so a page also states its hash.
  const wanted = String(hashes.get(file));
  if (file.endsWith(".html") ? !new TextDecoder().decode(bytes).includes(wanted) : hash !== wanted)
    throw new Error(`${file} is not from the same upload as the other files`);
  const whole = new Response(bytes, {
    headers: { "Content-Type": response.headers.get("Content-Type") ?? "" },
  });
  // With no room to keep it, the site still works online.
  await openCache()
    .then((cache) => cache.put(keyOf(file), whole.clone()))
    .catch(() => {});
  return whole;
}

/**
 * @param {string} file
 * @param {(bytes: number) => void} onBytes
 */
async function obtain(file, onBytes = () => {}) {
  const stored = await openCache()
    .then((cache) => cache.match(keyOf(file)))
    .catch(() => {});
  if (stored) return stored;
  const coming = arriving.get(file) ?? download(file, onBytes).finally(() => arriving.delete(file));
  arriving.set(file, coming);
  return (await coming).clone();
}

/** @param {{share?: number, problem?: string}} news */
async function tellPages(news) {
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) page.postMessage(news);
}

async function install() {
  let bytes = 0;
  /** @param {number} more */
  const onBytes = (more) => tellPages({ share: (bytes += more) / contents.firstBytes });
  try {
    await Promise.all(Object.keys(contents.first).map((file) => obtain(file, onBytes)));
  } catch (problem) {
    await tellPages({ problem: /** @type {Error} */ (problem).message });
    throw problem; // any earlier upload stays in use
  }
  await worker.skipWaiting();
}

async function removeOtherUploads() {
  const wanted = new Set([...hashes.keys()].map(keyOf));
  const cache = await openCache();
  for (const request of await cache.keys()) if (!wanted.has(request.url)) await cache.delete(request);
}

async function fetchTheRest() {
  for (const file of hashes.keys()) await obtain(file);
}

/** @param {string} file */
async function serve(file) {
  const response = await obtain(file);
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { headers });
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(removeOtherUploads().catch(() => {})));

// A page sends this after its first frame, and hears when all is stored.
worker.addEventListener("message", (event) =>
  event.waitUntil(fetchTheRest().then(() => event.source?.postMessage({ complete: true }))),
);

worker.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  const file = decodeURI(address.slice(site.length)) || "index.html";
  if (address.startsWith(site) && hashes.has(file)) event.respondWith(serve(file));
});
