// What the server sends, for the type checker alone. Every script sees these names without importing them.

/** A column and a row, from [1, 1]. */
type Cell = number[];
/** A row's style and text. */
type Row = [style: string, words: string];

// scenes.py

interface Card {
  name: string;
  /** As a line must spell it. */
  typed: string;
  initials: string;
  side: string;
  at?: Cell;
  initiative?: number;
  hp?: number;
  max_hp?: number;
  taken?: number;
  footprint?: Cell[];
  image?: string;
  holding?: string;
  statuses?: string[];
  down?: boolean;
  secret?: boolean;
  done?: boolean;
  party?: boolean;
}

/** The card of one who is on the map. */
type Placed = Card & { at: Cell };

interface Question {
  text: string;
  options: string[];
  dice: [name: string, highest: number][];
  takes_totals: boolean;
}

interface Marker {
  at: Cell;
  kind: "weapon" | "danger";
  text: string;
}

interface Scene {
  heading: string;
  cards: Card[];
  started?: boolean;
  active?: string;
  next?: string;
  budget?: string[];
  outcome?: string;
  ended?: boolean;
  question?: Question;
  reminders?: string[];
  markers?: Marker[];
  /** The key of each of its parts. */
  map?: Record<string, string>;
}

// map_parts.py

interface Ground {
  grid: string;
  rows: string[];
  image: string | null;
}

interface Door {
  span: number[];
  open: boolean;
  sides: Record<string, string>;
  line: string | null;
}

interface MapParts {
  ground: Ground;
  walls: number[][];
  doors: Door[];
}

// entries.py

interface Entry {
  step: number;
  rows: Row[];
  trails?: [name: string, cells: Cell[]][];
  blows?: [actor: string, target: string, told: boolean][];
  changes?: Record<string, string>;
  felled?: string[];
  area?: Cell[];
  revises?: boolean;
  /** The undos and corrections since the step that it follows. */
  revisions?: number[];
  players_step?: number;
  seal?: string;
}

// outline.py

type Level = [side: string, name: string | null, lost: number | null, whole: number | null, shown: string | null];
type Point = [step: number, round: number | null, levels: Level[]];

// viewpoint.py

interface News {
  seq: number;
  bookmark: string;
  keep: number;
  points: Point[];
  scene: Scene;
  sides: string[];
  /** The undos and corrections since the last step in force. */
  revisions: number[];
  disputes: [step: number, told: string][];
  undoable: boolean;
  redoable: boolean;
}

interface Explanation {
  rows: Row[];
  players_step: number | null;
}

// steps.py and supposing.py

type Choosable = [value: string, label: string];

interface Changeable {
  step: number;
  typed: string;
  combatants: Choosable[];
  conditions: string[];
  has_cover: boolean;
  subject: string | null;
  targets: string[];
  weapon: string | null;
  weapons: Choosable[];
  amount: string | null;
  bonuses: { value: number; reason: string }[] | null;
  edge: string;
  rolls: { label: string; faces: number[] }[];
  choices: { step: number; question: string; chosen: string; options: string[] }[];
}

interface Supposed {
  seq: number;
  certain: boolean;
  rows: Row[];
  before: Scene;
  after: Scene;
}

// routes/lines.py

interface Reply {
  step: number | null;
  seq?: number | null;
  code?: string | null;
  reason: string | null;
  rows: Row[];
}

type Completion = [words: string, start: number, hint: string];

// pages.py and replay_page.py

interface PageData {
  texts: Record<string, string>;
  unit: { symbol: string; centimetres: number };
  side_names: [side: string, name: string][];
  bookmark: string;
  /** Of a page that wants the players' view, whatever its key. */
  view?: "players";
  verbs: Record<string, string>;
}

interface ReplayData extends PageData {
  points: Point[];
  cards: Card[];
  frames: [scene: Scene, lineup: number[], entry: Entry][];
  revisions: Entry[];
  news: Pick<News, "sides" | "revisions">;
  mapParts: Record<string, unknown>;
  pictures: Record<string, string>;
}

// The templates: those elements of which more is used than any element has.

interface Elements {
  map: SVGSVGElement;
  chart: SVGSVGElement;
  language: HTMLAnchorElement;
  scrubber: HTMLInputElement;
  line: HTMLInputElement;
  undo: HTMLButtonElement;
  redo: HTMLButtonElement;
}
