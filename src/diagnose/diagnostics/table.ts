import { TSC } from './compilers/tsc.ts';
import type { Rule } from './rule.ts';
import { PYTEST } from './runners/pytest.ts';
import { SHELL } from './tools/shell.ts';

/** The first rule that accepts a line has it. */
export const RULES: Rule[] = [PYTEST, TSC, SHELL].flat();
