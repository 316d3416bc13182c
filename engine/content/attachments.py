"""The files that a scenario names."""

from pathlib import Path

from ...events.store.images import digest_of
from .pictures import read_picture, to_image
from .validation import invalid


class Attachments:
    """Finds them in the scenario's folder, and gathers the images for the fight to keep.

    A scenario that was sent from elsewhere has no folder, and so can name no file.
    """

    def __init__(self, folder: Path | None, with_pictures: bool) -> None:
        self.folder, self.with_pictures = folder, with_pictures
        self.images: list[bytes] = []
        self._digests: dict[tuple[str, int], str] = {}  # many sheets may name one file

    def path_of(self, name: str) -> Path:
        """Raises ValidationError."""
        if self.folder is None:
            raise invalid("names-a-file")
        return self.folder / name

    def picture(self, name: str | None, pixels: int) -> str | None:
        """The hash of its image. Raises InputError."""
        if name is None:
            return None
        path = self.path_of(name)
        if not self.with_pictures:
            return None
        if (name, pixels) not in self._digests:
            self.images.append(image := to_image(read_picture(path), path, pixels))
            self._digests[name, pixels] = digest_of(image)
        return self._digests[name, pixels]
