/** Text by input key, or by trait. */
type Texts = Record<string, string>;

/** Holds when any one of its keys has one of the values listed; "*" stands for any value but a blank. */
type Clause = Record<string, string[]>;

/** What the worker needs in order to start Python. Paths are from the site's root. */
interface Plan {
  /** Changes whenever any of the downloads does. */
  build: string;
  runtime: string;
  downloads: Record<"wasm" | "stdlib" | "code" | "book", { path: string; size: number }>;
  /** The Python that only some pages need. */
  extras: Record<Extra, string>;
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
  /** Tells this creature from the one that it replaced. */
  serial: string;
  saved?: Choice;
  /** All that the player has set, by trait. It lies over the saved card, if there is one. */
  changes: Texts;
  /** What is added to a saved card's bonuses, whatever they become and whichever weapon is in hand. */
  boosts: Record<string, number>;
  /** The changes that it had when its class was changed, while Someone new is offered. */
  brought?: string[];
  /** It came in someone's link. */
  guest?: boolean;
}

/** Who is fighting. Only `state/actions.js` changes it. */
interface State extends Record<Side, Fighter> {
  rules: string;
  scene: Texts;
  attempt: Texts;
  /** By page. */
  dice: Record<string, Texts>;
  pages: Record<string, Texts>;
  /** The saved creatures that the next visit starts with. */
  usual: Partial<Record<Side, Choice>>;
}

/** What Python makes of one side. */
interface Description {
  /** The saved card's traits, before any change. */
  card: Texts;
  /** Every trait that follows from the card and the changes. */
  derived: Texts;
  name: string;
  weapon: string;
  slot: string;
  loadouts: [slot: string, label: string][];
  /** What can be switched on or off, with the traits that it changes. */
  offers: [trait: string, label: string, on: boolean, changes: string[]][];
  /** What is wrong with the saved card. */
  problem: string;
  /** What each trait that it brought along is called. */
  brought: string[];
}

/** How a creature's traits hang together. */
interface Traits {
  /** Setting one of these names the class. The first is the class itself. */
  naming: string[];
  /** What a side is taken for while none of those is set. */
  usualClass: string;
  /** What goes when another weapon is picked. */
  ofOneWeapon: string[];
  /** All that a saved card gives with the weapon in hand. The first is the weapon itself. */
  ofWeaponInHand: string[];
  /** Two views of one figure, and the defences that lie between them. */
  armourClasses: string[];
  defences: string[];
  /** What Python works out from other traits, unless it is set. */
  derived: string[];
  /** A change to one of these, on a saved creature, is kept as a difference. */
  bonuses: string[];
  /** Passing states that an example may lay over a creature without replacing it. */
  conditions: string[];
}

/** What a calculator's element carries. `rules` and `pad` are those of the answer that it was built with. */
interface Setup {
  traits: Traits;
  rules: string;
  pad: Due | null;
}

interface FieldSpec {
  key: string;
  default: string;
  when?: Clause[];
  trait?: string;
  implied?: [string, Clause];
  offered_if?: Record<string, Clause>;
  ladder?: string[];
  low?: number;
  high?: number;
  start?: number;
  picks?: [first: number, last: number];
  counts_in?: Record<string, [amount: number | null, when: Clause[]][]>;
  follows?: Clause;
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
}

/** Someone who is to join a fight. */
interface Entrant {
  card: Texts;
  /** The id of the saved character, or blank. */
  source: string;
  /** Blank for as many as the card says. */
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
  /** The `source` of each creature. */
  present: string[];
  head: string;
  above: string;
  pad: Due | null;
  below: string;
  roster: string;
}

/** Python's reply about a saved card's wounds: the step to store, then what the card shows. */
interface Wounds {
  changes: FightScreen["changes"];
  log: string[];
  refusal: string;
  /** A tap that was refused, and that the player may insist on. */
  overrule: string;
  /** Blank if the card stands for no one creature. */
  points: string;
  /** Of its hit points, from 0 to 1. */
  left: number;
  conditions: [label: string, tap: string][];
  /** Whether it has each condition, as a calculator knows it. */
  traits: Record<string, boolean>;
}

/** How far a forecast has got. */
interface Foreseen {
  /** Blank if it was not asked for. */
  html: string;
  /** Blank except at the start. */
  controls: string;
  fights: number;
  wins: number | null;
  done: boolean;
}

interface SideQuestion {
  sheet: Texts;
  slot: string;
  changes: Texts;
  rule_set: string;
  brought: string[];
}

interface Question {
  name: string;
  given: Texts;
  topics: string;
  sides?: SideQuestion[];
}

interface Reply {
  summary: string;
  working: string;
  errors: Texts;
  /** The one spelling of each input that was given in another. */
  read: Texts;
  /** The rule values used, for the page to pick out in its tables. */
  consulted: string[];
  /** What each input is called on the card. */
  labels: Texts;
  pad: Due | null;
  /** The opening throw, then each later one that fits, or null if that cannot be told. */
  throws: [label: string, kind: string][] | null;
  described: Description[];
}

/** How the worker is to start. */
interface Orders {
  plan: Plan;
  root: string;
  /** Of this site's caches. */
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

/** From the page's own `launch.js`. A plain start uses no snapshot, and one afresh no cache either. */
declare var launchPython: (plan: Plan, how: "quickest" | "plain" | "afresh") => Launch;
/** The one that the page began with, until it is taken up. */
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
