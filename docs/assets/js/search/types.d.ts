/** One page of the search corpus, as `publishing/search/corpus.py` writes it. */
interface SearchPage {
  address: string;
  title: string;
  kind: "rule" | "digest" | "manual";
  tags: string[];
  /** What the rule set that lacks this page does. */
  instead: string;
  /** The page's sections, by the name of each rule set that has the page. */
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
