// Follows `@path` imports by an agent's policy, without ever expanding a file twice.
import { oncePerKey } from '../../common/collections.ts';
import type { AgentName, Import } from '../../model/snapshot.ts';
import type { Found } from './layout.ts';
import { never, type Ruling, unlessEmpty } from './rulings.ts';
import type { Launch } from './launch.ts';

export interface ImportPolicy {
  agent: AgentName;
  rule: string;
  maxHops: number;
  /** Whether a file that was sent before is pasted in again. */
  repeats: boolean;
  /** The rule in a sentence. */
  detail: string;
  /** Why the agent does not load `imported`, when `entry` leads to it. */
  refusal?: (imported: Found, entry: Found) => Ruling | undefined;
  /** For an agent that opens each file once: why it passes over one that it has met, or undefined the first time. */
  meet?: (imported: Found) => Ruling | undefined;
  /** What the agent does to a file that it loads. */
  prepare?: (imported: Found, ruling: Ruling) => Ruling;
}

/** For imports whose own front matter decides when they are sent. */
export interface OwnFates {
  /** Two with one key rule alike. */
  key: string;
  of: (imported: Found) => Ruling | undefined;
}

/** Paths through a dense cycle are too many to tell apart. Past this many, a count is a lower bound. */
const MAX_COUNTED_CHAINS = 2_000;

