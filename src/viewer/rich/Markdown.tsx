import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { h, type ComponentChildren, type JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { Text } from '../../components/Text.tsx';
import { Code } from './Code.tsx';

/** Deeper content is shown as its source. */
const DEEPEST_NESTING = 24;
const TAGS: Partial<Record<Nodes['type'], string>> = {
  paragraph: 'p',
  emphasis: 'em',
  strong: 'strong',
  delete: 'del',
  blockquote: 'blockquote',
  tableRow: 'tr',
  tableCell: 'td',
};

/** Builds elements from the syntax tree and never parses HTML. Tags, images and links stay text, so nothing loads. */
export function Markdown({ text }: { text: string }): JSX.Element {
  const tree = useMemo(
    () => fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] }),
    [text],
  );
  return <div class="markdown">{render(tree, text, 0)}</div>;
}

function render(node: Nodes, source: string, depth: number): ComponentChildren {
  const asWritten = (): JSX.Element => (
    <Text of={source.slice(node.position?.start.offset, node.position?.end.offset)} />
  );
  if (depth > DEEPEST_NESTING) return asWritten();
  const children =
    'children' in node ? node.children.map((child) => render(child, source, depth + 1)) : undefined;
  const tag = TAGS[node.type];
  if (tag) return h(tag, null, children);

  switch (node.type) {
    case 'root':
      return children;
    case 'text':
      return <Text of={node.value} />;
    case 'inlineCode':
      return (
        <code>
          <Text of={node.value} />
        </code>
      );
    case 'code':
      return <Code text={node.value} language={node.lang ?? undefined} />;
    case 'heading':
      // Not a real heading: quoted text must not enter the page's outline.
      return <p class={`heading heading-${node.depth}`}>{children}</p>;
    case 'list':
      return node.ordered ? <ol start={node.start ?? undefined}>{children}</ol> : <ul>{children}</ul>;
    case 'listItem':
      return (
        <li data-check={typeof node.checked === 'boolean' ? (node.checked ? '☑ ' : '☐ ') : undefined}>
          {children}
        </li>
      );
    case 'table':
      return <table>{children}</table>;
    case 'link':
    case 'linkReference':
      return (
        <span class="link" title={'url' in node ? node.url : undefined}>
          {children}
        </span>
      );
    case 'break':
      return <br />;
    case 'thematicBreak':
      return <hr />;
    default:
      return <code class="as-written">{asWritten()}</code>;
  }
}
