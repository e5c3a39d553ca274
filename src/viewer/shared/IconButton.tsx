import type { JSX } from 'preact';

const ICONS = {
  play: 'M5 3.2v9.6l7.8-4.8z',
  pause: 'M5.5 3.5v9m5-9v9',
  previous: 'M4 3.5v9m8-9v9L6 8z',
  next: 'M12 3.5v9m-8-9v9L10 8z',
  close: 'm4 4 8 8m0-8-8 8',
  up: 'm4 10 4-4 4 4',
  down: 'm4 6 4 4 4-4',
  plus: 'M8 3.5v9M3.5 8h9',
  minus: 'M3.5 8h9',
  fit: 'M2.5 6V3H6m4 0h3.5v3m0 4v3H10m-4 0H2.5v-3',
  expand: 'm5 5.5 3-3 3 3m-6 5 3 3 3-3',
  collapse: 'm5 3 3 3 3-3m-6 10 3-3 3 3',
  help: 'M5.8 5.8a2.2 2.2 0 1 1 2.2 2.4v1.3m0 2.8v.1',
};

interface Props {
  icon: keyof typeof ICONS;
  label: string;
  onClick: () => void;
  /** It keeps the focus, which a disabled button would lose. */
  isUnavailable?: boolean;
}

export function IconButton({ icon, label, onClick, isUnavailable = false }: Props): JSX.Element {
  return (
    <button
      class={`icon-button icon-${icon}`}
      aria-label={label}
      title={label}
      aria-disabled={isUnavailable}
      onClick={isUnavailable ? undefined : onClick}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={ICONS[icon]} />
      </svg>
    </button>
  );
}
