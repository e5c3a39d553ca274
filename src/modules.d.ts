// Modules that the build makes; see scripts/build.

declare module '#validators' {
  export default function validatorsOf(schema: string): Record<string, unknown>;
}

declare module '#page' {
  export const renderPage: import('./output/html/astro-entry.ts').RenderPage;
}

declare namespace App {
  type PageData = import('./output/html/astro-entry.ts').PageData;
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type -- Astro finds locals by this name.
  interface Locals extends PageData {}
}
