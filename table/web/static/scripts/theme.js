// Light or dark: the system's choice, until the button makes another.

import { byId } from "./page.js";
import { recall, remember } from "./storage.js";

export function offerThemes() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    root.dataset.theme = recall("localStorage", "theme") ?? (system.matches ? "dark" : "light");
  };
  apply();
  system.addEventListener("change", apply);
  byId("theme").addEventListener("click", () => {
    root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark";
    remember("localStorage", "theme", root.dataset.theme);
  });
}
