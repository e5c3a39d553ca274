// Modules that the build makes; see scripts/build.

declare module '#validators' {
  const validators: Record<string, unknown>;
  export default validators;
}

declare module '#page' {
  export const renderPage: import('./output/html/astro-entry.ts').RenderPage;
}

declare module 'virtual:assets' {
  interface Asset {
    text: string;
    /** The source expression that allows the text in a Content Security Policy. */
    hash: string;
  }
  export const style: Asset;
  export const script: Asset;
}

declare namespace App {
  type PageData = import('./output/html/astro-entry.ts').PageData;
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Astro finds locals by this name.
  interface Locals extends PageData {}
}
