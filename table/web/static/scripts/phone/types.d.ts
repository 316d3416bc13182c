// routes/phone.py

interface Character {
  name: string;
  counters: string[];
  budget: string[];
  may_act: boolean;
}

interface SeatTable {
  scene: Scene;
  characters: Character[];
  is_asked: boolean;
}

interface PageData {
  /** What tells this fight from another at the same address. */
  opening: string;
}

interface Elements {
  "end-turn": HTMLButtonElement;
  "save-seals": HTMLButtonElement;
  record: HTMLDetailsElement;
}
