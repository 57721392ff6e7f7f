// Starts Python with the app in it. Importing the app takes a while, so that is done once and its memory is kept.
import { ROOT, cacheName, read } from "./pieces.js";
import { openStore, watchWrites } from "./store.js";

const DATA = "/data";
const DATABASE = `${DATA}/companion.sqlite3`;
const REPLACED = `${DATA}/replaced`;
const PUBLISHED = "/own";
const PACKS = ["libraries", "app"];
const IMPORTS = ["flask", "flask_smorest", "companion.app.core", "companion.static_site.bridge"];
// What `prepare` keeps for later starts.
const KEPT = ["memory", ...PACKS].map((name) => `${ROOT}/${name}`);
const RUNTIME = `${location.origin}/no-such-folder/`;
const PATIENCE = 60000;
// Writing some 50 MB would hold up the page that is waiting, so that gets this long first.
const FIRST_PAGE = 2000;

const breathe = () => new Promise((resume) => setTimeout(resume));

const bytesOf = async (body) => new Uint8Array(await (await body).arrayBuffer());

function unpack(FS, bytes) {
  let at = bytes.indexOf(10) + 1;
  let folder;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    const parent = `/${name.slice(0, name.lastIndexOf("/"))}`;
    if (parent !== folder) FS.mkdirTree((folder = parent));
    FS.writeFile(`/${name}`, bytes.subarray(at, (at += size)), { canOwn: true });
  }
}

// Browsers have only gzip, with which compiled Python is too large a download. Python itself has xz.
function decompress(pyodide, bytes) {
  pyodide.FS.writeFile("/tmp/pack.xz", bytes, { canOwn: true });
  pyodide.runPython(`import lzma, shutil
with lzma.open("/tmp/pack.xz") as packed, open("/tmp/pack", "wb") as pack: shutil.copyfileobj(packed, pack)`);
  const pack = pyodide.FS.readFile("/tmp/pack");
  for (const path of ["/tmp/pack.xz", "/tmp/pack"]) pyodide.FS.unlink(path);
  return pack;
}

async function makeModule(glue, settings, memory) {
  const module = await new Function(await (await glue).text())()(settings);
  // Pyodide copies the memory in without first making room for it.
  if (memory) module.growMemory((await memory).byteLength);
  return module;
}

async function load(release, loadPyodide, options) {
  const [glue, wasm, stdlib, own] = ["glue", "wasm", "stdlib", "own"].map((name) => read(release, name));
  const files = { [`${RUNTIME}pyodide.asm.wasm`]: wasm, [`${RUNTIME}python_stdlib.zip`]: stdlib };
  await Promise.all([glue, wasm, stdlib, own]);
  const createPyodideModule = (settings) => makeModule(glue, settings, options._loadSnapshot);
  // Pyodide fetches its two large files, and a worker's own requests don't pass through it.
  const outside = fetch;
  const asWasm = { headers: { "Content-Type": "application/wasm" } };
  self.fetch = (url, ...more) => files[url]?.then((blob) => new Response(blob, asWasm)) ?? outside(url, ...more);
  const lockFileContents = { info: release.about, packages: {} };
  const env = { PYTHONDONTWRITEBYTECODE: "1" };
  // It only logs a failure to start, and would leave us waiting.
  const never = new Promise((_, reject) => setTimeout(reject, PATIENCE, new Error("Python did not start.")));
  try {
    const starting = loadPyodide({ indexURL: RUNTIME, packageBaseUrl: RUNTIME, lockFileContents, createPyodideModule, env, ...options });
    const pyodide = await Promise.race([starting, never]);
    unpack(pyodide.FS, await bytesOf(own));
    return pyodide;
  } finally {
    self.fetch = outside;
  }
}

