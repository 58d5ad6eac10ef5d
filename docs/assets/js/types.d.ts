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
  lock: object;
}

/** How the keys of a saved character map on to traits. Each slot is a weapon, and its first key names it. */
interface Sheet {
  sides: { prefix: string; name: string }[];
  /** The prefix of traits that belong to neither side. */
  scene: string;
  /** The traits that tell one combatant from another, the most telling first. */
  identity: string[];
  shared: Texts;
  slots: Texts[];
  weapons: Texts;
}

/** What a calculator's element carries. `rules` is the rule set of the answer that it was built with. */
interface Setup {
  sheet: Sheet;
  rules: string;
}

interface FieldSpec {
  key: string;
  default: string;
  when?: Clause[];
  trait?: string;
  ladder?: string[];
  low?: number;
  high?: number;
  start?: number;
}

interface Question {
  name: string;
  given: Texts;
  topics: string;
}

interface Reply {
  summary: string;
  working: string;
  errors: Texts;
  read: Texts;
  consulted: string[];
}

type ToWorker = { plan: Plan; root: string; installed: boolean; handover: string } | { question: string };
type FromWorker = { progress: number } | { ready: true } | { settled: true } | { reply: string } | { fault: string };

/** How the player came to the page: by opening an address, by a link within the site, or by back or forward. */
type Arrival = "address" | "link" | "example" | "history";

/** Material for MkDocs announces each page that it swaps in, and swaps in any address that it is given. */
declare const document$: { subscribe(listener: () => void): void };
declare const location$: { next(url: URL): void };

interface Navigator {
  connection?: { saveData?: boolean };
}
