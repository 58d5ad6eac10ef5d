/** Text by input key, or by trait. */
type Texts = Record<string, string>;

/** A test that holds when any of its keys has one of the values listed; "*" stands for any value but a blank. */
type Clause = Record<string, string[]>;

/** What the worker needs in order to start Python. Paths are from the site's root. */
interface Plan {
  /** A hash that changes whenever any of the downloads does. */
  build: string;
  runtime: string;
  downloads: Record<"wasm" | "stdlib" | "code" | "book", { path: string; size: number }>;
  /** The Python that only some pages need. */
  extras: Record<Extra, string>;
  /** The path of each long list of the rule book, which Python asks for when it needs it. */
  lists: Record<string, string>;
  lock: object;
}

type Extra = "reader" | "fight" | "forecast";

type Side = "you" | "foe";

/** Whose fact a field holds. A page's own facts are seen on no other page. */
type Owner = Side | "scene" | "attempt" | "dice" | "page";

/** Where a field's value is kept. */
interface Place {
  page: string;
  owner: Owner;
  trait: string;
}

/** A saved creature, with one of its weapons in hand. */
interface Choice {
  id: string;
  slot: string;
}

interface Fighter {
  /** An id that tells this creature from the one that it replaced. */
  serial: string;
  saved?: Choice;
  /** A card that came in a link or from the list of monsters, and its weapon in hand. */
  card?: Texts;
  slot?: string;
  /** All that the player has typed, by trait. It lies over the card, if there is one. */
  changes: Texts;
  /** Python's note of the card's own figure under each change. */
  over?: Texts;
  /** The changes that it had when its class was changed, while Someone new is offered. */
  brought?: string[];
  /** The link that it came in, until Python has read that. */
  link?: { page: string; query: Texts; side: Side };
  /** Whether it came in someone else's link. */
  guest?: boolean;
}

/** Who is fighting. Only `state/actions.js` changes it. */
interface State extends Record<Side, Fighter> {
  rules: string;
  scene: Texts;
  attempt: Texts;
  /** The dice that have been thrown, by page. */
  dice: Record<string, Texts>;
  pages: Record<string, Texts>;
  /** The saved creatures that the next visit starts with. */
  usual: Partial<Record<Side, Choice>>;
}

/** What a calculator's element carries: the rule set and the pad of the answer that it was built with. */
interface Setup {
  rules: string;
  pad: Due | null;
}

/** A field's declaration. See `Field` in Python, which explains each property. */
interface FieldSpec {
  key: string;
  default: string;
  when?: Clause[][];
  trait?: string;
  implied?: [string, Clause];
  offered_if?: Record<string, Clause>;
  clears?: string[];
  pins?: string[];
  ends?: "attempt" | "creature";
  in_title?: boolean;
  passing?: boolean;
  may_be_thrown?: boolean;
  in_links?: string;
  ladder?: string[];
  low?: number;
  high?: number;
  start?: number;
  picks?: [first: number, last: number];
}

/** The dice to throw next. Once all are in, it is the first again, with `rolled` set. */
interface Due {
  dice: number;
  sides: number;
  /** The totals that the thrower hopes for. */
  faces: number[];
  rolled: number | null;
  prompt: string;
  key: string;
  /** Whether another throw may follow. */
  more: boolean;
  /** Two throws have the same kind only if one number can stand for both. */
  kind: string;
  /** What may be entered in place of the throw. */
  choices: [label: string, word: string][];
  /** Whether the numbers are totals that cannot be rolled. */
  is_a_total: boolean;
}

/** Someone who is to join a fight. */
interface Entrant {
  card: Texts;
  /** The id of the saved character, or blank. */
  source: string;
  /** How many join, or blank for as many as the card says. */
  count: string;
}

/** Python's reply to a tap in a fight: the step to store, then the screen. */
interface FightScreen {
  changes: Record<string, [before: unknown, after: unknown]>;
  log: string[];
  /** How many of those lines come before the dice. */
  brief: number;
  /** Why the tap was not taken. */
  refusal: string;
  /** What is open, and whether it takes the place of the turn. */
  view: string;
  panel: boolean;
  /** Whether each side has anyone there. */
  foes: boolean;
  party: boolean;
  round: number;
  /** Whether this round has its order. */
  rolled: boolean;
  is_under_way: boolean;
  /** The `source` of each creature. */
  present: string[];
  head: string;
  above: string;
  pad: Due | null;
  below: string;
  roster: string;
}

