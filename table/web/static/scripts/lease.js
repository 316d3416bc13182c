// A browser allows six connections to a server, and a feed keeps one. So its pages share a few leases on feeds.
// They are kept in storage, since a page that is served over plain HTTP gets no locks.

import { recall, remember } from "./storage.js";

const LEASES = ["feed-1", "feed-2", "feed-3"];
const LEASE_MILLISECONDS = 12_000;

const thisPage = `${Math.random()}`;

/** @param {string} lease */
function holderOf(lease) {
  const [page, until] = recall("localStorage", lease)?.split(" ") ?? [];
  return Number(until) > Date.now() ? page : null;
}

const ownLease = () => LEASES.find((lease) => holderOf(lease) === thisPage);

/** Takes or renews one, if it can. Of two pages that take the same at once, one finds out as it renews. */
export function takeLease() {
  const lease = ownLease() ?? LEASES.find((each) => !holderOf(each));
  if (lease) remember("localStorage", lease, `${thisPage} ${Date.now() + LEASE_MILLISECONDS}`);
  return Boolean(lease);
}

export function returnLease() {
  const lease = ownLease();
  if (lease) remember("localStorage", lease, null);
}

addEventListener("pagehide", returnLease);
