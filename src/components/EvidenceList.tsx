import { createContext, type FunctionComponent, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Attempts, Change, Content, Evidence } from '../model/evidence.ts';
import { formatCount } from '../model/units.ts';
import { FactList, Inferred } from './FactList.tsx';
import { Text } from './Text.tsx';

const ITEMS_SHOWN = 100;
const PLAIN_CONTENT_CHARACTERS = 2000;

/** How content is shown. The viewer supplies a richer way than the plain page's. */
export const ContentView = createContext<FunctionComponent<Content>>(({ text }) => (
  <Quote
    text={
      text.length > PLAIN_CONTENT_CHARACTERS
        ? `${text.slice(0, PLAIN_CONTENT_CHARACTERS).toWellFormed()} […]`
        : text
    }
  />
));

export function EvidenceList({ evidence }: { evidence: readonly Evidence[] }): JSX.Element {
  return (
    <>
      {evidence.slice(0, ITEMS_SHOWN).map((each) => (
        <div class={`evidence evidence-${each.type}`}>
          <p class="evidence-title">
            <b>{each.title}</b>
            {each.type === 'error' && each.code && (
              <>
                {' '}
                <code>
                  <Text of={each.code} />
                </code>
              </>
            )}
            {each.type === 'change' && each.inferred && <Inferred />}
          </p>
          <Body of={each} />
        </div>
      ))}
      <Rest of={evidence} />
    </>
  );
}

function Body({ of: evidence }: { of: Evidence }): JSX.Element | null {
  const ShownContent = useContext(ContentView);
  switch (evidence.type) {
    case 'facts':
      return (
        <>
          <FactList facts={evidence.facts.slice(0, ITEMS_SHOWN)} />
          <Rest of={evidence.facts} />
        </>
      );
    case 'attempts':
      return <AttemptList {...evidence} />;
    case 'change':
      return <ChangeTable {...evidence} />;
    case 'error':
      return evidence.message === undefined ? null : <Quote text={evidence.message} />;
    case 'content':
      return <ShownContent {...evidence} />;
    case 'withheld':
      return (
        <p class="withheld">
          <span class="tag">{evidence.kind === 'other' ? 'value' : evidence.kind} withheld</span>{' '}
          <Text of={evidence.shape} />
        </p>
      );
    case 'image':
      return <img alt={evidence.title} src={`data:${evidence.mediaType};base64,${evidence.base64}`} />;
  }
}

export function Quote({ text }: { text: string }): JSX.Element {
  return (
    <pre>
      <Text of={text} />
    </pre>
  );
}

function AttemptList({ attempts }: Attempts): JSX.Element {
  return (
    <>
      <ol class="attempts">
        {attempts.slice(0, ITEMS_SHOWN).map(({ subject, status, verdict, detail }) => (
          <li class={`is-${status}`}>
            <code>
              <Text of={subject} />
            </code>{' '}
            <span class="status">
              <Text of={verdict} />
            </span>{' '}
            {detail && (
              <small>
                <Text of={detail} />
              </small>
            )}
          </li>
        ))}
      </ol>
      <Rest of={attempts} />
    </>
  );
}

function ChangeTable({ rows }: Change): JSX.Element {
  return (
    <table class="change">
      <tr>
        <td />
        <th scope="col">Before</th>
        <th scope="col">After</th>
      </tr>
      {rows.map(({ label, before, after }) => (
        <tr>
          <th scope="row">
            {label}{' '}
            {before !== undefined && after !== undefined && (
              <span class="tag">{before === after ? 'same' : 'changed'}</span>
            )}
          </th>
          <td>
            <Text of={before} />
          </td>
          <td>
            <Text of={after} />
          </td>
        </tr>
      ))}
    </table>
  );
}

function Rest({ of }: { of: readonly unknown[] }): JSX.Element | null {
  if (of.length <= ITEMS_SHOWN) return null;
  return <p class="absent">{formatCount(of.length - ITEMS_SHOWN)} more are in the report's data.</p>;
}
