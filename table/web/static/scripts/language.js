// The link to the other language, where the page has one. It keeps the rest of the address, such as the key.
import { byId } from "./page.js";

export function offerOtherLanguage() {
  const link = byId("language");
  if (!link) return;
  const query = new URLSearchParams(location.search);
  query.set("lang", link.lang);
  link.search = `${query}`;
}
