// The browser's storage, where there is any: some browsers give a file none, and some users allow none.

/** @typedef {"localStorage" | "sessionStorage"} Shelf */

/** @type {(shelf: Shelf, name: string) => string | null} */
export function recall(shelf, name) {
  try {
    return window[shelf].getItem(name);
  } catch {
    return null;
  }
}

/** @type {(shelf: Shelf, name: string, value: string | null) => void} */
export function remember(shelf, name, value) {
  try {
    if (value === null) window[shelf].removeItem(name);
    else window[shelf].setItem(name, value);
  } catch {
    // It then lasts as long as the page.
  }
}
