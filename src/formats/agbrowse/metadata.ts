import type { Facts } from '../../model/evidence.ts';
import { remembered } from '../../common/remembered.ts';
import { fact, facts, marked } from '../facts.ts';

export interface Metadata {
  command?: string;
  provider?: string;
  model?: string;
  origin?: string;
  version?: string;
  commit?: string;
  viewport?: string;
}

/** Few combinations recur over all the records of a trace. */
export const tracedMetadata = remembered(
  (
    command?: string,
    provider?: string,
    model?: string,
    origin?: string,
    version?: string,
    commit?: string,
    viewport?: string,
  ): Metadata => ({ command, provider, model, origin, version, commit, viewport }),
);

export const metadataFacts = remembered((metadata: Metadata): Facts =>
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

export const producerOf = remembered(({ version }: Metadata) => ({
  name: 'agbrowse',
  ...(version && { version }),
}));

export const commandName = ({ command }: Metadata): string => command ?? 'agbrowse command';

/** "web-ai query on chatgpt". An eval's provider is only a default, whatever its fixtures are. */
export const titleOf = remembered((metadata: Metadata): string =>
  metadata.provider && !isEval(metadata)
    ? `${commandName(metadata)} on ${metadata.provider}`
    : commandName(metadata),
);

export function isEval({ command }: Metadata): boolean {
  return command === 'web-ai eval';
}
