"""Bounds well above real use. Input past one is refused before any work is done on it."""

LINE_LENGTH = 4_000
REQUEST_SIZE = 16 * LINE_LENGTH  # room for the longest line escaped in JSON, and the other fields
NAME_LENGTH = 100
ID_LENGTH = 200
NUMBER = 1_000_000
DICE_COUNT = 1_000
DIE_SIDES = 10_000
DICE_NESTING = 20
DICE_TOTAL = 1_000_000_000
DICE_SUFFIXES = 10  # on one pool
USUAL_EXTRA_DICE = 100  # the explosions and rerolls that a roll may need on average
EXTRA_DICE = 1_000  # a roll that gets so far all the same stands as it is
COMBATANTS = 1_000
WEAPONS_CARRIED = 200
POWER_PARTS = 12  # in one `then`
POWER_PLAYS = 50  # its parts in all, times its rays
POWER_DEPTH = 3  # a `then` within a `then`
ROSTER_SHEETS = 10_000
ROSTER_COLUMNS = 1_000
MAP_SIDE = 200
TRACK_END = 100_000  # cells either way along a line
DETOUR = 60  # cells out of its way that a move towards someone looks; else it would search the whole map
FILE_BYTES = 16_000_000
PICTURE_BYTES = 150_000_000  # also of a map file, which is mostly its picture
PICTURE_PIXELS = 170_000_000  # 50 by 50 cells of 256 pixels; Pillow itself stops at 179 million
PICTURE_SIDE = 32_000
WALL_SEGMENTS = 50_000  # in a map file, with its doors
WALL_LENGTH = 100_000  # cells in all: walls are indexed under every cell that they cross
UNPACKED_BYTES = 64_000_000  # of a workbook
WORKBOOK_MEMORY = 500_000_000
WORKBOOK_SECONDS = 30
XML_TAGS = 1_000_000

TRIGGER_DEPTH = 40  # rules that set each other off, one inside the other

OPEN_DISPUTES = 200
SENTENCE_WORDS = 40  # with its commas
SENTENCE_VERBS = 6  # each is a reading to try, of every clause that holds it