export class ImportWalk {
  readonly #launch: Launch;
  readonly #policy: ImportPolicy;
  /** The fewest hops at which each file was expanded, per state that it was expanded in. */
  readonly #expanded = new Map<string, number>();
  /** Files that are not sent, whose imports only need their links. */
  readonly #unsent = new Map<string, Found>();
  readonly #timesSent = new Map<string, number>();
  readonly #reachableFrom = oncePerKey(
    (start: Found) => this.#reach(start),
    ({ name }) => name,
  );

  constructor(launch: Launch, policy: ImportPolicy) {
    this.#launch = launch;
    this.#policy = policy;
  }

  /** Records what `entry` imports, which shares the fate that `ruling` gives. */
  follow(entry: Found, ruling: Ruling, own?: OwnFates): void {
    if (this.#policy.repeats && ruling.active) this.#count(entry);
    if (!entry.file.imports) return;
    if (ruling.active || ruling.state === 'on demand') this.#expand(entry, entry, ruling, [], own);
    else this.#unsent.set(entry.name, entry);
  }

  targetsOf(importer: Found): string[] {
    return [...this.#importsOf(importer)].map(([, { file }]) => file.path);
  }

  finish(): void {
    const { ledger } = this.#launch;
    const { rule, detail } = this.#policy;
    // The map grows while it is walked.
    for (const importer of this.#unsent.values()) {
      const { path } = importer.file;
      for (const [found, imported] of this.#importsOf(importer)) {
        ledger.linkImport(path, found, { to: imported.file.path, matched: false, rule, detail });
        ledger.recordImported(imported, path, never(rule, `${path} imports it, but is not sent itself.`));
        this.#unsent.set(imported.name, imported);
      }
    }
    for (const [path, times] of this.#timesSent) ledger.countSent(path, times);
  }

  /** `chain` holds the imported files on the way here, so recursion ends at the policy's hops. */
  #expand(importer: Found, entry: Found, fate: Ruling, chain: readonly string[], own?: OwnFates): void {
    const { ledger } = this.#launch;
    const { rule, detail, repeats, meet, prepare } = this.#policy;
    const { path } = importer.file;
    const key = repeats
      ? `${fate.active} ${entry.name} ${importer.name}`
      : `${fate.active} ${own?.key} ${path}`;
    const earlier = this.#expanded.get(key);
    const isMetOnce = meet !== undefined && fate.active;
    if (!isMetOnce && earlier !== undefined && earlier <= chain.length) return;
    this.#expanded.set(key, chain.length);

    for (const [found, imported] of this.#importsOf(importer)) {
      const to = imported.file.path;
      const refusal = this.#refusal(imported, entry, chain);
      if (refusal) {
        ledger.linkImport(path, found, {
          to,
          matched: false,
          rule: refusal.rule,
          detail: refusal.verdict.reason,
          importFault: refusal.importFault,
          fix: refusal.verdict.fix,
        });
        ledger.recordImported(imported, path, refusal);
        this.#unsent.set(imported.name, imported);
        continue;
      }
      const passedOver = isMetOnce ? meet(imported) : undefined;
      if (passedOver) {
        ledger.linkImport(path, found, { to, matched: ledger.isSent(to), rule, detail });
        ledger.recordImported(imported, path, passedOver);
        continue;
      }
      const { state, active, verdict, unorderedIn } = own?.of(imported) ?? fate;
      const ruling = unlessEmpty(imported.file, {
        state,
        active,
        rule,
        verdict: { summary: verdict.summary, reason: `${path}:${found.line} imports it.` },
        unorderedIn,
      });
      ledger.linkImport(path, found, { to, matched: active, rule, detail });
      ledger.recordImported(imported, path, prepare?.(imported, ruling) ?? ruling);
      this.#expand(imported, entry, fate, [...chain, to], own);
    }
  }

  #refusal(imported: Found, entry: Found, chain: readonly string[]): Ruling | undefined {
    const { rule, maxHops, refusal } = this.#policy;
    if (chain.includes(imported.file.path)) return never(rule, 'It is already on this chain of imports.');
    if (chain.length < maxHops) return refusal?.(imported, entry);
    const reason = `It is ${maxHops + 1} imports away from ${entry.name}, and the limit is ${maxHops}.`;
    return { ...never(rule, reason, `Import it from ${entry.name}.`), importFault: 'too deep' };
  }

  /** Counts the copies hop by hop. Chains are merged where no later import can tell them apart. */
  #count(entry: Found): void {
    let level = [{ found: entry, chain: [] as string[], copies: 1 }];
    for (let hopsLeft = this.#policy.maxHops; level.length > 0; hopsLeft--) {
      const next = new Map<string, (typeof level)[number]>();
      for (const { found, chain, copies } of level) {
        this.#timesSent.set(found.file.path, (this.#timesSent.get(found.file.path) ?? 0) + copies);
        if (hopsLeft === 0 || next.size >= MAX_COUNTED_CHAINS) continue;
        for (const [, imported] of this.#importsOf(found)) {
          if (this.#refusal(imported, entry, chain)) continue;
          const ahead = this.#reachableFrom(imported);
          const kept = [...chain, imported.file.path].filter((path) => ahead.has(path)).sort();
          const key = [imported.name, ...kept].join('\n');
          next.set(key, { found: imported, chain: kept, copies: copies + (next.get(key)?.copies ?? 0) });
        }
      }
      level = [...next.values()];
    }
  }

  #reach(start: Found): Set<string> {
    const paths = new Set<string>();
    const hopsTo = new Map([[start, 0]]);
    for (const [importer, hops] of hopsTo) {
      if (hops >= this.#policy.maxHops) break;
      for (const [, imported] of this.#importsOf(importer)) {
        paths.add(imported.file.path);
        if (!hopsTo.has(imported)) hopsTo.set(imported, hops + 1);
      }
    }
    return paths;
  }

  *#importsOf({ name, file }: Found): Generator<[Import, Found]> {
    const { agent } = this.#policy;
    const via = (agent === 'gemini' || agent === 'copilot') && name !== file.path ? name : undefined;
    for (const found of file.imports ?? []) {
      if (found.agent !== agent || found.isAttachment || found.via !== via || found.target === undefined)
        continue;
      const imported = this.#launch.layout.find((agent !== 'copilot' && found.foundAs) || found.target);
      if (imported) yield [found, imported];
    }
  }
}
