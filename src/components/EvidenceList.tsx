import { createContext, type FunctionComponent, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Attempts, Change, Content, Evidence } from '../model/evidence.ts';
import { FactList, Inferred } from './FactList.tsx';
import { Quote } from './Quote.tsx';
import { Rest } from './Rest.tsx';
import { keepStart } from './shorten.ts';
import { Text } from './Text.tsx';

const ITEMS_SHOWN = 100;
const PLAIN_CONTENT_CHARACTERS = 2000;

/** How content is shown. The viewer supplies a richer way than the plain page's. */
export const ContentView = createContext<FunctionComponent<Content>>(({ text }) => (
  <Quote text={keepStart(text, PLAIN_CONTENT_CHARACTERS)} />
));

export function EvidenceList({ evidence }: { evidence: readonly Evidence[] }): JSX.Element {
  return (
    <>
      {evidence.slice(0, ITEMS_SHOWN).map((each) => (
        <div class={`evidence evidence-${each.type}`}>
          <p class="evidence-title">
            <b>{each.title}</b>
            {each.type === 'error' && each.code && each.code !== each.title && (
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
      <Rest of={evidence} shown={ITEMS_SHOWN} />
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
          <Rest of={evidence.facts} shown={ITEMS_SHOWN} />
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
      <Rest of={attempts} shown={ITEMS_SHOWN} />
    </>
  );
}

function ChangeTable({ rows }: Change): JSX.Element {
  return (
    <>
      <table class="change">
        <tr>
          <td />
          <th scope="col">Before</th>
          <th scope="col">After</th>
        </tr>
        {rows.slice(0, ITEMS_SHOWN).map(({ label, before, after }) => (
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
      <Rest of={rows} shown={ITEMS_SHOWN} />
    </>
  );
}
