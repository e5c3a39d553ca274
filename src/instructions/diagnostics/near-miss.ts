// Files and front-matter keys that are nearly what an agent reads.
import type { AgentName } from '../../model/snapshot.ts';
import { AGENTS } from '../agents/index.ts';
import type { DiagnosticDraft } from './kinds.ts';
import type { CheckedProject } from './project.ts';

const SCOPE_KEY = /^(?:paths?|globs?|apply[-_]?to|applies[-_]?to)$/i;
const SCOPING: Partial<Record<AgentName, { key: 'paths' | 'globs' | 'applyTo'; otherwise: string }>> = {
  claude: { key: 'paths', otherwise: 'is sent for every file' },
  cursor: { key: 'globs', otherwise: 'is not attached to any file' },
  copilot: { key: 'applyTo', otherwise: 'is not applied' },
};

export function* findNearMisses({
  snapshot,
  documents,
  views,
  files,
}: CheckedProject): Iterable<DiagnosticDraft> {
  for (const { path, nearMiss } of snapshot.files) {
    const rulings = documents.get(path) ?? [];
    // An import can bring in a file of any name.
    if (!nearMiss || !rulings[0] || rulings.some(({ state }) => state !== 'never')) continue;
    const { fix = `Rename it to ${nearMiss.spelling}.` } = rulings[0].verdict;
    yield {
      code: 'near-miss',
      path,
      message: `Never sent: ${nearMiss.reason}`,
      fix,
      agents: nearMiss.agents,
    };
  }

  for (const { agent, documents } of views) {
    const scoping = SCOPING[agent];
    for (const { path, kind, state } of documents.values()) {
      const { frontMatter } = files.get(path)!;
      if (!scoping || kind !== 'rule' || state === 'uncertain' || !frontMatter) continue;
      if (frontMatter[scoping.key] || frontMatter.alwaysApply) continue;
      // Copilot takes Claude's key too, and a Claude rule is Claude's to complain about.
      if (agent === 'copilot' && (frontMatter.paths || path.includes('.claude/rules/'))) continue;
      const stray = frontMatter.keys.find(({ name }) => name !== scoping.key && SCOPE_KEY.test(name));
      // Cursor writes an empty `globs:` into every rule.
      if (!stray || (stray.name === 'globs' && !frontMatter.globs)) continue;
      yield {
        code: 'ignored-key',
        path,
        line: stray.line,
        message: `${AGENTS[agent].label} ignores \`${stray.name}\`, so this rule ${scoping.otherwise}.`,
        fix: `Rename the key to \`${scoping.key}\`.`,
        agents: [agent],
      };
    }
  }
}
