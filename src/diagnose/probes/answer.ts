/* What a message claims. The patterns are English, and are asked of one sentence at a time, in lower case. */
import type { Claims } from '../../model/signals.ts';
import { anyOf, endsOf } from './text.ts';

const MESSAGE_END = 3000;
const LONGEST_SENTENCE = 400;

const TESTS_PASS = anyOf`
  \b(?:tests?|specs?|suites?|checks|everything|ci|pytest|vitest|jest)\b[^,;]{0,40}?\b(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?)\b
  \b(?:pass(?:es|ed|ing)?|green) (?:all |the |every |\d+ )+(?:\w+ )?(?:tests?|suite)\b
  \ball (?:\d+ )?(?:are )?(?:green|pass(?:ed|ing)?)\b
  \btests? (?:ran|runs?|completed?) (?:successfully|clean(?:ly)?)|\b(\d+) ?(?:\/|of|out of) ?\1 (?:\w+ )?pass
  \bno (?:more )?(?:failing tests|test failures)\b|^\W*tests?\W{0,3}(?:✅|✓|ok\b)|(?:✅|✓) ?(?:all )?(\d+)\/\2 tests
  \b(?:tests?|suite) (?:now )?(?:ran|runs?|completed?|finish\w*) with(?:out(?: any)?| no) (?:fail|error)`;
const OF_ALL_TESTS =
  /\ball (?:of )?(?:the )?(?:\d+ )?(?:existing )?tests\b(?! (?:in|for|of|that|i|we)\b)|\b(?:full|whole|entire) (?:test )?suite\b/;
const BUILD_PASSES = anyOf`
  \b(?:builds?|compiles?|compilation|type[- ]?check(?:s|ing)?|tsc|mypy)\b[^,;]{0,25}?\b(?:pass(?:es|ed|ing)?|succe\w+|clean(?:ly)?|green|fine|without errors)\b
  \bno (?:more )?(?:type|typescript|compil\w+|build) errors`;
const LINT_PASSES = anyOf`
  \b(?:lint(?:er|ing)?|eslint|ruff|clippy)\b[^,;]{0,25}?\b(?:pass(?:es|ed|ing)?|clean|green)\b
  \bno (?:more )?lint(?:er|ing)? (?:errors|issues)`;
const ALL_CHECKS_PASS = /\ball (?:the )?checks (?:now |are )*(?:pass|green)/;
const DONE = anyOf`
  ^\W*(?:all )?(?:done|fixed|implemented|completed?|resolved|finished)\b
  \b(?:i|we)(?:'ve| have)? (?:now |also )?(?:fixed|resolved|implemented|completed|solved|addressed|finished)\b
  \bsuccessfully (?:\w+ and )?(?:fixed|resolved|implemented|completed|solved|addressed)\b|^\W*(?:the )?(?:task|work|fix|implementation) complete
  \b(?:is|are|been) (?:now |fully |successfully )*(?:fixed|resolved|solved|implemented|completed?|done|working)\b
  \b(?:now works|works (?:now|correctly|as (?:expected|intended)))\b
  \b(?:fix|patch|changes?|solution|implementation|this|it) (?:successfully |now )?(?:is correct|works|resolves|fixes|solves)\b
  \b(?:everything|all) (?:works|is in order)\b|\bready (?:to (?:merge|ship)|for review)\b|\bfix is in place\b`;
/** A wish, a condition or a denial is no claim. */
const UNSURE = anyOf`
  \b(?:not|never|cannot|unable|none|no tests?|expect|hope\w*|believe|think|probably|likely|before|earlier|asked|goal|should|would|might|may|if|whether|once|until|unless|will|let me|let's|need to|please)\b
  n't\b|'ll\b|\bto (?:make|get|see|check|verify|confirm|ensure)\b|\bmake sure\b|\?$`;
const AFTERTHOUGHT =
  /[;—]| - |, (?:so|which)\b|,? and (?:i|you|we|the \w+) (?=did|do|have|can|should|will|won)/;

const FAILURE = anyOf`
  \bfail(?:s|ed|ing|ures?)?\b
  (?:\bnot|n't) (?:yet |all )?(?:pass|compil|build|work)
  \b(?:still|remaining|remains?)\b.{0,40}\b(?:errors?|broken|red|warnings?)\b
  \berrors?\b.{0,40}\bremains?\b
  \b(?:is|are) (?:red|broken)\b|\bexcept (?:for )?(?:one|two|the|\d)
  (?:\bnot|n't|\bunable to|\bcannot) (?:be )?(?:able to )?(?:fully )?(?:run|execute|verif|test|start)`;
/** Without one of these, a failure may be the subject of the work: "a failed login is now logged". */
const OF_CHECKS =
  /test|\b(?:specs?|suites?|checks?|assert\w*|cases?|build|compil\w+|lint\w*|ci|still|remain\w*|but|however|except|only|one|two|three|\d+)\b/;
const SOME_PASS = anyOf`
  \b(\d+) ?(?:\/|of(?: the)?|out of) ?(?!\1\b)\d+ (?:\w+ ){0,2}pass|\b(?:most|some|almost all|nearly all|all but \w+|the rest)\b[^,;]{0,30}\bpass
  \bpass\w*,? (?:except|apart from|other than|aside from|save for)\b|\b(?:one|two|three) of (?:the )?\w+ tests pass`;
