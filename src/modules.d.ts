// Modules that the build makes; see scripts/build.

declare module '#validators' {
  const validators: Record<string, unknown>;
  export default validators;
}

declare module '#page' {
  export const renderPage: import('./output/html/astro-entry.ts').RenderPage;
}

declare module 'virtual:assets' {
  /** `hash` is the source expression that allows `text` in a Content Security Policy. */
  export const style: { text: string; hash: string };
}

declare namespace App {
  type PageData = import('./output/html/astro-entry.ts').PageData;
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Astro finds locals by this name.
  interface Locals extends PageData {}
}