// Gives Python with the app in it and no data. `onProgress` hears the share of the steps that are done, from 0 to 1.
export async function prepare(release, loadPyodide, onProgress = () => {}) {
  const [pyodide, ...packed] = await Promise.all([
    load(release, loadPyodide, { _makeSnapshot: true }),
    ...PACKS.map((name) => bytesOf(read(release, name))),
  ]);
  const packs = packed.map((bytes) => decompress(pyodide, bytes));
  for (const pack of packs) unpack(pyodide.FS, pack);
  const given = JSON.stringify([DATA, PUBLISHED, location.origin + ROOT, `/release-${release.id}/page.js`]).slice(1, -1);
  const steps = [
    "import sys; sys.path.insert(0, '/app')",
    ...IMPORTS.map((name) => `import ${name}`),
    `bridge = companion.static_site.bridge.make_bridge(${given}); bridge.prepare()`,
  ];
  for (const [done, step] of steps.entries()) {
    onProgress((done + 1) / (steps.length + 1));
    // A browser stops a worker that is busy for too long.
    await breathe();
    pyodide.runPython(step);
  }
  setTimeout(keep, FIRST_PAGE, release, [pyodide.makeMemorySnapshot(), ...packs]);
  return pyodide;
}

// Nobody waits for this. If it fails, as with no room, the next start is a slow one.
async function keep(release, contents) {
  try {
    const cache = await caches.open(cacheName(`release-${release.id}`));
    for (const [n, path] of KEPT.entries()) await cache.put(path, new Response(contents[n]));
  } catch (error) {
    console.warn(error);
  }
}

async function resume(release, loadPyodide) {
  const cache = await caches.open(cacheName(`release-${release.id}`));
  const kept = await Promise.all(KEPT.map((path) => cache.match(path)));
  if (!kept.every(Boolean)) return prepare(release, loadPyodide);
  const [memory, ...packs] = kept.map(bytesOf);
  try {
    const pyodide = await load(release, loadPyodide, { _loadSnapshot: memory });
    for (const pack of packs) unpack(pyodide.FS, await pack);
    return pyodide;
  } catch {
    return prepare(release, loadPyodide);
  }
}

const firstKept = () => ({ jar: [], epoch: crypto.randomUUID().slice(0, 8), files: {} });

// Gives a function from a request to its answer. That changes only memory: the answer's `change` is what to store.
function wake(pyodide, { bytes = [], kept = firstKept(), replaced = {} } = {}) {
  const { FS } = pyodide;
  FS.mkdirTree(REPLACED);
  if (bytes.length) FS.writeFile(DATABASE, bytes, { canOwn: true });
  for (const [name, content] of Object.entries(replaced)) FS.writeFile(`${REPLACED}/${name}`, content, { canOwn: true });
  const takeWrites = watchWrites(FS, DATABASE);
  pyodide.globals.get("bridge").wake(JSON.stringify(kept));
  const call = pyodide.runPython("lambda method, url, headers, body, may_fetch: bridge.answer(method, url, headers, body.to_bytes(), may_fetch)");
  return ({ method = "GET", url, headers = [], body = new Uint8Array() }, mayFetch = false) => {
    const result = call(method, url, JSON.stringify(headers), body, mayFetch);
    const [text, content] = result.toJs();
    result.destroy();
    const head = JSON.parse(text);
    if (head.needs) return head;
    kept = head.kept ?? kept;
    const writes = takeWrites(head.kept || head.replaced);
    const copies = head.replaced && Object.fromEntries(head.replaced.map((name) => [name, FS.readFile(`${REPLACED}/${name}`)]));
    return { ...head, content, change: writes && { ...writes, kept, replaced: copies } };
  };
}

// `prepared` is what `prepare` gave, if this worker still has that.
export async function start(release, loadPyodide, prepared) {
  const [pyodide, store] = await Promise.all([prepared ?? resume(release, loadPyodide), openStore()]);
  function add(pack) {
    unpack(pyodide.FS, pack);
    pyodide.runPython("import importlib; importlib.invalidate_caches()");
  }
  return { answer: wake(pyodide, store), store, add };
}
