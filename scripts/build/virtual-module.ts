/** Typed by hand because Astro and Vitest each bring their own Vite. */
interface Plugin {
  name: string;
  enforce: 'pre';
  resolveId(id: string): string | undefined;
  load(id: string): string | Promise<string> | undefined;
}

/** A Vite plugin that serves `source()` as the module `name`. */
export function virtualModule(name: string, source: () => string | Promise<string>): Plugin {
  const resolved = `\0${encodeURIComponent(name)}`;
  return {
    name,
    enforce: 'pre',
    resolveId: (id) => (id === name ? resolved : undefined),
    load: (id) => (id === resolved ? source() : undefined),
  };
}
