// The service worker that stands in for a server. All tabs share it, so the data has one writer.
import { languageFor } from "./language.js";
import { ROOT, cacheName, download, dropOthers, languagePacks } from "./pieces.js";
import { prepare, start } from "./python.js";
import { endStreams, listen, publish } from "./streams.js";

const TABLE = /^\/t\/[^/]+$/;
const EVENTS = /^(\/api\/v1\/tables\/[^/]+)\/events$/;
const FROM_THE_HOST = /^\/(sw\.js|NOTICE\.txt|site-files\.txt|pieces\/|pyodide-)/;
const HOSTS_FILES = /^\/(release-|manifest\.webmanifest$)/;
const LANGUAGE_PATIENCE = 20000;
const MOST_TABLES = 8;
const news = new BroadcastChannel(cacheName("news"));

const within = ({ pathname }) => (pathname.startsWith(`${ROOT}/`) ? pathname.slice(ROOT.length) : null);
const responseOf = ({ status, headers, content }) => new Response([204, 304].includes(status) ? null : content, { status, headers });

class Cleared extends Error {}

// For when Python can't answer.
function refusal(request, error, words) {
  const language = languageFor(words, request.url);
  const says = words[language];
  const cleared = error instanceof Cleared;
  const known = cleared ? says.cleared : error.name === "QuotaExceededError" && says.full;
  const message = known || `${says.stopped} (${`${error}`.trim().split("\n").pop()})`;
  if (request.mode !== "navigate") return new Response(JSON.stringify({ message, errors: {} }), { status: 503, headers: { "Content-Type": "application/json" } });
  const escaped = (text) => text.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt()};`);
  const page = `<!doctype html><html lang="${language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>Table Companion</title>
