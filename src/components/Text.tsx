import type { JSX } from 'preact';
import { NOT_RECORDED } from '../model/wording.ts';

const MARKER = /(\[redacted(?::[\w -]+(?:#\d+)?)?\])/;

/** Text from a trace, with its redaction markers set apart. No text reads "not recorded". */
export function Text({ of }: { of: string | undefined }): JSX.Element {
  if (of === undefined) return <span class="absent">{NOT_RECORDED}</span>;
  return (
    <>{of.split(MARKER).map((part, index) => (index % 2 ? <span class="masked">{part}</span> : part))}</>
  );
}
