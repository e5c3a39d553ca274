import { h, type FunctionComponent } from 'preact';
import { renderToString } from 'preact-render-to-string';

/** Plain HTML from one of the Preact components that the page shares with the viewer. */
export function toStatic<Props extends object>(
  component: FunctionComponent<Props>,
  props: NoInfer<Props>,
): string {
  return renderToString(h(component, props));
}
