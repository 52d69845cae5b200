/**
 * What the server put in the page.
 * @type {{language: string, languages: Record<string, string>, messages: Record<string, string>,
 *   tabs: Tab[], lesson: Lesson, lessonFound: boolean, trace: Trace | null, activations: string[],
 *   plane?: {x1: number[], x2: number[], size: number, hidden: boolean}, uploads: boolean,
 *   modules: string[], alphas: Record<string, number>, mostTerms: number}}
 */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");

/** The address of a file in static/, of this page's own version. @param {string} path */
export const asset = (path) => new URL(`../${path}`, import.meta.url).href;

/** @param {string} path @returns {Promise<any>} */
export async function loadJson(path) {
  const reply = await fetch(asset(path));
  if (!reply.ok) throw new Error(`${path}: ${reply.status}`);
  return reply.json();
}

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** Load static/css/NAME.css once. @param {string} name */
export function loadStyles(name) {
  if (!sheets.has(name)) {
    const link = document.createElement("link");
    Object.assign(link, { rel: "stylesheet", href: asset(`css/${name}.css`) });
    sheets.set(name, new Promise((onload, onerror) => Object.assign(link, { onload, onerror })));
    document.head.append(link);
  }
  return sheets.get(name);
}
