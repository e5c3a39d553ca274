/** A larger file is known by name and size. Claude leaves such a file out too. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;
/** Once this much is read, further files are known by name and size. */
export const MAX_TOTAL_BYTES = 64 * 1024 * 1024;
/** Further files are counted and left out. */
export const MAX_FILES = 10_000;
/** Markdown that is only linked or mentioned is followed this far from a file that an agent loads. */
export const MAX_REFERENCE_HOPS = 3;
export const MAX_REFERENCED_FILES = 300;
/** Past this much, what a linked file links to is left out: one link to a manual must not bring in all of it. */
export const MAX_INDIRECT_BYTES = 256 * 1024;
/** The project's other Markdown, for search. */
export const MAX_OTHER_FILES = 2_000;
/** Longer Markdown is split at blank lines and fences alone: the parser is quadratic at worst. */
export const MAX_PARSED_LINES = 10_000;
/** So is Markdown with more quote and list markers than this, beyond the first two of each line. */
export const MAX_NESTED_MARKERS = 5_000;
/** Further blocks of a file are shown as one. */
export const MAX_SPANS = 20_000;
/** A file with more is refused: leaving some out would misstate what is loaded. */
export const MAX_IMPORTS = 20_000;
/** Further links and mentions of a file are not looked up. */
export const MAX_REFERENCES = 20_000;
/** The YAML parser takes some 500 bytes for a character of nested lists. */
export const MAX_FRONT_MATTER_CHARACTERS = 50_000;
/** It also recurses, and takes minutes over thousands of open lists. */
export const MAX_FRONT_MATTER_NESTING = 100;
/** Names below linked folders, which can multiply without a loop. */
export const MAX_LINKED_NAMES = 20_000;
/** The working folders for which a command's `@file` is looked up. */
export const MAX_ATTACHMENT_FOLDERS = 30;
