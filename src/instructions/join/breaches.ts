// The steps that did what a rule forbids, and whether the model had that rule by then.
import { groupBy, oncePerKey } from '../../common/collections.ts';
import { folderDigests } from '../../conversation/shell/forms.ts';
import type { DraftStep } from '../../model/draft.ts';
import type { Hit } from '../../model/finding.ts';
import type { Breach } from '../../model/session.ts';
import type { CommandForm } from '../../model/signals.ts';
import { isBelow, relative } from '../paths.ts';
import type { History } from '../session/history.ts';
import type { FileAct } from './bans/files.ts';
import type { Ban, RuleFile } from './bans/index.ts';

const MOST_BREACHES = 20;
const MOST_STEPS = 21;

interface Case extends Pick<Breach, 'did' | 'reach'> {
  step: number;
  rules: RuleFile;
  ban: Ban;
  /** Nothing but the log is needed to tell that the model had the rule, and that it applied. */
  isProven: boolean;
}

/** An act that a rule forbids. `isInScope` is false for a command that ran above the rule's folder. */
type Deed = Pick<Breach, 'did'> & { isInScope: boolean; target?: string };

export function findBreaches(
  history: History,
  ruleFiles: readonly RuleFile[],
): { breaches: Breach[]; hits: Hit[] } {
  const steps: readonly DraftStep[] = history.run.steps;
  const judge = new Judge(history, ruleFiles);
  const cases = steps.flatMap((step, index) => {
    if (step.status === 'refused' || step.signals?.isRejected) return [];
    const found = judge.casesAt(step, index);
    // Projects repeat a rule for each agent, and one copy that arrived is enough.
    const had = found.filter(({ reach }) => reach === 'in force');
    return [...groupBy(had.length > 0 ? had : found, ({ ban }) => ban.code).values()].map(
      (copies) => copies.find(({ isProven }) => isProven) ?? copies[0],
    );
  });
  const groups = [
    ...groupBy(cases, ({ rules, ban, reach }) =>
      [rules.file.path, ban.line, ban.code, reach].join('\n'),
    ).values(),
  ]
    .sort((a, b) => Number(b.some(({ isProven }) => isProven)) - Number(a.some(({ isProven }) => isProven)))
    .slice(0, MOST_BREACHES);
  const indexesOf = (group: readonly Case[]): number[] => group.slice(0, MOST_STEPS).map(({ step }) => step);
  return {
    breaches: groups.map((group) => {
      const [{ rules, ban, did, reach }] = group;
      const { path, privacy } = rules.file;
      const stepIds = indexesOf(group).map((index) => steps[index]!.id);
      return {
        path,
        line: ban.line,
        ...(!privacy && { forbids: ban.code }),
        did,
        reach,
        stepIds,
        count: group.length,
      };
    }),
    hits: groups.map((group, breach) => ({
      code: 'ignored-instruction',
      level: group.some(({ isProven }) => isProven) ? 'problem' : 'caution',
      step: group[0].step,
      related: indexesOf(group).slice(1),
      breach,
    })),
  };
}

