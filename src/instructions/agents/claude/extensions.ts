// C12: the extensions that Claude was seen to load. It refuses some plain text too, such as .mdx and .tf.
const LOADED = new Set(
  `md txt text rst adoc asciidoc org tex latex json yaml yml toml xml csv env ini cfg conf config properties
  html htm css scss sass less js jsx mjs cjs ts tsx mts cts vue svelte astro ejs hbs pug jade
  py pyi pyw rb erb rake go rs java kt kts scala c cc cpp cxx h hpp hxx cs swift php pl pm lua r dart
  ex exs erl hrl clj cljs cljc edn hs lhs elm ml mli f f90 f95 for sh bash zsh fish ps1 bat cmd
  sql graphql gql proto cmake make makefile gradle sbt lock log diff patch`.split(/\s+/),
);

/** Such as ".mdx". Undefined for a name that Claude loads, as it does one without an extension. */
export function refusedExtension(name: string): string | undefined {
  const extension = /[^/]\.([^./]+)$/.exec(name)?.[1];
  return extension === undefined || LOADED.has(extension.toLowerCase()) ? undefined : `.${extension}`;
}
