// A page whose scripts or styles did not all arrive is loaded again, once the server answers.
// This is no module and imports nothing, and the browser keeps it, so that it runs when the rest cannot.

addEventListener(
  "error",
  async ({ target }) => {
    if (!(target instanceof HTMLScriptElement || target instanceof HTMLLinkElement)) return;
    do await new Promise((resolve) => setTimeout(resolve, 2000));
    while (!(await fetch(location.href).catch(() => null))?.ok);
    location.reload();
  },
  { capture: true },
);
