/** Written by `publishing/search/corpus.py`. */
interface SearchPage {
  address: string;
  title: string;
  kind: "rule" | "digest" | "manual";
  tags: string[];
  /** What the rule set that lacks this page does. */
  instead: string;
  /** By the name of each rule set that has the page. */
  sets: Record<string, SearchSection[]>;
}

interface SearchSection {
  anchor: string;
  heading: string;
  sentences: string[];
  asides: string[];
}

interface SearchHit {
  page: SearchPage;
  rules: string;
  score: number;
  section: SearchSection;
  sentence: string;
}
