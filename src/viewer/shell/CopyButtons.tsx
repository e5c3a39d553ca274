import type { JSX } from 'preact';
import { diagnosisAsMarkdown } from '../../output/markdown/excerpt.ts';
import { linkTo, type Address } from '../address.ts';
import type { ReportStore } from '../report-store.ts';
import type { Selection } from '../selection.ts';
import { CopyButton } from '../shared/CopyButton.tsx';

interface Props {
  store: ReportStore;
  address: Address;
  selection: Selection;
}

export function CopyButtons({ store, address, selection }: Props): JSX.Element {
  const diagnosis = (): string => diagnosisAsMarkdown(store.report, selection.model.run);
  return (
    <>
      <CopyButton
        label="Copy link"
        text={() => linkTo({ ...address, ...selection.address, follow: undefined })}
      />
      <CopyButton label="Copy diagnosis as Markdown" text={diagnosis} />
    </>
  );
}