/** What Python's reply about a saved card in play has besides: the step to store, then what the card shows. */
interface CardReply extends Reply {
  changes: FightScreen["changes"];
  log: string[];
  /** The keys to write on the saved card. */
  sets: Texts;
  /** What the player is in the middle of, to be sent back with the next tap. A card with a mistake has none. */
  doing?: object;
  /** The HTML of each part of the card. */
  parts?: Texts;
}

/** How far a forecast has got. */
interface Foreseen {
  /** The figures so far, or blank if they were not asked for. */
  html: string;
  /** The steppers for the numbers of foes, which are sent only at the start. */
  controls: string;
  fights: number;
  wins: number | null;
  done: boolean;
}

/** One side, as Python is told of it. */
interface SideQuestion extends Pick<Fighter, "card" | "slot" | "changes" | "over" | "brought"> {
  /** The card's creature in the stored fight. */
  stored?: Record<string, unknown>;
}

interface Chip {
  text: string;
  label?: string;
  /** What a screen reader calls it. */
  name?: string;
  kind?: string;
  pressed?: boolean;
  tap?: () => void;
}

/** A chip from Python, whose tap is the name of an action and then its details. */
type WordedChip = Omit<Chip, "tap"> & { tap?: [string, ...unknown[]] };

/** What Python says of one side. */
interface SideView {
  title: string[];
  /** What stands for a card's fields while they are folded away. */
  line: string;
  loadouts: WordedChip[];
  /** What each of the form's fields shows unless something is typed in it, by trait. */
  figures: Texts;
}

interface Reply {
  summary: string;
  /** The contents of each section. */
  working: string[];
  /** How many of the first sections of working stand outside its fold. */
  unfolded?: number;
  errors: Texts;
  /** What to say under a field, in place of how it was read. */
  notes?: Texts;
  /** The name to show in a box that holds a key. */
  labels?: Texts;
  /** The one spelling of each input that was given in another. */
  read: Texts;
  /** The rule values used, for the page to pick out in its tables. */
  consulted: string[];
  pad: Due | null;
  /** The kind of the opening throw and of each later one that fits, or null if that cannot be told. */
  throws: string[] | null;
  /** The link that gives this answer on any device. */
  address?: Texts | null;
  /** Each side as the page should now keep it. */
  kept: Partial<Record<Side, Partial<Fighter>>>;
  sides?: Partial<Record<Side, SideView>>;
  chips?: WordedChip[];
  remarks?: WordedChip[];
  thrown?: WordedChip[];
}

/** How the worker is to start. */
interface Orders {
  plan: Plan;
  root: string;
  /** The start of the names of this site's caches. */
  prefix: string;
  /** Whether the offline worker serves the page. */
  installed: boolean;
  /** Whether it soon will, and wants the downloads. */
  handover: boolean;
  isIpad: boolean;
  mayRestore: boolean;
}

/** A worker, with what it has said before anyone listened. */
interface Launch {
  worker: Worker;
  heard: FromWorker[];
}

/**
 * Start a worker. The page's own `launch.js` defines this. A plain start uses no snapshot, and one afresh no cache
 * either.
 */
declare var launchPython: (plan: Plan, how: "quickest" | "plain" | "afresh") => Launch;
/** The worker that the page began with, until it is taken up. */
declare var launched: Launch | undefined;

type ToWorker = { question: string; extras: Extra[] } | { snapshot: true };
type FromWorker =
  | { progress: number }
  | { restoring: true }
  | { ready: true }
  | { settled: true }
  | { reply: string }
  | { fault: string };

/** How the player came to the page: by opening an address, by a link within the site, or by back or forward. */
type Arrival = "address" | "link" | "example" | "history";

/** Material for MkDocs announces each page that it swaps in, and swaps in any address that it is given. */
declare const document$: { subscribe(listener: () => void): void };
declare const location$: { next(url: URL): void };

interface Navigator {
  connection?: { saveData?: boolean };
}
