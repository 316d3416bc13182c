// A picture is drawn only once it has loaded, so one that is slow or missing leaves the plain drawing.

/** @type {Map<string, string | null>} the addresses, by hash; null until it has loaded */
const pictures = new Map();
/** @type {{addressOf: (digest: string) => string | undefined, onLoad: () => void}} */
let pictureSource;

/**
 * @param {(digest: string) => string | undefined} addressOf
 * @param {() => void} onLoad
 */
export function loadPicturesFrom(addressOf, onLoad) {
  pictureSource = { addressOf, onLoad };
}

/**
 * @param {string | null | undefined} digest
 * @returns {string | null} its address, if it is ready to be drawn
 */
export function pictureOf(digest) {
  if (!digest) return null;
  if (!pictures.has(digest)) loadPicture(digest);
  return pictures.get(digest) ?? null;
}

/** @param {string} digest */
function loadPicture(digest) {
  pictures.set(digest, null);
  const address = pictureSource.addressOf(digest);
  if (!address) return;
  const image = new Image();
  image.addEventListener("load", () => {
    pictures.set(digest, address);
    pictureSource.onLoad();
  });
  image.src = address;
}
