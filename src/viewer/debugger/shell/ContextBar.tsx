import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Sentence } from '../../../components/Sentence.tsx';
import { AGENT_NAMES } from '../../../instructions/agent-names.ts';
import { AGENTS } from '../../../instructions/agents/index.ts';
import type { Run } from '../../../model/report.ts';
import { formatTime } from '../../../common/units.ts';
import { linkTo } from '../../address.ts';
import { addressOfSession } from '../../session/sessions.ts';
import { CopyButton } from '../../shared/CopyButton.tsx';
import { Help } from '../../shared/Help.tsx';
import { DEBUGGER_KEYS } from '../../shared/key-lists.ts';
import { useShortcuts } from '../../shared/shortcuts.ts';
import { doubtsAbout } from '../context-doubts.ts';
import { useDebugger } from '../state.ts';

const MOST_OPTIONS = 300;

export function ContextBar({ runs }: { runs: readonly Run[] }): JSX.Element {
  const state = useDebugger();
  const { queries, context, contextProblem, address, navigate, isActiveOnly } = state;
  const doubts = useMemo(() => doubtsAbout(state), [state.graphIndex]);
  const choices = useMemo(() => queries.choices(context), [queries, context]);
  const inUse = useMemo(() => queries.agentsInUse(), [queries]);
  const phrase = useRef<HTMLInputElement>(null);
  useShortcuts({ '/': () => phrase.current?.select() });

  return (
    <div class="toolbar context-bar">
      {runs.length > 0 && <SessionField runs={runs} />}
      <label class="field">
        <span>Agent</span>
        <select value={context.agent} onChange={(event) => navigate({ agent: event.currentTarget.value })}>
          {AGENT_NAMES.map((name) => (
            <option value={name}>{AGENTS[name].label + (inUse.includes(name) ? '' : ' (no files)')}</option>
          ))}
        </select>
      </label>
      <ContextField field="workdir" label="Workdir" hint="the root" options={choices.workdirs} />
      <ContextField field="target" label="Target path" hint="a file read" options={choices.targets} />
      <ContextField field="command" label="Command" hint="or skill" options={choices.commands} />
      <label class="field field-phrase">
        <span>Phrase</span>
        <input
          ref={phrase}
          type="search"
          placeholder="find its roots"
          value={address.phrase ?? ''}
          onInput={(event) =>
            navigate({ phrase: event.currentTarget.value || undefined, mode: 'search' }, 'phrase')
          }
        />
      </label>
      <label class="toggle">
        <input
          type="checkbox"
          checked={isActiveOnly}
          onChange={() => navigate({ active: isActiveOnly ? undefined : 'only', paths: undefined })}
        />
        Active only
      </label>
      <div class="tools">
        <CopyButton label="Copy link" text={() => linkTo(address)} />
        <Help of={DEBUGGER_KEYS} />
      </div>
      {doubts.map((doubt) => (
        <p class="notice" role="status">
          <Sentence of={doubt} />
        </p>
      ))}
      {address.git && (
        <p class="notice" role="status">
          The root has no <code>.git</code>; this is the answer for a git checkout of it.{' '}
          <button onClick={() => navigate({ git: undefined })}>Show it as it is</button>
        </p>
      )}
      {contextProblem && (
        <p class="notice" role="alert">
          {contextProblem} The report's own paths are used instead.
        </p>
      )}
    </div>
  );
}

function SessionField({ runs }: { runs: readonly Run[] }): JSX.Element {
  const {
    run: selected,
    context: { agent, workdir },
    navigate,
  } = useDebugger();
  const offered = runs.filter((run, index) => index < MOST_OPTIONS || run === selected);
  return (
    <label class="field field-session">
      <span>Session</span>
      <select
        value={selected?.id ?? ''}
        onChange={(event) =>
          navigate(
            event.currentTarget.value
              ? addressOfSession(event.currentTarget.value)
              : { session: '', agent, workdir },
          )
        }
      >
        <option value="">None</option>
        {offered.map((run) => (
          <option value={run.id}>
            {run.title}
            {run.start !== undefined && `, ${formatTime(run.start)}`}
          </option>
        ))}
      </select>
    </label>
  );
}

interface FieldProps {
  field: 'workdir' | 'target' | 'command';
  label: string;
  hint: string;
  options: readonly string[];
}

/** It applies on Enter, on leaving, or on a suggestion: half a path would make the stack flicker. */
function ContextField({ field, label, hint, options }: FieldProps): JSX.Element {
  const { defaults, address, navigate } = useDebugger();
  const input = useRef<HTMLInputElement>(null);
  const given = address[field] ?? defaults[field] ?? '';
  // Suggestions are narrowed by the text in the field, so "." would hide most folders.
  useLayoutEffect(() => void (input.current!.value = given === '.' ? '' : given), [given]);
  const apply = (): void => navigate({ [field]: input.current!.value.trim() });
  return (
    <label class={`field field-${field}`} style={{ '--characters': given.length }}>
      <span>{label}</span>
      <input
        ref={input}
        type="search"
        list={`${field}-options`}
        placeholder={hint}
        title={given}
        spellcheck={false}
        onChange={apply}
        onInput={(event) => event.currentTarget.value === '' && apply()}
      />
      <datalist id={`${field}-options`}>
        {options.slice(0, MOST_OPTIONS).map((option) => (
          <option value={option} />
        ))}
      </datalist>
    </label>
  );
}
