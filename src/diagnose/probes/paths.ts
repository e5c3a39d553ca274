/* What a path says of its file. */

const TEST_NAME =
  /(?:^|\/)(?:(?:unit)?tests?_[^/]*\.\w+|tests?\.\w+|[^/]*[._-](?:test|spec|cy)s?\.\w+|[^/]*[a-z]Tests?\.\w+)$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|testing|specs?|__tests__|e2e)(?:\/|$)/;
const CODE = /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|scala|swift|cs|php|exs?|c|cc|cpp|dart|sh|R)$/;
const PROSE =
  /\.(?:mdx?|mdc|markdown|rst|adoc|svg|png|jpe?g|gif)$|(?:^|\/)(?:docs?\/.*\.txt|(?:README|LICEN[CS]E|CHANGE(?:S|LOG)|NOTICE|AUTHORS|NOTES?)(?:\.txt)?|\.gitignore|\.(?:claude|codex|cursor|gemini)\/.*)$/;
const DATA = /\.(?:jsonl?|ndjson|csv|tsv|out)$/;
const TEMPORARY =
  /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders))(?:\/|$)|\/Temp\/|(?:^|\/)(?:node_modules|__pycache__|\.?venv|\.\w*cache|\.next|dist|build|target|coverage|tmp|[^/]*\.egg-info)(?:\/|$)|\.(?:bak|backup|orig|rej|tmp|log|pyc|patch|diff)$/;
const SCRATCH_NAME =
  /(?:^|[/_-])(?:repro(?:duce|duction)?|debug|scratch|te?mp|verify|minimal|issue|bug|patch|fix)(?:[_\d.-][^/]*)?$/i;

export const isTestFile = (path: string): boolean => TEST_NAME.test(path) && CODE.test(path);
export const isAmongTests = (path: string): boolean => TEST_NAME.test(path) || TEST_FOLDER.test(path);
export const isProse = (path: string): boolean => PROSE.test(path);
export const isData = (path: string): boolean => DATA.test(path);
export const isTemporary = (path: string): boolean => TEMPORARY.test(path);
export const hasScratchName = (path: string): boolean => SCRATCH_NAME.test(path);
export const isOutside = (path: string): boolean => /^(?:[/~]|\.\.(?:\/|$)|[A-Za-z]:)/.test(path);
