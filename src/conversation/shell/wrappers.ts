/* Programs that only start another one. */
import { afterOptions, oneOf, programOf, type Options, type Word } from './command.ts';

interface Wrapper extends Options {
  /** Words between its options and the program. */
  operands?: number;
}

const MOST_WRAPPERS = 8;
const NPX: Wrapper = {
  valued: oneOf('-p --package -w --workspace --prefix'),
  switches: oneOf('-y --yes --no --no-install -q --quiet -s --silent --offline --prefer-offline --bun'),
};
const UV: Wrapper = {
  valued: oneOf('--with --with-\\S+ --from -p --python --extra --group --package --project --env-file'),
  switches: oneOf('-q --quiet --frozen --locked --offline --isolated --active --dev --no-\\S+ --all-\\S+'),
};
const CONDA: Wrapper = {
  valued: oneOf('-n --name -p --prefix'),
  switches: oneOf('--no-capture-output --live-stream'),
};
const TIMEOUT: Wrapper = {
  valued: oneOf('-s --signal -k --kill-after'),
  switches: oneOf('-[sk].+ -v --foreground --preserve-status'),
  operands: 1,
};

const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    sudo: { valued: oneOf('-[EHnS]*[ug] --user --group'), switches: oneOf('-[EHnSis]+ --preserve-env') },
    env: { valued: oneOf('-u --unset'), switches: oneOf('-i? --ignore-environment') },
    time: { valued: oneOf('-f -o'), switches: oneOf('-[plv]') },
    nice: { valued: oneOf('-n'), switches: oneOf('-n?\\d+') },
    stdbuf: { switches: oneOf('-[ioe]\\w+') },
    xargs: {
      valued: oneOf('-[0rt]*[InPLdsa]'),
      switches: oneOf('-[0rt]+ -[0rt]*[InPLds].+ --null --no-run-if-empty'),
    },
    'xvfb-run': { valued: oneOf('-s -n'), switches: oneOf('-a --auto-servernum') },
    timeout: TIMEOUT,
    gtimeout: TIMEOUT,
    nohup: {},
    setsid: {},
    exec: {},
    command: {},
    'cross-env': {},
    npx: NPX,
    bunx: NPX,
    'npm exec': NPX,
    'pnpm exec': {},
    'pnpm dlx': {},
    'yarn exec': {},
    'yarn dlx': {},
    uvx: UV,
    'uv run': UV,
    'poetry run': {},
    'pipenv run': {},
    'pdm run': {},
    'pipx run': {},
    'bundle exec': {},
    'conda run': CONDA,
    'mamba run': CONDA,
    'micromamba run': CONDA,
  }),
);

/** `pytest -x` of `sudo timeout 60 uv run pytest -x`. */
export function unwrapped(command: Word[]): Word[] {
  let words = command;
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const program = programOf(words);
    const length = WRAPPERS.has(program) ? 1 : 2;
    const wrapper = WRAPPERS.get(length === 1 ? program : `${program} ${words[1]?.value}`);
    if (!wrapper) break;
    const rest = afterOptions(words.slice(length), wrapper).slice(wrapper.operands);
    const start = rest.findIndex(({ value }) => !/^\w+=/.test(value));
    if (start < 0) break;
    words = rest.slice(start);
    // `xargs` adds arguments, or puts them in the place of one.
    if (program === 'xargs') words = words.map(({ value }, index) => ({ value, isLiteral: index === 0 }));
    else if (wrapper === NPX)
      words[0] = { ...words[0]!, value: words[0]!.value.replace(/(?<=.)@[^@/]*$/, '') };
  }
  return words;
}

/** The script of `bash -lc '…'` or `pwsh -Command '…'`. */
export function scriptOf(words: readonly Word[]): { text: string; isPowerShell: boolean } | undefined {
  const program = programOf(words);
  const isPowerShell = /^(?:pwsh|powershell)$/i.test(program);
  if (!isPowerShell && !/^(?:ba|z|da|k|a)?sh$/.test(program)) return undefined;
  const option = isPowerShell ? /^-c(?:ommand)?$/i : /^-[a-bd-z]*c[a-z]*$/;
  const index = words.findIndex(({ value }) => option.test(value));
  const isOwnOption =
    isPowerShell || words.slice(1, index).every(({ value }) => /^(?:-|pipefail$)/.test(value));
  const script = index > 0 && isOwnOption ? words[index + 1] : undefined;
  return script && { text: script.value, isPowerShell };
}
