import type { Facts } from '../../model/evidence.ts';
import { fact, facts, marked } from '../facts.ts';
import { once } from './values.ts';

export interface Metadata {
  command?: string;
  provider?: string;
  model?: string;
  origin?: string;
  version?: string;
  commit?: string;
  viewport?: string;
}

export const metadataFacts = once((metadata: Metadata): Facts =>
  facts('Command', [
    fact('Command', metadata.command),
    fact('Provider', metadata.provider),
    marked('setting', fact('Model', metadata.model)),
    fact('Origin', metadata.origin, 'url'),
    marked('setting', fact('agbrowse version', metadata.version)),
    marked('commit', fact('Commit', metadata.commit)),
    marked('setting', fact('Viewport', metadata.viewport)),
  ]),
);

export const producerOf = once(({ version }: Metadata) => ({
  name: 'agbrowse',
  ...(version && { version }),
}));

export const commandName = ({ command }: Metadata): string => command ?? 'agbrowse command';

/** "web-ai query on chatgpt". An eval's provider is only a default, whatever its fixtures are. */
export const titleOf = once((metadata: Metadata): string =>
  metadata.provider && !isEval(metadata)
    ? `${commandName(metadata)} on ${metadata.provider}`
    : commandName(metadata),
);

export function isEval({ command }: Metadata): boolean {
  return command === 'web-ai eval';
}
