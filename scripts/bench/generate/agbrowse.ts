import { hex } from '../random.ts';

type Random = () => number;

const FIRST_TIME = Date.UTC(2026, 2, 2, 6);
const ORIGINS = {
  chatgpt: 'https://chatgpt.com',
  gemini: 'https://gemini.google.com',
  grok: 'https://grok.com',
};
const PROVIDERS = ['chatgpt', 'chatgpt', 'chatgpt', 'gemini', 'grok'] as const;
const COMMANDS = [
  { command: 'web-ai query', status: 'complete', hasSession: true },
  { command: 'web-ai query', status: 'complete', hasSession: true },
  { command: 'web-ai send', status: 'sent', hasSession: true },
  { command: 'web-ai poll', status: 'complete', hasSession: true },
  { command: 'web-ai status', status: 'ready', hasSession: false },
  { command: 'web-ai snapshot', status: undefined, hasSession: false },
];
const COMPOSER_SELECTORS = ['textarea[name="message"]', '#composer-input', 'div[role="textbox"]'];
const SEND_SELECTOR = 'button[type="submit"]';

/**
 * Trace records as a busy week writes them: mostly plain successes, some with resolver steps, a few
 * failures. A record is a whole run, so `count` counts the steps in them.
 */
export function* agbrowseRecords(count: number, random: Random): Generator<object> {
  let time = FIRST_TIME;
  for (let events = 0; events < count;) {
    time += 500 + Math.floor(random() * 9000);
    const next = record(time, random);
    events += next.steps.length;
    yield next;
  }
}

function record(time: number, random: Random): Record<string, unknown> & { steps: object[] } {
  const traceId = hex(16, random);
  const provider = oneOf(PROVIDERS, random);
  const roll = random();
  const isThrown = roll < 0.03;
  const isTimeout = !isThrown && roll < 0.05;
  const usesLibrary = roll > 0.85;
  const { command, status, hasSession } = roll < 0.05 || usesLibrary ? COMMANDS[0]! : oneOf(COMMANDS, random);
  const sessionIdHash = hasSession && !isThrown ? sha256(random) : null;
  const at = new Date(time).toISOString();
  const result = isThrown ? 'error' : isTimeout ? 'timeout' : status;
  return {
    traceVersion: 1,
    traceId,
    gitCommit: null,
    agbrowseVersion: null,
    command,
    provider,
    modelAlias: null,
    sessionIdHash,
    targetIdHash: null,
    urlOrigin: isThrown ? null : ORIGINS[provider],
    evidenceHashes: {
      ...(sessionIdHash && { sessionIdHash, promptHash: sha256(random) }),
      ...(isThrown ? { errorEnvelopeHash: sha256(random) } : { urlHash: sha256(random) }),
      ...(result === 'complete' && { answerTextHash: sha256(random) }),
      stepsHash: sha256(random),
      artifactsHash: sha256(random),
    },
    viewport: null,
    steps: [
      ...(usesLibrary ? resolverSteps(provider, time, random) : []),
      ...(isThrown ? [] : [{ type: 'command', status: isTimeout ? 'fail' : 'ok' }]),
      { type: 'command-result', status: result, at },
    ],
    artifacts: [],
    sourceAudit: null,
    errorEnvelope: isThrown ? composerError(provider, traceId) : null,
    capturedAt: at,
  };
}

function resolverSteps(provider: string, end: number, random: Random): object[] {
  const resolve = (intentId: string, operation: string, selector: string, time: number): object => {
    const isStale = random() < 0.1;
    const source = isStale ? 'css-fallback' : 'cache';
    return {
      stepId: hex(16, random),
      ts: new Date(time).toISOString(),
      action: 'target-resolve',
      provider,
      intentId,
      operation,
      status: 'ok',
      target: { resolution: source, source, ref: null, selector, role: null },
      confidence: isStale ? 3 : 1,
      resolutionSource: source,
      errorCode: null,
      attempts: isStale
        ? [attempt('cache', null, 'not-found'), attempt(source, selector, null)]
        : [attempt('cache', null, null)],
    };
  };
  return [
    resolve('composer.fill', 'fill', oneOf(COMPOSER_SELECTORS, random), end - 400),
    resolve('send.click', 'click', SEND_SELECTOR, end - 200),
  ];
}

function composerError(vendor: string, traceId: string): object {
  return {
    name: 'WebAiError',
    errorCode: 'provider.composer-not-visible',
    stage: 'composer-prereq',
    message: 'no visible composer on the page',
    retryHint: 're-snapshot',
    vendor,
    mutationAllowed: false,
    selectorsTried: COMPOSER_SELECTORS,
    evidence: {
      intentId: 'composer.fill',
      errorCode: 'TARGET_UNRESOLVED',
      attempts: [attempt('css-fallback', COMPOSER_SELECTORS[0]!, 'not-visible')],
    },
    traceId,
  };
}

function attempt(source: string, selector: string | null, reason: string | null): object {
  const validation = { ok: reason === null, reason, confidence: reason === null ? 1 : null, count: null };
  return { source, selector, ref: null, validation };
}

function oneOf<T>(items: readonly T[], random: Random): T {
  return items[Math.floor(random() * items.length)]!;
}

function sha256(random: Random): string {
  return `sha256:${hex(64, random)}`;
}
