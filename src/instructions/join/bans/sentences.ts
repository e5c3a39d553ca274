// Finds the sentences of an instruction file that forbid something outright. Any doubt leaves one out.
import type { InstructionFile, SpanBounds } from '../../../model/snapshot.ts';

export interface Prohibition {
  line: number;
  /** As written, such as "run" or "edit or delete". A preference for another tool is "use". */
  verb: string;
  /** Without its backticks. */
  code: string;
  /** It speaks of the files in a folder, which a new one is not yet among. */
  isOfContents: boolean;
  /** It says "directly" or offers another command, so the way in which the thing is done matters. */
  hasOtherWay: boolean;
}

const LONGEST_BLOCK = 2_000;
const CODE_SPAN = /(?<!`)(`+)([^`]+)\1(?!`)/g;
/** Stands for a code span while the words around it are read. */
const CODE = '§\\d+';

const anyWord = (words: string): string =>
  `\\b(?:${words
    .trim()
    .split(/\s*,\s*/)
    .join('|')})\\b`;

const CONDITION = new RegExp(
  anyWord(`if, when(?:ever)?, while, unless, until, without, except, before, after, during, once, but, only,
    otherwise, usually, generally, normally, ideally, sometimes, prefer\\w*, try`),
);
/** Anywhere in the block, these take a rule back in part. */
const EXCEPTION = new RegExp(
  anyWord(`unless, except\\w*, only (?:if|when|for|in|on|with|after), ok(?:ay)?, fine, acceptable, allowed, permitted,
    permission, approv\\w+, confirm\\w*, ask(?:ed|s)?, however, last resort, you (?:may|can), not apply, no longer,
    if (?:you|it|that|this) (?:really |absolutely )?(?:must|have to|is|fails), if (?:needed|necessary)`),
);
/** In a heading, a lead-in or an earlier sentence, these make the rule one for some occasion, or someone else's. */
const OCCASION = new RegExp(
  anyWord(`if, when(?:ever)?, while, unless, until, without, except, before, after, during, once, only, examples?,
    e\\.g, samples?, templates?, says?, such as, like, bad, wrong, old, former\\w*, legacy, deprecated, obsolete,
    outdated, myths?, ask, approval, permission, confirm\\w*, mode, phase, step, windows, macos, linux, ci,
    prod(?:uction)?, staging, releas\\w+, review\\w*, subagents?, humans?, users?`) +
    '|^(?:for|in|on|inside|within|under|as|to) (?!this (?:repo|project|codebase)|(?:ai |coding )?agents|claude)',
);
const LABEL = new RegExp(
  `^(?:(?:very )?important|critical|note|warning|caution|rule|remember|git|safety|security|tooling|package manage(?:r|ment)|dependencies|generated (?:files|code))[:!] `,
);
/** After a dash, these narrow the rule. In brackets, anything but a reason or a pointer may. */
const QUALIFIER = /^(?:on|in|for|to|with|from|against|at|outside|inside|\w+ly)\b/;
const REMARK = /(?:: | \((?=it|they|this|we |use |run |see |(?:auto-?)?generated|deprecated)|\)).*/;
/** A condition in the reason or the remedy is none of the rule's. */
const EXPLANATION =
  /(?:[—–;]| -) ?(?:it's|it is|they are|regenerate|(?:use|run|edit) §)(?!.*\b(?:only|but)\b).*/;
/** Its condition ends with it, and does not govern the next sentence. */
const OWN_RULE = /^(?:never|do not|don't|always) /;
const NEGATIVE = /\b(?:never|not|no|avoid|instead of|rather than|bad|wrong|forbidden)\b|n't\b|[❌🚫✗]/iu;

const NEVER = "(?:(?:you |agents )?(?:must|should) (?:never|not)|never|do not|don't)(?:,? ever)?";
const ONE_VERB =
  '(?:(?:manually|directly|hand)[ -])?(?:run|execute|invoke|use|edit|modify|change|touch|alter|update|overwrite|write (?:to|in|into)|delete|remove|read|open|make (?:any )?changes (?:to|in)|(?:commit|push|(?:skip|bypass) (?:[\\w-]+ )?hooks) with|pass)';
const VERBS = `(?<verb>${ONE_VERB}(?:,? (?:or |and )?${ONE_VERB}){0,3})`;
const CONTENTS =
  '(?<contents>(?:any |the )?(?:generated )?(?:files?|anything|code|contents) (?:in|under|inside|of) )?';
const EXAMPLES = '(?:(?:destructive|dangerous) (?:git )?commands (?:like|such as) )?';
const OBJECT = `(?:an? |the )?${CODE}(?: (?:folder|directory|files?|commands?|flag))?`;
const OBJECTS = `(?<objects>${OBJECT}(?:(?:,|,? n?or| ?/) ?${OBJECT}){0,9})`;
const MANNER =
  '(?<manner> directly| manually| by hand| yourself)?(?: here| at all| ever| under any circumstances| in this (?:repo|repository|project|codebase|monorepo))?';
const END = '(?:$|,? (?:because|since) |, (?:always |use |run |edit |it |they |which ))';
const USE = '(?:always |we |this (?:repo|repository|project|monorepo) )?uses?';
const WHAT_FOR =
  '(?: exclusively| commands| for (?:everything|packages|package management|dependencies|all \\w+(?: \\w+)?))?';

const FORBIDS = new RegExp(`^(?:please )?${NEVER} ${VERBS} ${CONTENTS}${EXAMPLES}${OBJECTS}${MANNER}${END}`);
const PREFERS = new RegExp(
  `^(?:please )?${USE} (?:${CODE}|[a-z]+)${WHAT_FOR},? (?:and )?(?:not|never(?: use)?|instead of|rather than) ${OBJECTS}${WHAT_FOR}${MANNER}${END}`,
);

/** Whole blocks that name the thing first, and the same in the order that `FORBIDS` reads. */
const INVERSIONS: [RegExp, string][] = [
  [/^never: /, 'never '],
  [/^(§0) is (?:strictly )?(?:forbidden|banned|prohibited)[.!]?$/, 'never use $1'],
  [
    /^((?:files in )?§0) (?:must|should) (?:not|never) be (?:edited|modified)(?: manually| by hand| directly)?[.!]?$/,
    'never edit $1',
  ],
  [
    /^(§0)(?: is| are|:| ?[—–-]) ?(?:(?:auto-?)?generated(?: files| code)?|build output)(?:[.,;]| ?[—–-])? ?\(?(?:never|do not|don't) (?:edit|modify)(?: it| them)?(?: manually| by hand| directly)?\)?[.!]?$/,
    'never edit $1',
  ],
];

export function prohibitionsIn(file: InstructionFile): Prohibition[] {
  const lines = file.text?.split('\n') ?? [];
  const textOf = ({ lineStart, lineEnd }: SpanBounds): string =>
    lines.slice(lineStart - 1, lineEnd).join('\n');
  // What stands over a block: its headings, the paragraph that leads into its list, and its parent items.
  let above: { depth: number; words: string }[] = [];
  return file.spans.flatMap((span, index) => {
    if (!['heading', 'paragraph', 'item'].includes(span.kind)) return [];
    const text = textOf(span);
    const depth = span.kind === 'heading' ? span.depth! : span.kind === 'item' ? 8 + text.search(/\S/) : 7;
    const over = above.filter((each) => each.depth < depth);
    const { words, codes } = plain(text.slice(0, LONGEST_BLOCK));
    const leadsIn = span.kind !== 'paragraph' || words.endsWith(':');
    above = leadsIn ? [...over, { depth, words }] : over;
    if (span.kind === 'heading' || codes.length === 0 || text.length > LONGEST_BLOCK) return [];

    const next = file.spans[index + 1];
    const isTakenBack =
      next &&
      /^(?:the (?:one |only )?)?(?:except|unless|but|however)/.test(plain(textOf(next).slice(0, 80)).words);
    if (isTakenBack || EXCEPTION.test(words) || over.some((each) => OCCASION.test(each.words))) return [];
    const lead =
      span.kind === 'item' &&
      new RegExp(`^(?:${NEVER}|what not to do|don'ts):?$`).test(over.at(-1)?.words ?? '')
        ? 'never '
        : '';
    const upright = INVERSIONS.reduce((all, [form, plainly]) => all.replace(form, plainly), words);
    return clausesOf(upright).flatMap((clause, position) => {
      const match =
        FORBIDS.exec((position === 0 ? lead : '') + clause) ??
        FORBIDS.exec(clause) ??
        (lead ? null : PREFERS.exec(clause));
      const { verb = 'use', contents, objects = '', manner } = match?.groups ?? {};
      const named = Array.from(objects.matchAll(/§(\d+)/g), ([, number]) => codes[Number(number)]!);
      return named.map(({ code, linesBefore }) => ({
        line: span.lineStart + linesBefore,
        verb,
        code,
        isOfContents: contents !== undefined,
        hasOtherWay: manner !== undefined || codes.length > named.length,
      }));
    });
  });
}

/** The code that a file offers with no word against it: spans in its prose, and the lines of its code blocks. */
export function offersIn({ text = '', spans }: InstructionFile): string[] {
  const lines = text.split('\n');
  return spans.flatMap(({ kind, lineStart, lineEnd }) => {
    const block = lines.slice(lineStart - 1, lineEnd);
    if (kind === 'comment') return [];
    if (kind === 'code')
      return NEGATIVE.test(block.join('\n')) ? [] : block.map((line) => line.trim().replace(/^\$ /, ''));
    const { words, codes } = plain(block.join('\n').slice(0, LONGEST_BLOCK));
    return words
      .split(/[.!;:] | [—–-] |, (?=use |run )/)
      .flatMap((clause) => [...clause.split(NEGATIVE)[0]!.matchAll(/§(\d+)/g)])
      .map(([, number]) => codes[Number(number)]!.code);
  });
}

/** In lower case, on one line, without markup, and with each code span put aside. */
function plain(text: string): { words: string; codes: { code: string; linesBefore: number }[] } {
  const codes: { code: string; linesBefore: number }[] = [];
  const words = text
    .replace(/§|<!--[^]*?-->|~~[^]*?~~/g, (hidden) => hidden.replace(/./g, '×'))
    .replace(CODE_SPAN, (_, __, code: string, at: number) => {
      const linesBefore = text.slice(0, at).split('\n').length - 1;
      return `§${codes.push({ code: code.replace(/\s+/g, ' ').trim(), linesBefore }) - 1}`;
    })
    .replace(/(?<=§\d+)\n(?=Never |Do not |Don't |Always |Use )/g, '. ')
    .replace(/^[\s>]*(?:[-*+] |\d+[.)] |#+ )?(?:\[!\w+\])?/gm, ' ')
    .replace(/[*_]|\p{Extended_Pictographic}|\uFE0F/gu, '')
    .replaceAll('’', "'")
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();
  return { words, codes };
}

/** Those that no condition governs. What follows a colon depends on what precedes it, so it opens no clause. */
function clausesOf(words: string): string[] {
  const clauses: string[] = [];
  for (const sentence of words.split(/[.!](?: |$)/)) {
    const bare = sentence.replace(LABEL, '').replace(/^only use/, 'use');
    if (!CONDITION.test(bare.replace(EXPLANATION, ''))) {
      const parts = bare
        .replace(/(?: \(| ?[—–] ?| - |; )(?=not |never §|instead of )/, ', ')
        .split(/ ?[—–] ?| --? |; /);
      for (const [index, part] of parts.entries()) {
        if (!QUALIFIER.test(parts[index + 1] ?? '')) clauses.push(part.replace(REMARK, ''));
        if (part.includes(':') || OCCASION.test(part)) break;
      }
    }
    if (bare.includes(':') || (OCCASION.test(bare) && !OWN_RULE.test(bare))) break;
  }
  return clauses;
}
