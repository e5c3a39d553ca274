import { unique } from '../../common/collections.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { Outcome, Step } from '../../model/report.ts';
import { plural } from '../../common/units.ts';
import { fact, facts, optionalFact, present } from '../facts.ts';
import { withheldOf, type Command } from './command.ts';
import { commandStory } from './command-steps.ts';
import type { McpLog } from './mcp.ts';
import { metadataFacts } from './metadata.ts';
import { STATUS_OF_OUTCOME } from './status.ts';
import { earliest } from './values.ts';

const COMMAND = 'web-ai mcp-server';
const ROOT_ID = 'server';

/** A call is told like a command: it has an output, and may have run steps of a session. */
export function commandsOfLog({ calls }: McpLog): Command[] {
  return calls.map((call, index) => ({
    call,
    output: call.output,
    pageBefore: calls[index - 1]?.output?.page,
    pageAfter: calls[index + 1]?.output?.page,
    source: call.source,
  }));
}

/** Judged by its last tool call, since a client is free to recover from an earlier error. */
export function mcpRun(log: McpLog, commands: Command[]): DraftRun {
  const stories = commands.map((command, index) => commandStory(command, `call-${index + 1}`, ROOT_ID));
  const last = stories.at(-1);
  const outcome: Outcome = last?.outcome ?? 'unknown';
  const start = stories.reduce<number | undefined>((first, story) => earliest(first, story.start), undefined);
  const { name = 'agbrowse', version } = log.server;
  const provider = stories.find((story) => story.metadata.provider)?.metadata.provider;
  const origin = stories.find((story) => story.metadata.origin)?.metadata.origin;
  const model = stories.find((story) => story.metadata.model)?.metadata.model;
  const title = name === 'agbrowse' ? COMMAND : `${name} MCP server`;
  const root: Step = {
    id: ROOT_ID,
    key: title,
    name: title,
    kind: 'invocation',
    status: STATUS_OF_OUTCOME[outcome],
    summary: plural(commands.length, 'tool call'),
    start,
    evidence: [],
  };
  return {
    id: `mcp/${log.log.path}`,
    key: title,
    title,
    outcome,
    diagnosis: last ? last.diagnosis : { finding: 'The MCP log holds no tool call', stepId: ROOT_ID },
    producer: { name, ...(version && { version }) },
    actor: log.client,
    start,
    sources: unique([log.log.path, ...present(commands.map(({ stored }) => stored?.session.source.path))]),
    evidence: [
      metadataFacts({ command: title, provider, model, origin, version }),
      facts('MCP log', [
        fact('Tool calls', commands.length),
        optionalFact('Failed', stories.filter((story) => story.outcome === 'failed').length || undefined),
        fact('Trace id', undefined),
      ]),
    ],
    steps: [root].concat(stories.flatMap((story) => story.steps)),
    transitions: [],
    stops: [],
    decisions: [],
    withheld: commands.flatMap(withheldOf),
  };
}
