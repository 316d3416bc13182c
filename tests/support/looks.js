// Run in a page by looks.py. It gives the faults of the layout, in words.
() => {
  const CONTROLS = "button, a[href], input, select, textarea, summary";
  const NAMES = "bdi, .name, .statuses span, button, label";
  const ENOUGH_LETTERS = 16; // a name may be cut once so much of it shows

  const scope = [...document.querySelectorAll(":modal")].at(-1) ?? document.body;
  const shown = (selector) =>
    [...scope.querySelectorAll(selector)].filter(
      (each) => each.checkVisibility({ visibilityProperty: true }) && each.clientWidth !== 1,
    );
  const called = (each) => (each.id ? `#${each.id}` : `"${(each.ariaLabel ?? each.textContent).trim()}"`);

  /** The part that is not scrolled away, and the bar that it floats in, under which the rest may scroll. */
  function placeOf(control) {
    let { left, top, right, bottom } = control.getBoundingClientRect();
    let bar = null;
    for (let outer = control; outer !== document.body && !bar; outer = outer.parentElement) {
      const { overflow, position } = getComputedStyle(outer);
      if (["sticky", "fixed"].includes(position)) bar = outer;
      if (overflow === "visible") continue;
      const box = outer.getBoundingClientRect();
      [left, top] = [Math.max(left, box.left), Math.max(top, box.top)];
      [right, bottom] = [Math.min(right, box.right), Math.min(bottom, box.bottom)];
    }
    return { control, bar, left, top, right, bottom };
  }

  const overlap = (one, other) =>
    one.bar === other.bar &&
    !one.control.contains(other.control) &&
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 &&
    Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;

  const isClipped = ({ scrollWidth, clientWidth, textContent }) =>
    scrollWidth > clientWidth + 1 && (textContent.length * clientWidth) / scrollWidth < ENOUGH_LETTERS;

  const places = shown(CONTROLS).map(placeOf);
  return [
    ...places.flatMap((one, index) =>
      places
        .slice(index + 1)
        .filter((other) => overlap(one, other))
        .map((other) => `${called(one.control)} overlaps ${called(other.control)}`),
    ),
    ...shown(NAMES).filter(isClipped).map((each) => `${called(each)} is clipped`),
    ...[document.documentElement, scope]
      .filter((each) => each.scrollWidth > each.clientWidth + 1)
      .map((each) => `${each.localName} scrolls sideways`),
  ];
};
