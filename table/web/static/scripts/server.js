// Requests to the server, with the key if this page has one.

const key = new URLSearchParams(location.search).get("key");
const PATIENCE_MILLISECONDS = 30_000;

/** The server has answered, and said no. */
export class Denied extends Error {
  constructor({ reason, code }) {
    super(reason);
    this.code = code;
  }
}

export async function request(path, query, options) {
  const address = `${path}?${new URLSearchParams({ ...query, lang: document.documentElement.lang })}`;
  const response = await fetch(address, {
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    ...options,
  });
  if (!response.ok) throw new Denied(await response.json());
  return response;
}

/** An image's request can carry no header, so the key goes in its address. */
export const pictureAddress = (digest) => `_/pictures/${digest}${key ? `?${new URLSearchParams({ key })}` : ""}`;

export const get = (route, query) => json(route, query, {});

export const post = (route, body) => json(route, {}, { method: "POST", body });

async function json(route, query, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MILLISECONDS);
  try {
    return await (await request(`_/${route}`, query, { ...options, signal: patience.signal })).json();
  } finally {
    clearTimeout(timer);
  }
}
