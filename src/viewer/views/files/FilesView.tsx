import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { plural } from '../../../common/units.ts';
import { Lines, StatusMark } from '../../../components/story/StoryLine.tsx';
import { Text } from '../../../components/Text.tsx';
import { checkedMarkOf, totalLines, type LineCounts } from '../../../output/wording/story.ts';
import { changedFiles, type ChangedFile } from '../../../report/story/changes.ts';
import type { Moment } from '../../../report/story/moments.ts';
import { lazyModel } from '../../run-model.ts';
import type { Selection } from '../../selection.ts';
import { Paged } from '../../shared/Paged.tsx';
import { storyOf } from '../../story-model.ts';
import { MomentButton } from '../story/MomentButton.tsx';
import { contentsOf, Folded, Shown } from '../story/Transcript.tsx';
import type { ViewProps } from '../view.ts';

const PAGE = { files: 100, edits: 10 };
/** So few files start open. */
const FEW_FILES = 5;

export const filesOf = lazyModel((model) => changedFiles(model.run, storyOf(model).moments));

export function FilesView({ selection }: ViewProps): JSX.Element {
  const { model } = selection;
  const files = filesOf(model);
  const lastCheck = storyOf(model).moments.findLast(({ activity }) => activity === 'check');
  const finalDiff = contentsOf(model.run, 'other').find(({ syntax }) => syntax === 'diff');
  return (
    <div class="sheet files" role="region" aria-label="Changed files" tabIndex={0}>
      <h2>
        {plural(files.length, 'file')} changed <Lines {...totalLines(files)} />
      </h2>
      {lastCheck && (
        <div class="last-check">
          <small>Last check</small> <MomentButton moment={lastCheck} selection={selection} />
        </div>
      )}
      {finalDiff && <Folded of={finalDiff} />}
      <Paged class="file-list" items={files} pageSize={PAGE.files}>
        {(file) => <File key={file.path} {...{ file, selection }} startsOpen={files.length <= FEW_FILES} />}
      </Paged>
    </div>
  );
}

interface FileProps {
  file: ChangedFile;
  selection: Selection;
  startsOpen: boolean;
}

function File({ file, selection, startsOpen }: FileProps): JSX.Element {
  const { path, role, edits } = file;
  const [isOpen, setOpen] = useState(startsOpen || edits.some(({ index }) => index === selection.step));
  const checked = checkedMarkOf(file);
  const linesIn = ({ step }: Moment): LineCounts | undefined =>
    step.status === 'ok' ? totalLines(step.edits?.filter((edit) => edit.path === path)) : undefined;
  return (
    <li>
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>
          <code>
            <Text of={path} />
          </code>{' '}
          {role && role !== 'source' && <span class="tag">{role}</span>} <Lines {...file} />{' '}
          {checked && <StatusMark {...checked} />}
        </summary>
        {isOpen && edits.length === 0 && <small>Only the final diff shows this change.</small>}
        {isOpen && (
          <Paged class="file-edits" items={edits} pageSize={PAGE.edits}>
            {(moment) => (
              <li>
                <MomentButton
                  {...{ moment, selection }}
                  instead={{ object: undefined, lines: linesIn(moment) }}
                />
                {contentsOf(moment.step, 'input')
                  .slice(0, 1)
                  .map((each) => (
                    <Shown of={each} />
                  ))}
              </li>
            )}
          </Paged>
        )}
      </details>
    </li>
  );
}
