// A release's files, downloaded in checked pieces. One that has arrived is never fetched again.
export const ROOT = new URL("..", import.meta.url).pathname.slice(0, -1);

// Two copies on one site share its caches. Phones already hold data under the prefix, so it never changes.
export const cacheName = (name) => `pocket:${ROOT}:${name}`;

const AT_ONCE = 6;
const address = (digest) => `${ROOT}/pieces/${digest}.bin`;
const ofLanguages = (release, codes) => codes.flatMap((code) => release.languages[code] ?? []);
// A mark for each language that has been read here, so that a new release brings it along.
const markOf = (code) => `${ROOT}/language/${code}`;

async function languagesInUse() {
  const marks = await (await caches.open(cacheName("languages"))).keys();
  return marks.map((request) => request.url.split("/").pop());
}

const needed = async (release) => [...Object.values(release.pieces).flat(), ...ofLanguages(release, await languagesInUse())];

async function fetchPiece(digest, fresh) {
  const response = await fetch(address(digest), { cache: fresh ? "reload" : "default" });
  const bytes = await new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
  const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-256", bytes))];
  if (!hash.map((byte) => byte.toString(16).padStart(2, "0")).join("").startsWith(digest)) throw new Error("A piece is damaged.");
  return bytes;
}

// Fetches whichever pieces the phone lacks. `onProgress` hears the share that is here, from 0 to 1.
export const download = async (release, onProgress) => fetchPieces(await needed(release), onProgress);

// Gives the packs of these languages, after the one that all languages need. Those that the phone lacks are fetched.
export async function languagePacks(release, wanted) {
  const codes = ["babel", ...wanted];
  await fetchPieces(ofLanguages(release, codes));
  const marks = await caches.open(cacheName("languages"));
  for (const code of codes) await marks.put(markOf(code), new Response());
  return Promise.all(codes.map(async (code) => new Uint8Array(await (await joined(release.languages[code])).arrayBuffer())));
}

async function fetchPieces(all, onProgress = () => {}) {
  const cache = await caches.open(cacheName("pieces"));
  const here = new Set((await cache.keys()).map((request) => new URL(request.url).pathname));
  const waiting = all.filter(([digest]) => !here.has(address(digest)));
  const sizeOf = (pieces) => pieces.reduce((sum, [, size]) => sum + size, 0);
  let left = sizeOf(waiting);

  async function work() {
    for (let piece; (piece = waiting.shift()); ) {
      const [digest, size] = piece;
      // The browser's own cache may hold a damaged copy.
      const bytes = await fetchPiece(digest).catch(() => fetchPiece(digest, true));
      await cache.put(address(digest), new Response(bytes));
      onProgress(1 - (left -= size) / sizeOf(all));
    }
  }

  const failed = (await Promise.allSettled(Array.from({ length: AT_ONCE }, work))).find((each) => each.reason);
  if (failed) throw failed.reason;
}

// One of the release's files, whole.
export const read = (release, name) => joined(release.pieces[name]);

async function joined(pieces) {
  const cache = await caches.open(cacheName("pieces"));
  return new Blob(await Promise.all(pieces.map(async ([digest]) => (await cache.match(address(digest))).blob())));
}

export async function dropOthers(release) {
  for (const name of await caches.keys()) {
    if (name.startsWith(cacheName("release-")) && name !== cacheName(`release-${release.id}`)) await caches.delete(name);
  }
  // A newer release may be on its way.
  if (registration.installing) return;
  const cache = await caches.open(cacheName("pieces"));
  const wanted = new Set((await needed(release)).map(([digest]) => address(digest)));
  for (const request of await cache.keys()) if (!wanted.has(new URL(request.url).pathname)) await cache.delete(request);
}
