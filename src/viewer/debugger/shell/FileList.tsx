import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { AGENTS } from '../../../instructions/agents/index.ts';
import type { Document } from '../../../instructions/queries/answers.ts';
import type { AgentName } from '../../../model/snapshot.ts';
import { formatCount } from '../../../common/units.ts';
import { listKeys } from '../../shared/shortcuts.ts';
import { VirtualList } from '../../shared/VirtualList.tsx';
import { addressOfFile, useDebugger } from '../state.ts';
import { ProvenanceMark, State } from '../parts/labels.tsx';
import { splitPath } from '../wording.ts';

const ROW_HEIGHT = 48;

export function FileList(): JSX.Element {
  const { graphIndex, context, document, mode, navigate, isActiveOnly } = useDebugger();
  const all = graphIndex.graph.documents;
  const files = useMemo(
    () => all.filter((file) => file.active || !isActiveOnly).sort(byInterest),
    [all, isActiveOnly],
  );
  const position = files.findIndex((file) => file === document);
  const deadCount = all.filter((file) => file.isDead).length;
  // These modes follow the selection; from the others, a file opens as source.
  const modeForFile = mode === 'trace' || mode === 'graph' ? mode : 'source';
  const open = (file: Document, series?: string): void =>
    navigate({ ...addressOfFile(file.path), mode: modeForFile }, series);

  return (
    <section class="card pane files" aria-label="Files">
      <div class="pane-head">
        <h2>Files</h2>
        {deadCount > 0 && <span class="tag is-failed">{formatCount(deadCount)} dead</span>}
        <small>
          {formatCount(graphIndex.graph.summary.activeDocuments)} of {formatCount(all.length)} active
        </small>
      </div>
      {files.length === 0 ? (
        <p class="empty">{isActiveOnly ? 'No file is active.' : 'No instruction file was found.'}</p>
      ) : (
        <VirtualList
          name="file-rows"
          role="listbox"
          label="Instruction files"
          items={files}
          heightOf={() => ROW_HEIGHT}
          active={position}
          keyOf={(file) => file.path}
          revealOn={`${document?.path} ${isActiveOnly} ${JSON.stringify(context)}`}
          keys={listKeys(position, files.length, (next) => open(files[next]!, 'files'))}
        >
          {(file, slot) => (
            <div
              {...slot}
              key={file.path}
              class={file.isDead ? 'file-row dead' : 'file-row'}
              role="option"
              aria-selected={file === document}
              title={file.path}
              onClick={() => open(file)}
            >
              <p class="file-path">
                <span>{splitPath(file.path).folder.slice(0, -1)}</span>
                <b>{file.path.slice(Math.max(0, file.path.lastIndexOf('/')))}</b>
              </p>
              <p class="file-marks">
                <StateFor file={file} agent={context.agent} /> {file.withheld && <small>withheld</small>}{' '}
                <ProvenanceMark of={graphIndex.causeOf(file.path)?.provenance} />
              </p>
            </div>
          )}
        </VirtualList>
      )}
    </section>
  );
}

/** Of another agent's file, "never sent" would read as a fault. */
function StateFor({ file, agent }: { file: Document; agent: AgentName }): JSX.Element {
  const { agents, isDead } = file;
  if (isDead || agents.length === 0 || agents.includes(agent)) return <State of={file} />;
  return (
    <span class="status is-skipped">
      for {agents.length === 1 ? AGENTS[agents[0]!].label : 'other agents'}
    </span>
  );
}

/** What is sent, in its order; then what needs a look; what is never sent comes last. */
function byInterest(a: Document, b: Document): number {
  const groupOf = ({ active, isDead, state, kind }: Document): number =>
    [
      active,
      isDead,
      state === 'cut' || state === 'shadowed',
      state !== 'never',
      kind !== 'referenced',
      true,
    ].indexOf(true);
  return groupOf(a) - groupOf(b) || (a.rank ?? 0) - (b.rank ?? 0) || (a.path < b.path ? -1 : 1);
}
