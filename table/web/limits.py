"""What one host takes on. docs/limits.md states these."""

from attrs import frozen


@frozen
class Limits:
    open_fights: int = 200  # each takes half a megabyte, and a long one up to three
    forecasts: int = 4  # at once; the others wait, without a thread
    upload_bytes: int = 200_000_000
    rosters: int = 16  # that were uploaded, and are kept as they were read
    roster_sheets: int = 20_000  # in all of those
    body_pause_seconds: float = 30
    listeners_of_host: int = 5_000
    listeners_of_view: int = 500  # counted apart, so that watchers cannot crowd the game master out
    listeners_of_seat: int = 8
    seat_lines_a_second: float = 5
    seat_lines_at_once: int = 20
