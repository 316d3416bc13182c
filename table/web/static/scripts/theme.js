// Light or dark: the system's choice, until the button makes another.

import { byId } from "./page.js";

export function offerThemes() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    root.dataset.theme =
      withStorage((storage) => storage.getItem("theme")) ?? (system.matches ? "dark" : "light");
  };
  apply();
  system.addEventListener("change", apply);
  byId("theme").addEventListener("click", () => {
    const theme = (root.dataset.theme = root.dataset.theme === "dark" ? "light" : "dark");
    withStorage((storage) => storage.setItem("theme", theme));
  });
}

/** @type {<Result>(use: (storage: Storage) => Result) => Result | null} */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // some browsers give a file no storage
  }
}
