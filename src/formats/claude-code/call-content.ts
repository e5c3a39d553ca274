import { isObject, type JsonObject } from '../../input/json.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Step } from '../../model/report.ts';
import type { Intake } from '../../redact/intake.ts';
import { mediaOf } from './blocks.ts';
import { diffOf } from './diff.ts';

const LINE_NUMBER = /^ *\d+[\t→]/gm;
const ANSWERS_IN_PROSE = new Set(['Agent', 'Task', 'WebFetch', 'WebSearch']);

/** The field that is a tool's real input, with its title and syntax. */
const MAIN_FIELDS = new Map<string, { field: string; title: string; syntax?: string }>([
  ['Bash', { field: 'command', title: 'Command', syntax: 'bash' }],
  ['Write', { field: 'content', title: 'File text' }],
  ['Agent', { field: 'prompt', title: 'Task', syntax: 'markdown' }],
  ['Task', { field: 'prompt', title: 'Task', syntax: 'markdown' }],
  ['ExitPlanMode', { field: 'plan', title: 'Plan', syntax: 'markdown' }],
]);

export function inputEvidence(
  tool: string,
  input: unknown,
  file: string | undefined,
  intake: Intake,
): Evidence[] {
  if (!isObject(input)) return [intake.content('Input', 'input', input)];
  const main = MAIN_FIELDS.get(tool);
  if (main && typeof input[main.field] === 'string') {
    const shown = intake.content(main.title, 'input', input[main.field], main.syntax ?? extensionOf(file));
    return intake.keepsContent ? [shown, ...otherInput(input, [main.field], intake)] : [shown];
  }
  const diff = intake.keepsContent && (tool === 'Edit' || tool === 'MultiEdit') ? diffOf(input) : undefined;
  if (diff === undefined) return [intake.content('Input', 'input', input)];
  return [
    intake.content('Edit', 'input', diff, 'diff'),
    ...otherInput(input, ['old_string', 'new_string', 'edits'], intake),
  ];
}

export function outputEvidence(call: Step, text: string, content: unknown, intake: Intake): Evidence[] {
  const media = mediaOf(content);
  if (text === '' && media.length > 0) return media;
  if (call.type === 'read' && call.status === 'ok') {
    const fileText = intake.keepsContent ? text.replace(LINE_NUMBER, '') : text;
    return [intake.content('File text', 'output', fileText, extensionOf(call.files?.[0])), ...media];
  }
  const syntax = ANSWERS_IN_PROSE.has(call.name) ? 'markdown' : undefined;
  return [intake.content('Output', 'output', text, syntax), ...media];
}

/** Leaves out the path, which the step shows, and switches that are off. */
function otherInput(input: JsonObject, shownFields: string[], intake: Intake): Evidence[] {
  const others = Object.entries(input).filter(
    ([field, value]) => field !== 'file_path' && value !== false && !shownFields.includes(field),
  );
  return others.length > 0 ? [intake.content('Other input', 'input', Object.fromEntries(others))] : [];
}

function extensionOf(file = ''): string | undefined {
  return /\.(\w{1,12})$/.exec(file)?.[1]?.toLowerCase();
}