${cleared ? '<meta http-equiv="refresh" content="5">' : ""}<main><h1>${escaped(says.failed)}</h1><p>${escaped(message)}</p><p><a href="${ROOT}/">${escaped(says.home)}</a></p></main>`;
  return new Response(page, { status: 503, headers: { "Content-Type": "text/html" } });
}

// What a browser would have added on the way to a server.
async function describe(request, url = request.url) {
  const ours = request.mode !== "navigate" || request.referrer.startsWith(`${location.origin}/`);
  const headers = [...request.headers].filter(([name]) => name !== "accept-language");
  headers.push(["Sec-Fetch-Site", ours ? "same-origin" : "cross-site"]);
  headers.push(["Accept-Language", navigator.languages.join(",")]);
  if (request.credentials === "omit") headers.push(["Cookie", ""]);
  return { method: request.method, url: url.split("#")[0], headers, body: new Uint8Array(await request.arrayBuffer()) };
}

export function serve(release, loadPyodide) {
  const files = () => caches.open(cacheName(`release-${release.id}`));
  let turn = Promise.resolve();
  let app, prepared, fetching;
  let noLanguagesUntil = 0;

  // A browser may clear the caches at any time, and so may any other site on this origin.
  function fetchWhatIsMissing(onProgress) {
    fetching ??= Promise.allSettled([download(release, onProgress), fetchFiles()]).then((outcomes) => {
      fetching = null;
      for (const { reason } of outcomes) if (reason) throw reason;
    });
    return fetching;
  }

  async function fetchFiles() {
    const cache = await files();
    const fetchOne = async (path) => (await cache.match(path)) ?? cache.add(new Request(path, { cache: "no-cache" }));
    await Promise.all(release.files.map((path) => fetchOne(ROOT + path)));
  }

  async function startApp() {
    try {
      await fetchWhatIsMissing();
    } catch (error) {
      if (error.name === "QuotaExceededError") throw error;
      // The host may have only a newer release by now.
      registration.update().catch(() => {});
      registration.waiting?.postMessage("take over now");
      throw new Cleared();
    }
    const python = prepared;
    prepared = null;
    return start(release, loadPyodide, python);
  }

  function stop() {
    app?.store.close();
    app = null;
  }

  // With no connection the app carries on in English, and does not make every tap wait for another try.
  async function addLanguages(codes) {
    const late = new Promise((resolve) => setTimeout(resolve, LANGUAGE_PATIENCE));
    const packs = await Promise.race([languagePacks(release, codes).catch(() => {}), late]);
    if (packs) packs.forEach(app.add);
    else noLanguagesUntil = Date.now() + LANGUAGE_PATIENCE;
  }

  // One at a time, and each is answered only once what it changed is stored.
  function ask(request, described) {
    turn = turn.then(async () => {
      try {
        app ??= await startApp();
        let answer = app.answer(described, Date.now() > noLanguagesUntil);
        if (answer.needs) {
          await addLanguages(answer.needs);
          answer = app.answer(described);
        }
        if (answer.change) await app.store.save(answer.change);
        if (answer.restored) stop();
        if (answer.change) setTimeout(publish);
        return responseOf(answer);
      } catch (error) {
        // Memory is now ahead of the store, so the next request starts again from the store.
        stop();
        return refusal(request, error, release.words);
      }
    });
    return turn;
  }

  // With Python stopped, a table's page is given at once, and draws its last screen from what it has kept.
  async function table(event, url) {
    const cache = await files();
    const shell = !app && (await cache.match(url.pathname));
    if (shell) return shell;
    const response = await ask(event.request, await describe(event.request));
    if (response.ok) event.waitUntil(keepShell(cache, url.pathname, response.clone()).catch(() => {}));
    return response;
  }

  async function keepShell(cache, path, response) {
    const html = (await response.text()).replace(/<!--view-->[^]*?<!--\/view-->/g, "");
    const headers = [...response.headers].filter(([name]) => name !== "content-length");
    await cache.put(path, new Response(html, { headers }));
    await dropShells(MOST_TABLES);
  }

  async function dropShells(spared) {
    const cache = await files();
    const tables = (await cache.keys()).filter((key) => TABLE.test(within(new URL(key.url))));
    await Promise.all(tables.reverse().slice(spared).map((key) => cache.delete(key)));
  }

  // Each is kept once it has been asked for, so that a table's last screen needs no Python.
  async function staticFile(event, url) {
    const cache = await files();
    const kept = await cache.match(url.pathname);
    if (kept) return kept;
    const response = await ask(event.request, await describe(event.request));
    if (response.status === 200) event.waitUntil(cache.put(url.pathname, response.clone()).catch(() => {}));
    return response;
  }

  async function respond(event, url, path) {
    const { request } = event;
    if (request.mode === "navigate" && app) event.waitUntil(fetchWhatIsMissing().catch(() => {}));
    // The reader has chosen a language, and the tables' kept pages may be in another.
    if (request.mode === "navigate" && (url.searchParams.has("lang") || url.searchParams.has("names"))) await dropShells(0);
    if (request.method === "GET" && path.startsWith("/static/")) return staticFile(event, url);
    if (request.method === "GET" && HOSTS_FILES.test(path)) return (await (await files()).match(url.pathname)) ?? fetch(request);
    if (request.method === "GET" && TABLE.test(path)) return table(event, url);
    if (path === "/index.html") return Response.redirect(`${ROOT}/`);
    const watched = request.method === "GET" && EVENTS.exec(path);
    const described = await describe(request, watched ? url.origin + ROOT + watched[1] + url.search : request.url);
    return watched ? listen(() => ask(request, described), event.clientId) : ask(request, described);
  }

  // The release runs, on no data, before it may replace another. So it arrives whole or not at all.
  async function install() {
    let stage = "download";
    try {
      const report = (share) => news.postMessage({ stage, share });
      await fetchWhatIsMissing(report);
      stage = "prepare";
      report(0);
      prepared = await prepare(release, loadPyodide, report);
    } catch (error) {
      news.postMessage({ failed: error.name === "QuotaExceededError" ? "storage" : stage, error: `${error}` });
      throw error;
    }
  }

  async function takeOver() {
    registration.active?.postMessage("make way");
    await skipWaiting();
  }

  async function takeOverIfNoGameIsOpen() {
    const tabs = await clients.matchAll({ includeUncontrolled: true });
    if (!tabs.some((tab) => within(new URL(tab.url))?.startsWith("/t/"))) await takeOver();
  }

  addEventListener("install", (event) => event.waitUntil(install()));
  addEventListener("activate", (event) => event.waitUntil(clients.claim().then(() => dropOthers(release))));
  // Any message at all keeps a worker awake.
  addEventListener("message", (event) => {
    if (event.data === "claim") event.waitUntil(clients.claim());
    if (event.data === "make way") endStreams();
    if (event.data === "take over") event.waitUntil(takeOverIfNoGameIsOpen());
    if (event.data === "take over now") event.waitUntil(takeOver());
  });
  addEventListener("fetch", (event) => {
    const url = new URL(event.request.url);
    const path = url.origin === location.origin && within(url);
    if (path && !FROM_THE_HOST.test(path)) event.respondWith(respond(event, url, path));
  });
}
