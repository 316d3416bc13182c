// What the desk's routes send, for the type checker alone. table/web/desk/ has the meaning of each field.

interface Offer {
  label: string;
  line: string;
  closing?: string;
  note?: string;
  help?: string;
  reason?: string;
}

interface SheetField {
  label: string;
  line: string;
  value: string;
  options?: string[];
  group?: string;
}

interface Controls {
  damage: string;
  heal: string;
  force: string;
  borne: Offer[];
  conditions: Offer[];
  rulings: Offer[];
  rename: string;
  fields: SheetField[];
}

interface Combatant {
  name: string;
  rows: [label: string, value: string][];
  actions: Record<string, Offer[]>;
  stroll: string | null;
  words: Record<string, string>;
  may_modify: boolean;
  may_give_dice: boolean;
  controls: Controls | null;
}

interface Preview {
  whole?: boolean;
  reason?: string;
  facts?: string[];
  way?: Cell[];
  area?: Cell[];
  caught?: string[];
}

interface Blank {
  kind: "name" | "cell" | "number" | "text" | "choice";
  label: string;
  lead: string;
  options: { label: string; words: string; reason?: string }[];
}

interface LineDraft {
  preview: Preview;
  blanks: Blank[];
  reason: string | null;
  ready: boolean;
}
