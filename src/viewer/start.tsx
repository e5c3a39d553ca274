import { render, type FunctionComponent, type JSX } from 'preact';
import { useAddress, type Address, type Navigate } from './address.ts';
import { ReportStore } from './report-store.ts';
import { completeSharingLists } from './sharing.tsx';

const SCRIPTS_IN_A_LARGE_REPORT = 10;

export interface RootProps {
  store: ReportStore;
  address: Address;
  navigate: Navigate;
}

/** `containerOf` gives the element that `Root` is drawn in. */
export function start(
  Root: FunctionComponent<RootProps>,
  containerOf = (): Element => document.getElementById('viewer')!,
): void {
  addEventListener('DOMContentLoaded', () => {
    // A small report starts at once, with no flash of the plain page. A large one paints its verdict first.
    if (document.scripts.length < SCRIPTS_IN_A_LARGE_REPORT) mount(Root, containerOf);
    else requestAnimationFrame(() => setTimeout(() => mount(Root, containerOf)));
  });
}

function mount(Root: FunctionComponent<RootProps>, containerOf: () => Element): void {
  if (!document.getElementById('end-of-report')) {
    document.getElementById('truncated')!.hidden = false;
    return;
  }
  const blocks = document.querySelectorAll('script[type="application/octet-stream"]');
  const store = ReportStore.ofBlocks((index) => blocks[index]!.textContent);
  completeSharingLists(store);
  const Addressed = (): JSX.Element => {
    const [address, navigate] = useAddress();
    return <Root {...{ store, address, navigate }} />;
  };
  // The class hides the plain sections that the viewer replaces, so they stay if it cannot start.
  document.body.classList.add('has-viewer');
  try {
    render(<Addressed />, containerOf());
  } catch (error) {
    document.body.classList.remove('has-viewer');
    throw error;
  }
}
