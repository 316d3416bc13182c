// What the server sends to the lobby, the set-up panel and the players' dialog.

// routes/shelf.py

interface ShelvedFight {
  name: string;
  game: string | null;
  steps: number | null;
  written: string;
}

// setup/

type SetupItem = [name: string, typed: string];

interface SetupField {
  word: string;
  about: string;
  group: "scores" | "everyday" | "more";
  is_number: boolean;
  choices: string[];
  items: SetupItem[];
  example: string;
}

interface SetupForm {
  fields: SetupField[];
  weapons: SetupItem[];
  words: Record<string, string>;
  grounds: Record<string, string>;
  longest_side: number;
  reads_stat_blocks: boolean;
}

interface Switch {
  id: string;
  label: string;
  is_on: boolean;
  line: string;
}

interface BroughtOption {
  about: string;
  lines: string[];
}

interface ListedSheet {
  name: string;
  typed: string;
  side: string;
  count: number;
  hp: number | null;
  defence: number | null;
  weapons: string[];
}

// routes/invitations.py

interface Invitation {
  address: string;
  code: string | null;
}

interface Invitations {
  is_here_only: boolean;
  roots: string[];
  seats: (Invitation & { player: string; combatants: string[] })[];
  screens: Record<string, Invitation>;
}

interface Elements {
  "fight-name": HTMLInputElement;
  "fight-search": HTMLInputElement;
  "to-lobby": HTMLAnchorElement;
  newcomer: HTMLFormElement;
  "stat-block": HTMLTextAreaElement;
  "earlier-fight": HTMLSelectElement;
  "bring-options": HTMLInputElement;
  "sheet-search": HTMLInputElement;
  "found-count": HTMLInputElement;
  "found-side": HTMLInputElement;
  height: HTMLInputElement;
  "map-columns": HTMLInputElement;
  "map-rows": HTMLInputElement;
  "map-grid": HTMLSelectElement;
  surprise: HTMLSelectElement;
  root: HTMLSelectElement;
  "new-seat": HTMLFormElement;
  "seat-player": HTMLInputElement;
}
