// Calling the server.
import { loadMessages } from "./i18n.js";
import { overSocket } from "./socket.js";

/** The server understood and said no. As a Notice, it says why in the page's language. */
export class Refusal extends Error {
  /** @param {number} status @param {{type: string, msg: string, ctx: Record<string, string | number>}} fault */
  constructor(status, fault) {
    super(fault.msg);
    this.status = status;
    this.key = `error.${fault.type}`;
    this.facts = fault.ctx;
  }
}

/** @param {unknown} error @returns {Notice} */
export const asNotice = (error) => (error instanceof Refusal ? error : { key: "unreachable" });

/** The reply's JSON. Throws a Refusal, or another error if no answer came from the app. */
export async function answerOf(/** @type {Response} */ reply) {
  const content = await reply.json();
  if (reply.ok) return content;
  await loadMessages("errors");
  throw new Refusal(reply.status, content.detail[0]);
}

/** @param {string} path Relative, such as "api/view". @param {object} request @param {number} [seconds] */
export async function post(path, request, seconds = 4) {
  const body = JSON.stringify(request);
  // A network that went by POST may be in another process's cache than the socket's.
  const shortcut = path === "api/view" && !body.includes('"sha256"') && overSocket(body);
  const answer = shortcut && JSON.parse((await shortcut) ?? "null");
  // A refusal is asked for again, since a message has no status.
  if (answer && !answer.detail) return answer;
  const signal = AbortSignal.timeout(Math.round(seconds * 1000 + body.length / 50));
  // No content type: the server needs none, and a sandboxed frame is spared a preflight.
  return answerOf(await fetch(path, { method: "POST", body, signal }));
}

/** Short ways to tell the server which network is meant: its name, or its SHA-256. */
export const references = /** @type {WeakMap<Network, string | {sha256: string}>} */ (
  new WeakMap()
);

/**
 * Post a request that holds a `network`, sending a large one only when the server lacks it.
 * @template {{network: Network}} R
 * @param {string} path @param {R} request @param {number} [seconds]
 * @returns {Promise<any>}
 */
export async function postNetwork(path, request, seconds) {
  const { network } = request;
  try {
    const reply = await post(
      path,
      { ...request, network: references.get(network) ?? network },
      seconds,
    );
    if (reply.sha256) references.set(network, { sha256: reply.sha256 });
    return reply;
  } catch (error) {
    const missed = error instanceof Refusal && error.status === 409 && references.delete(network);
    if (missed) return postNetwork(path, request, seconds);
    throw error;
  }
}

/** @type {Map<string, Network>} */
const named = new Map();

/** @param {string} name @returns {Promise<Network>} */
export async function namedNetwork(name) {
  const network =
    named.get(name) ?? (await answerOf(await fetch(`api/networks/${encodeURIComponent(name)}`)));
  named.set(name, network);
  references.set(network, name);
  return network;
}
