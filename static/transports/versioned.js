// Fetching a file whose address holds its version, for both workers.

/** Any copy that the browser has is good, but a refusal that it has kept is not. @param {string} address */
export async function fetchVersioned(address) {
  let reply = await fetch(address, { cache: "force-cache", priority: "low" });
  if (!reply.ok) reply = await fetch(address, { cache: "reload", priority: "low" });
  if (!reply.ok) throw new Error(`${address}: ${reply.status}`);
  return reply;
}