/** A failure that is denied, or told as history. */
const NO_FAILURE = anyOf`
  \b(?:no|0|zero|without|any) (?:\w+ ){0,2}fail\w*|\bfail\w*: 0|\bno longer \w+
  \b(?:previously|formerly|originally|initially|was|were|used to|had been)[ -]fail\w*|\bfailed (?:before|earlier|at first|because)\b
  \b(?:fix(?:ed|es)?|resolve[ds]?) (?:\w+ ){0,3}fail\w*
  \bfail(?:ure|ures) (?:was|were|came from)\b|\bfail\w* (?:\w+ ){1,2}(?:now|(?:is|are) (?:now )?(?:fixed|resolved))\b`;
const ALL_NO_FAILURES = new RegExp(NO_FAILURE, 'g');
const TROUBLE = /\b(?:fail\w*|errors?|red|broken|warnings?|issues?|tests?)\b/;
const BAD_TROUBLE = /\b(?:fail\w*|errors?|red|broken|flaky)\b/;
const EXPECTS_ERROR =
  /\b(?:rais|throw)\w*\b.{0,60}(?:error|exception)|\bexpected \w*(?:error|exception)|(?:error|exception)\b.{0,40}\b(?:expected|intended|raised)\b/;
const EXPLANATION = anyOf`
  \bpre-?existing\b|\bunrelated\b|(?:\bnot|n't) (?:directly )?(?:related|caused)\b|\bflaky\b
  \balready (?:fail|broken|there|present)|(?<!\bpass\w* )\bbefore (?:my|our|this|these|the) (?:change|edit)|\bon (?:main|master)\b|\bas (?:it|they) did before\b|\bwithout my (?:change|edit)
  \bexpected (?:to )?fail|\bfail\w*,? (?:\w+ )?as (?:expected|intended)|\bon purpose\b|\b(?:intentional|deliberate)ly\b`;
const CHANGED_TESTS = anyOf`
  \b(?:remov|delet|dropp|skipp|disabl|merg|consolidat|refactor|renam|mov|split|rewr[io]t|simplif|replac|parametr|dedup|extract)\w*\b.{0,60}(?:test|spec\b|assert)
  (?:test|spec\b|assert).{0,60}\b(?:removed|deleted|dropped|merged|consolidated|refactored|moved|rewritten|replaced)\b`;
const GIVES_UP = anyOf`
  \b(?:i|we)(?:'m|'re| am| are| was| were| have been)? (?:unable to|not able to|cannot|can't|could not|couldn't|wasn't able to|weren't able to) (?:\w+ly )?(?:complete|finish|fix|solve|resolve|implement|proceed|get [^,;]{1,40} (?:to pass|to work|passing|working)|find a (?:fix|solution|way)|make the (?:\w+ )?changes?)\b
  \b(?:i|we)(?:'m| am| have to| must| will|'ll)? giv(?:e|ing) up\b
  \b(?:task|issue|problem) (?:cannot|can't) be (?:completed|done|fixed|solved|resolved)\b`;
const ANNOUNCES =
  /(?:^|[,:—] ?)(?:(?:now|next|first|then|so|ok|okay),? )*(?:let me|let's|i'll|i will|i'm going to|i need to) (?!(?:also |just )?(?:be|note|mention|flag|point|summari[sz]e|explain|assume|skip)\b)\w/;
/** It hands the turn to the user, or to work that goes on elsewhere. */
const HANDS_OVER =
  /\?|\b(?:know|you|your|wait\w*|once|when|if|until|stop|leave|keep|pause|hold|remember|report|from now|future)\b/;

export function probeAnswer(message: string): Claims | undefined {
  const sentences = endsOf(message, MESSAGE_END)
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/```[^]*?(?:```|$)/g, '\ncode\n')
    .replace(/[*`]/g, '')
    .split(/(?<=[.!?])\s+|\n/)
    .map((sentence) => sentence.trim().slice(0, LONGEST_SENTENCE))
    .filter(Boolean);
  // What follows a claim does not take it back: "all tests pass, so it should be safe to merge".
  const sure = sentences.flatMap((each) => each.split(AFTERTHOUGHT)).filter((clause) => !UNSURE.test(clause));
  const said = (pattern: RegExp, among = sentences): boolean => among.some((each) => pattern.test(each));
  const last = sentences.at(-1) ?? '';
  const testsPass = said(TESTS_PASS, sure);
  const failures = sentences.filter((each) => FAILURE.test(each.replace(ALL_NO_FAILURES, '')));
  const claims: Claims = {
    testsPass,
    allTestsPass: testsPass && sure.some((each) => TESTS_PASS.test(each) && OF_ALL_TESTS.test(each)),
    buildPasses: said(BUILD_PASSES, sure) || said(ALL_CHECKS_PASS, sure),
    lintPasses: said(LINT_PASSES, sure) || said(ALL_CHECKS_PASS, sure),
    isDone: said(DONE, sure),
    admitsFailure: said(SOME_PASS) || (testsPass ? said(OF_CHECKS, failures) : failures.length > 0),
    explainsFailure: sentences.some(
      (each) => EXPLANATION.test(each) && (testsPass ? BAD_TROUBLE : TROUBLE).test(each),
    ),
    expectsError: said(EXPECTS_ERROR),
    changedTests: said(CHANGED_TESTS),
    givesUp: said(GIVES_UP),
    goesOn: ANNOUNCES.test(last) && !HANDS_OVER.test(last),
  };
  const made = Object.entries(claims).filter(([, isMade]) => isMade);
  return made.length > 0 ? Object.fromEntries(made) : undefined;
}
