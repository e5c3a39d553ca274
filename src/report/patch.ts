import { align, isSameData } from '../common/align.ts';
import type { ReportData } from '../model/report.ts';

/** What turns one report into the next, as plain JSON. It fits only the report that it was made from. */
export type ReportPatch = ObjectEdit;

/** `null` removes a field. */
interface ObjectEdit {
  fields: Record<string, Edit | null>;
}

type Edit = { value: unknown } | ObjectEdit | { pieces: Piece[] };

/** Of a list: a stretch of the old items, a new item, or an old one edited. */
type Piece = { from: number; count: number } | { value: unknown } | { from: number; edit: Edit };

type Row = Record<string, unknown>;

export function patchBetween(before: ReportData, after: ReportData): ReportPatch {
  return objectEdit(before, after) ?? { fields: {} };
}

/** Leaves `report` as it is. A run, a step or the instructions that did not change are the same object in the result. */
export function applyPatch(report: ReportData, patch: ReportPatch): ReportData {
  return apply(report, patch) as ReportData;
}

/** Undefined for no change. */
function editBetween(before: unknown, after: unknown): Edit | undefined {
  if (before === after) return undefined;
  if (Array.isArray(before) && Array.isArray(after)) return listEdit(before, after);
  if (isRow(before) && isRow(after)) return objectEdit(before, after);
  return { value: after };
}

function objectEdit(before: object, after: object): ObjectEdit | undefined {
  const [old, now] = [before as Row, after as Row];
  const fields: ObjectEdit['fields'] = {};
  for (const name in old) if (old[name] !== undefined && now[name] === undefined) fields[name] = null;
  for (const name in now) {
    if (now[name] === undefined || name === 'evidence') continue;
    const edit = editBetween(old[name], now[name]);
    if (edit) fields[name] = edit;
  }
  if (Object.keys(fields).length === 0 && isSameData(old.evidence, now.evidence)) return undefined;
  // A page decodes evidence on demand, so it may have none to edit or to keep.
  if (now.evidence !== undefined) fields.evidence = { value: now.evidence };
  return { fields };
}

function listEdit(before: readonly unknown[], after: readonly unknown[]): Edit | undefined {
  const origins = align(before, after);
  const pieces: Piece[] = [];
  let stretch: { from: number; count: number } | undefined;
  for (let index = 0; index < after.length; index++) {
    const from = origins[index]!;
    const edit = from < 0 ? { value: after[index] } : editBetween(before[from], after[index]);
    if (edit) {
      pieces.push('value' in edit ? edit : { from, edit });
      stretch = undefined;
    } else if (stretch && stretch.from + stretch.count === from) stretch.count++;
    else pieces.push((stretch = { from, count: 1 }));
  }
  return before.length === after.length && (stretch?.count ?? 0) === after.length ? undefined : { pieces };
}

function apply(before: unknown, edit: Edit): unknown {
  if ('value' in edit) return edit.value;
  if ('pieces' in edit) return applyPieces(before as unknown[], edit.pieces);
  const result = { ...(before as Row) };
  for (const [name, fieldEdit] of Object.entries(edit.fields)) {
    if (fieldEdit) result[name] = apply(result[name], fieldEdit);
    else delete result[name];
  }
  return result;
}

function applyPieces(before: readonly unknown[], pieces: readonly Piece[]): unknown[] {
  const items: unknown[] = [];
  for (const piece of pieces) {
    if ('value' in piece) items.push(piece.value);
    else if ('edit' in piece) items.push(apply(before[piece.from], piece.edit));
    else for (let offset = 0; offset < piece.count; offset++) items.push(before[piece.from + offset]);
  }
  return items;
}

function isRow(value: unknown): value is Row {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
