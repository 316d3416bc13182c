// Run in a page by looks.py. It gives the faults of the layout, in words.
() => {
  const CONTROLS = "button, a[href], input, select, textarea, summary";
  const NAMES = "bdi, h1, h2, h3, .name, .statuses span, button, label";
  const SCROLLS_SIDEWAYS = "#viewport, input, textarea, select"; // a large map, a field
  const ENOUGH_LETTERS = 16; // a name may end in "…" once so much of it shows
  const FINGER = 40; // pixels

  const scope = [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
  const shown = (selector) =>
    [...scope.querySelectorAll(selector)].filter((each) => each.checkVisibility({ visibilityProperty: true }));
  const called = (each) => (each.id ? `#${each.id}` : `"${each.ariaLabel ?? (each.textContent.trim() || each.name)}"`);

  /** It and all that hold it, as far as one that floats. */
  function* holders(inner) {
    for (let outer = inner; outer; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      yield [outer, style];
      if (style.position === "fixed") return;
    }
  }

  /** The part that is not scrolled away, and the bar that it floats in, under which the rest may scroll. */
  function placeOf(control) {
    let { left, top, right, bottom } = control.getBoundingClientRect();
    let bar = null;
    for (const [outer, { overflow, position }] of holders(control)) {
      if (["sticky", "fixed"].includes(position)) bar ??= outer;
      if (overflow === "visible") continue;
      const box = outer.getBoundingClientRect();
      [left, top] = [Math.max(left, box.left), Math.max(top, box.top)];
      [right, bottom] = [Math.min(right, box.right), Math.min(bottom, box.bottom)];
    }
    return { control, bar, left, top, right, bottom };
  }

  const overlap = (one, other) =>
    one.bar === other.bar &&
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1 &&
    !one.control.contains(other.control);

  /** A bar that floats over the whole page must have nothing over it. */
  function isCovered({ control, bar, left, top, right, bottom }) {
    if (bar?.offsetParent !== document.body || bar.parentElement.closest(".panel")) return false;
    const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
    return bottom > top && uppermost && !control.disabled && !bar.contains(uppermost);
  }

  /** Whether its words spill out of its own box, or are cut by one that cannot be scrolled to show them. */
  function isClipped(name) {
    const own = [...name.childNodes].find((each) => each instanceof Text && each.data.trim());
    if (!own) return false;
    const range = document.createRange();
    range.selectNode(own);
    const words = range.getBoundingClientRect();
    const slack = parseFloat(getComputedStyle(name).fontSize) / 2; // a line's box is taller than its letters
    for (const [outer, style] of holders(name)) {
      if (/auto|scroll/.test(style.overflow)) return false;
      if (style.display === "inline" || (style.overflow === "visible" && outer !== name)) continue;
      const box = outer.getBoundingClientRect();
      const isWide = words.left < box.left - 1 || words.right > box.right + 1;
      const isTall = words.top < box.top - slack || words.bottom > box.bottom + slack;
      if (!isWide && !isTall) continue;
      const hasEllipsis = isWide ? style.textOverflow === "ellipsis" : style.webkitLineClamp !== "none";
      const share = isWide ? box.width / words.width : box.height / words.height;
      return !hasEllipsis || own.length * share < ENOUGH_LETTERS;
    }
    return false;
  }

  const scrollsSideways = (each) =>
    each.scrollWidth > each.clientWidth + 1 &&
    (each === document.documentElement || /auto|scroll/.test(getComputedStyle(each).overflowX));

  /** A label, or a row of the log, takes the touch for what it holds. */
  function isTooSmall(control) {
    const { width, height } = (control.closest("label, .opens") ?? control).getBoundingClientRect();
    return Math.round(Math.min(width, height)) < FINGER;
  }

  const controls = shown(CONTROLS);
  const places = controls.map(placeOf);
  const scrollers = [document.documentElement, scope, ...scope.querySelectorAll(`:not(svg *, ${SCROLLS_SIDEWAYS})`)];
  const touched = matchMedia("(pointer: coarse)").matches ? controls : [];
  return [
    ...places.flatMap((one, index) =>
      places
        .slice(index + 1)
        .filter((other) => overlap(one, other))
        .map((other) => `${called(one.control)} overlaps ${called(other.control)}`),
    ),
    ...places.filter(isCovered).map(({ control }) => `${called(control)} is covered`),
    ...shown(NAMES).filter(isClipped).map((each) => `${called(each)} is clipped`),
    ...scrollers.filter(scrollsSideways).map((each) => `${each.id ? `#${each.id}` : each.localName} scrolls sideways`),
    ...touched.filter(isTooSmall).map((each) => `${called(each)} is too small for a finger`),
  ];
};
