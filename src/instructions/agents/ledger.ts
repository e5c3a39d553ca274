// Collects an adapter's rulings, and turns them into documents and links.
import { compareText } from '../../report/order.ts';
import type { Import } from '../../model/snapshot.ts';
import type { DocumentKind, DocumentState, Link, Resolution, ResolvedDocument } from '../resolution.ts';
import type { Found } from './layout.ts';
import type { Ruling } from './rulings.ts';

export interface Candidate extends Found {
  kind: DocumentKind;
  discovery: string;
  command?: string;
}

/** A file can be met several times, under several names. The ruling that comes first here stands. */
const INACTIVE_ORDER: DocumentState[] = ['cut', 'on demand', 'listed only', 'uncertain', 'shadowed', 'never'];
const rankOf = ({ active, state }: Pick<Ruling, 'active' | 'state'>): number =>
  active ? -1 : INACTIVE_ORDER.indexOf(state);

const BY_CONVENTION = new Set<DocumentKind>(['rule', 'command', 'skill', 'subagent', 'reviewer']);

export class Ledger {
  readonly #basis: string;
  readonly #documents = new Map<string, ResolvedDocument>();
  readonly #sent: string[] = [];
  readonly #entryLinks = new Map<string, Link[]>();
  readonly #importLinks = new Map<Import, Link>();

  constructor(basis: string) {
    this.#basis = basis;
  }

  isSent(path: string): boolean {
    return this.#documents.get(path)?.active ?? false;
  }

  /** For a file that the agent looks for by itself. */
  record(candidate: Candidate, ruling: Ruling): void {
    const document = this.#rule(candidate, ruling);
    if (!document.isEntry) {
      document.isEntry = true;
      document.kind = candidate.kind;
    }
    if (candidate.command !== undefined) document.command ??= candidate.command;
    this.#linkEntry(candidate, ruling);
  }

  recordImported({ name, file }: Found, importer: string, ruling: Ruling): void {
    this.#rule({ name, file, kind: 'referenced', discovery: `imported by ${importer}` }, ruling);
  }

  linkImport(importer: string, found: Import, link: Omit<Link, 'from' | 'relation' | 'provenance'>): void {
    if (this.#importLinks.get(found)?.matched || (this.#importLinks.has(found) && !link.matched)) return;
    const from = { path: importer, line: found.line };
    this.#importLinks.set(found, { from, relation: 'includes', provenance: 'observed', ...link });
  }

  countSent(path: string, times: number): void {
    const document = this.#documents.get(path);
    if (document?.active && times > 1) document.timesSent = times;
  }

  finish(): Pick<Resolution, 'documents' | 'links'> {
    const inactive = [...this.#documents.values()]
      .filter(({ active }) => !active)
      .sort((a, b) => rankOf(a) - rankOf(b) || compareText(a.path, b.path));
    const links = [...[...this.#entryLinks.values()].flat(), ...this.#importLinks.values()];
    // A displaced file can still arrive another way, such as by an import.
    for (const link of links) {
      if (link.relation === 'overrides') link.matched = this.#documents.get(link.to)!.state === 'shadowed';
    }
    return { documents: [...this.#sent.map((path) => this.#documents.get(path)!), ...inactive], links };
  }

  #rule({ name, file: { path }, kind, discovery }: Candidate, ruling: Ruling): ResolvedDocument {
    const earlier = this.#documents.get(path);
    if (earlier && rankOf(earlier) <= rankOf(ruling)) return earlier;

    const { state, active, verdict, rule, unsent, bytesSent, bytesStripped, unorderedIn, importFault } =
      ruling;
    const document: ResolvedDocument = {
      path,
      kind,
      isEntry: false,
      discovery,
      state,
      active,
      verdict,
      rule,
    };
    if (earlier?.isEntry && kind === 'referenced')
      Object.assign(document, { kind: earlier.kind, isEntry: true });
    if (earlier?.command !== undefined) document.command = earlier.command;
    if (name !== path) document.foundAs = name;
    if (unsent) document.unsent = unsent;
    if (bytesSent !== undefined) document.bytesSent = bytesSent;
    if (bytesStripped) document.bytesStripped = bytesStripped;
    if (unorderedIn && active) {
      const order = `Its place among the rules beside it is uncertain: the file system decides.`;
      Object.assign(
        document,
        { unorderedIn },
        kind === 'rule' && { verdict: { ...verdict, reason: `${verdict.reason} ${order}` } },
      );
    }
    if (importFault) document.importFault = importFault;
    this.#documents.set(path, document);
    if (active) this.#sent.push(path);
    return document;
  }

  #linkEntry({ name, file: { path: to }, kind }: Candidate, ruling: Ruling): void {
    const { active: matched, rule, verdict, cause, replacedBy } = ruling;
    const plain = `${verdict.summary}: ${verdict.reason}${name === to ? '' : ` Found as ${name}.`}`;
    const link = (from: Link['from'], relation: Link['relation'], isDeclared: boolean): Link => ({
      from,
      to,
      relation,
      matched,
      provenance: isDeclared ? 'declared' : 'inferred',
      detail: isDeclared ? plain : `${plain} ${this.#basis}`,
      rule,
    });

    const links = [link({ fact: 'agent' }, 'discovers', BY_CONVENTION.has(kind))];
    if (cause) {
      const relation = cause.fact === 'workdir' ? 'scopes' : 'activates';
      links.push({
        ...link({ fact: cause.fact }, relation, cause.isDeclared ?? false),
        condition: cause.condition,
        trigger: cause.trigger,
      });
    }
    if (replacedBy !== undefined && replacedBy !== to)
      links.push(link({ path: replacedBy }, 'overrides', false));

    // A file with two names has one link per cause, and the one that holds is kept.
    const known = this.#entryLinks.get(to);
    if (!known) return void this.#entryLinks.set(to, links);
    for (const added of links) {
      const index = known.findIndex(
        (old) => old.relation === added.relation && old.condition === added.condition,
      );
      if (index < 0) known.push(added);
      else if (added.matched && !known[index]!.matched) known[index] = added;
    }
  }
}
