import { LivePage } from './live/LivePage.tsx';
import { start } from './start.tsx';

let guide: Element;

// All of the plain page but its guide describes one moment, so the live page takes its place.
start(
  (props) => <LivePage {...props} revision={document.body.dataset.revision!} guide={guide} />,
  () => {
    const container = document.createElement('div');
    guide = document.getElementById('how-to-read')!.parentElement!;
    document.querySelector('.verdict')!.remove();
    document.querySelector('main')!.replaceWith(container);
    return container;
  },
);
