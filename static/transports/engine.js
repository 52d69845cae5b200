// The worker: starts Pyodide, and passes each call to app/hosts/worker/host.py.
// Its first message says where the engine's files are. Each later one is a call.
import { fetchVersioned } from "./versioned.js";

/** @type {{folder: string, files: Record<string, string>, build: object, bytes: number, page: string}} */
let engine;
let received = 0;

/** @param {string} name */
const addressOf = (name) => engine.folder + engine.files[name];

/** @param {string} name */
async function download(name) {
  const { body } = await fetchVersioned(addressOf(name));
  const counter = new TransformStream({
    transform(chunk, stream) {
      received += chunk.length;
      if (received < engine.bytes) postMessage({ loaded: received / engine.bytes });
      stream.enqueue(chunk);
    },
  });
  return /** @type {ReadableStream} */ (body)
    .pipeThrough(counter)
    .pipeThrough(new DecompressionStream("gzip"));
}

/** As app/hosts/worker/packs.py wrote it. @param {string} name */
const fetchPack = async (name) =>
  new Uint8Array(await new Response(await download(name)).arrayBuffer());

/** @param {any} disk Emscripten's file system. @param {Uint8Array} pack */
function unpack(disk, pack) {
  let at = pack.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, at)));
  for (const [path, size] of Object.entries(sizes)) {
    disk.mkdirTree(`/${path}`.replace(/[^/]*$/, ""));
    disk.writeFile(`/${path}`, pack.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

async function startPython() {
  const [loader, glue, wasm, ...packs] = await Promise.all([
    import(addressOf("loader")),
    import(addressOf("glue")),
    download("wasm").then((body) =>
      WebAssembly.compileStreaming(
        new Response(body, { headers: { "Content-Type": "application/wasm" } }),
      ),
    ),
    fetchPack("first"),
    fetchPack("service"),
  ]);
  // Pyodide would fetch its own two files, which are here already, in another form.
  const [{ fetch }, { instantiateStreaming }] = [globalThis, WebAssembly];
  globalThis.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports),
  });
  const pyodide = await loader.loadPyodide({
    indexURL: engine.folder,
    createPyodideModule: glue.default,
    lockFileContents: { info: engine.build, packages: {} },
    env: {
      PYTHONPATH: "/lib/python3.14",
      PYDANTIC_DISABLE_PLUGINS: "1",
      PYTHONDONTWRITEBYTECODE: "1",
    },
    fsInit: async (/** @type {any} */ disk) => {
      for (const pack of packs) unpack(disk, pack);
    },
  });
  globalThis.fetch = fetch;
  WebAssembly.instantiateStreaming = instantiateStreaming;
  return pyodide;
}

async function startHost() {
  const pyodide = await startPython();
  const settings = pyodide.FS.readFile("/settings.json", { encoding: "utf8" });
  const host = pyodide.pyimport("neurontrace.hosts.worker.host").Host(settings, engine.page);
  // Each look-up of a method makes a new proxy.
  const [answerText, importFiles] = [host.answer, host.import_files];
  /** @type {Map<string, Promise<void>>} */
  const arriving = new Map();

  /** @param {string} name */
  async function bring(name) {
    // A compiled module cannot be imported twice, so what it may import in turn comes with it.
    const [pack] = await Promise.all([fetchPack(name), name === "rest" && need("later")]);
    unpack(pyodide.FS, pack);
    host.arrived(name);
  }

  /** @param {string} name @returns {Promise<void>} */
  function need(name) {
    const arrival = arriving.get(name) ?? bring(name);
    arriving.set(name, arrival);
    arrival.catch(() => arriving.delete(name));
    return arrival;
  }

  /** @param {{name: string, body: string, files?: object[]}} call */
  return async function answer({ name, body, files }) {
    for (;;) {
      const began = performance.now();
      const text = files ? importFiles(files, body) : answerText(name, body);
      if (!text.startsWith('{"wanted"')) return { text, took: performance.now() - began };
      await need(JSON.parse(text).wanted);
    }
  };
}

/** @param {any} error */
const giveUp = (error) => postMessage({ broken: error?.message ?? String(error) });

self.onmessage = ({ data }) => {
  engine = data;
  const started = startHost();
  started.then(() => postMessage({ ready: true }), giveUp);
  self.onmessage = async ({ data: { id, ...call } }) => {
    try {
      postMessage({ id, ...(await (await started)(call)) });
    } catch (error) {
      if (Object(error).pyodide_fatal_error) giveUp(error);
      else postMessage({ id, failure: String(error) });
    }
  };
};
