// Requests to the server, with the key if this page has one.

import { data, mapValues, text } from "./page.js";

/** @typedef {Record<string, string | number | (string | number)[]>} Query */

export const key = new URLSearchParams(location.search).get("key");
const PATIENCE_MILLISECONDS = 30_000;

/** @param {number} milliseconds before asking again */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** The server has answered, and said no. */
export class Denied extends Error {
  /** @param {{reason: string, code: string}} denial */
  constructor({ reason, code }) {
    super(reason);
    this.code = code;
  }
}

/** It has said "not just now". */
export class Unavailable extends Denied {}

/** @param {Response} response */
async function errorIn(response) {
  const { status, headers } = response;
  const denial = await response.json().catch(() => null);
  const willPass = denial ? status === 503 && headers.has("Retry-After") : status > 500; // a proxy sends no JSON
  return new (willPass ? Unavailable : Denied)(denial ?? { reason: text("failed"), code: "failed" });
}

/**
 * Why a request came to nothing, in words.
 * @param {unknown} error
 */
export const reasonOf = (error) => (error instanceof Denied ? error.message : text("offline"));

/**
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} [options]
 */
export async function request(path, query, options) {
  const { lang } = document.documentElement;
  const address = `${path}?${new URLSearchParams({ ...mapValues(query, String), ...(data.view && { view: data.view }), lang })}`;
  const response = await fetch(address, {
    headers: key ? { Authorization: `Bearer ${key}` } : {},
    ...options,
  });
  if (!response.ok) throw await errorIn(response);
  return response;
}

/**
 * An image's request can carry no header, so the key goes in its address.
 * @param {string} digest
 */
export const pictureAddress = (digest) => `_/pictures/${digest}${key ? `?${new URLSearchParams({ key })}` : ""}`;

/** @type {(route: string, query?: Query) => Promise<any>} */
export const get = (route, query = {}) => json(route, query, {});

/** @type {(route: string, body: string, query?: Query) => Promise<any>} */
export const post = (route, body, query = {}) => json(route, query, { method: "POST", body });

/**
 * @param {string} route
 * @param {Query} query
 * @param {RequestInit} options
 */
async function json(route, query, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MILLISECONDS);
  try {
    return await (await request(`_/${route}`, query, { ...options, signal: patience.signal })).json();
  } finally {
    clearTimeout(timer);
  }
}