class Judge {
  readonly #withBans: RuleFile[];
  readonly #arrivalsFor = oncePerKey((agent: number) =>
    groupBy(this.history.of(agent).arrivals, ({ path }) => path),
  );
  readonly #digestOf = oncePerKey((scope: string) =>
    folderDigests(relative(this.history.forecast.workdir, scope)).at(-1)!,
  );

  constructor(
    private readonly history: History,
    private readonly ruleFiles: readonly RuleFile[],
  ) {
    this.#withBans = ruleFiles.filter(({ bans }) => bans.length > 0);
  }

  casesAt(step: DraftStep, index: number): Case[] {
    const acts = this.#fileActsOf(step);
    const commands = step.signals?.commands ?? [];
    if (acts.length + commands.length === 0) return [];
    return this.#withBans.flatMap((rules) =>
      rules.bans.flatMap((ban) => {
        const act = acts.find(({ act, target }) => ban.forbidsFile?.(act, target));
        const deed: Deed | undefined = act
          ? {
              did: act.act === 'read' || act.act === 'deleted' ? act.act : 'edited',
              isInScope: true,
              target: act.target,
            }
          : this.#commandDeed(commands, rules, ban);
        const standing = deed && this.#standingOf(rules, ban, deed, index);
        return standing ? { step: index, rules, ban, did: deed.did, ...standing } : [];
      }),
    );
  }

  /** A file that a build or a script writes is not edited by hand. */
  #fileActsOf({
    status,
    type,
    call,
    files = [],
    edits = [],
    signals,
  }: DraftStep): { act: FileAct; target: string }[] {
    if (status !== 'ok') return [];
    const acts = [
      ...(type === 'read' ? files : []).map((path) => ({ path, how: 'read' as const })),
      ...edits.map(({ path }, index) => ({ path, how: signals?.edits?.[index]?.how })),
    ];
    return acts.flatMap(({ path, how = 'edited' as const }, index) => {
      const target = this.history.forecast.targetOf(files[index] ?? path);
      const isByHand = how === 'read' || how === 'deleted' || call?.does === 'edit';
      return target && isByHand && how !== 'restored' ? { act: how, target } : [];
    });
  }

  #commandDeed(
    commands: readonly CommandForm[],
    rules: RuleFile,
    { command: ban, verb }: Ban,
  ): Deed | undefined {
    const deeds = commands.flatMap((command): Deed | [] => {
      if (!ban?.forbids(command)) return [];
      const isOverruled = this.ruleFiles.some(
        (other) =>
          isNearer(other, rules) && this.#runsIn(command, other.scope) && ban.isOfferedBy(other.file),
      );
      if (isOverruled) return [];
      if (this.#runsIn(command, rules.scope)) return { did: 'ran', isInScope: true };
      // A folder's choice of tools is its own, but a command that it bans is often run from the top.
      return command.folders?.length === 0 && verb !== 'use' ? { did: 'ran', isInScope: false } : [];
    });
    return deeds.find(({ isInScope }) => isInScope) ?? deeds[0];
  }

  #runsIn({ folders }: CommandForm, scope: string): boolean {
    const { workdir } = this.history.forecast;
    return (
      scope === '.' ||
      scope === workdir ||
      isBelow(workdir, scope) ||
      !!folders?.includes(this.#digestOf(scope))
    );
  }

  /** Undefined where the rule is not meant for this step, or the log leaves open whether the model had it. */
  #standingOf(
    rules: RuleFile,
    { line }: Ban,
    deed: Deed,
    step: number,
  ): Pick<Case, 'reach' | 'isProven'> | undefined {
    const { history } = this;
    const { file } = rules;
    const agent = history.agentAt(step);
    const arrivals = this.#arrivalsFor(agent);
    const predicted = history.forecast.atStart.documents.find(({ path }) => path === file.path);
    const isCutOff =
      predicted?.state === 'cut' && (!predicted.active || line >= (predicted.unsent?.[0]?.lineStart ?? 0));
    const start = file.spans.findLast(({ lineStart }) => lineStart <= line)!.lineStart;
    const arrived = (arrivals.get(file.path) ?? []).filter(
      ({ from, step: at }) => from <= step && at !== step,
    );
    const lacking = arrived.map(({ how, status, spansNotSent }): Breach['reach'] | undefined => {
      if (spansNotSent?.includes(start)) return 'written later';
      return isCutOff && (status === 'cut' || how === 'predicted') ? 'cut' : undefined;
    });
    const holding = arrived.filter(
      ({ status }, index) => !lacking[index] && (status !== 'cut' || predicted?.state === 'cut'),
    );

    const last = holding.findLast(({ how }) => how === 'observed') ?? holding.at(-1);
    if (last) {
      const isCompacted = history
        .of(agent)
        .compactions.some((at) => at > (last.step ?? last.from) && at <= step);
      const isLogged = last.how === 'observed' && last.status !== 'not examined';
      return { reach: 'in force', isProven: isLogged && !isCompacted && deed.isInScope };
    }
    const isDue =
      rules.isMain ||
      predicted?.active ||
      predicted?.state === 'cut' ||
      (deed.target !== undefined && history.forecast.covering(deed.target).includes(file.path));
    // Logged text that matches no file may be this one's.
    if (!deed.isInScope || !(isDue || arrived.length > 0) || (predicted?.active && arrivals.has(undefined)))
      return undefined;
    const reach = arrived.length > 0 ? lacking.at(-1) : isCutOff ? 'cut' : 'not loaded';
    return reach && { reach, isProven: false };
  }
}

function isNearer(other: RuleFile, rules: RuleFile): boolean {
  if (rules.file.path.startsWith('~/')) return other !== rules;
  return other.scope !== rules.scope && isBelow(other.scope, rules.scope);
}
