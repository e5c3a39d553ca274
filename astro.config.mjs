import mdx from '@astrojs/mdx';
import { defineConfig, passthroughImageService } from 'astro/config';
import { fileURLToPath } from 'node:url';

/**
 * Builds the site as a library: `.build/server/entry.mjs` exports `renderPage()`.
 * @type {import('astro').AstroIntegration}
 */
const libraryAdapter = {
  name: 'library-adapter',
  hooks: {
    'astro:config:done': ({ setAdapter }) =>
      setAdapter({
        name: 'library-adapter',
        exports: ['renderPage'],
        serverEntrypoint: fileURLToPath(new URL('./src/output/html/astro-entry.ts', import.meta.url)),
        supportedAstroFeatures: { serverOutput: 'stable', sharpImageService: 'stable' },
      }),
  },
};

export default defineConfig({
  output: 'server',
  adapter: libraryAdapter,
  integrations: [mdx()],
  outDir: './.build',
  // Shiki's style attributes would break the page's policy.
  markdown: { syntaxHighlight: false, smartypants: false },
  // Keeps sharp out of the bundle.
  image: { service: passthroughImageService() },
  vite: { ssr: { noExternal: true } },
});
