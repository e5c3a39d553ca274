import { createContext, type ComponentChildren, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Run } from '../../model/report.ts';

export type SuiteAddress = Partial<Record<'find' | 'show' | 'pattern' | 'sort' | 'task', string>>;

/** Where things lead. Without scripts most lead nowhere, and are then no links. */
export interface Links {
  toRun: (run: Run) => string | undefined;
  /** The suite view as it is, with this change. */
  to?: (change: SuiteAddress) => string;
}

export const SuiteLinks = createContext<Links>({ toRun: () => undefined });

interface Props {
  run?: Run;
  to?: SuiteAddress;
  class?: string;
  title?: string;
  children?: ComponentChildren;
}

export function Link({ run, to, children, ...attributes }: Props): JSX.Element {
  const links = useContext(SuiteLinks);
  const href = run ? links.toRun(run) : to && links.to?.(to);
  if (href === undefined) return <span {...attributes}>{children}</span>;
  return (
    <a href={href} {...attributes}>
      {children}
    </a>
  );
}
