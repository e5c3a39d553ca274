import { CLAUDE_CODE } from './agents/claude-code.ts';
import { CODEX } from './agents/codex.ts';
import { GEMINI } from './agents/gemini.ts';
import { MCP } from './agents/mcp.ts';
import { OPENCODE } from './agents/opencode.ts';
import { SWE_AGENT } from './agents/swe-agent.ts';
import { ESLINT } from './compilers/eslint.ts';
import { GCC } from './compilers/gcc.ts';
import { MYPY } from './compilers/mypy.ts';
import { RUFF } from './compilers/ruff.ts';
import { TSC } from './compilers/tsc.ts';
import type { Rule } from './rule.ts';
import { CARGO } from './runners/cargo.ts';
import { GO } from './runners/go.ts';
import { GRADLE } from './runners/gradle.ts';
import { JEST } from './runners/jest.ts';
import { MAVEN } from './runners/maven.ts';
import { MOCHA } from './runners/mocha.ts';
import { NODE_TEST } from './runners/node-test.ts';
import { PLAYWRIGHT } from './runners/playwright.ts';
import { PYTEST } from './runners/pytest.ts';
import { SUMMARIES } from './runners/summaries.ts';
import { SYMPY } from './runners/sympy.ts';
import { UNITTEST } from './runners/unittest.ts';
import { VITEST } from './runners/vitest.ts';
import { BARE } from './runtimes/bare.ts';
import { JAVA } from './runtimes/java.ts';
import { NODE } from './runtimes/node.ts';
import { PYTHON } from './runtimes/python.ts';
import { CLIENTS } from './tools/clients.ts';
import { GIT } from './tools/git.ts';
import { PACKAGES } from './tools/packages.ts';
import { POWERSHELL } from './tools/powershell.ts';
import { SHELL } from './tools/shell.ts';

/** The first rule that accepts a line has it. Those that are `only` for an output's ends are asked last. */
export const RULES: Rule[] = [
  [CLAUDE_CODE, CODEX, GEMINI, OPENCODE, SWE_AGENT, MCP],
  [NODE_TEST, VITEST, JEST, PLAYWRIGHT, MOCHA, SYMPY, PYTEST, UNITTEST, GO, CARGO, MAVEN, GRADLE],
  [SUMMARIES],
  [TSC, ESLINT, RUFF, MYPY, GCC],
  [SHELL, POWERSHELL, GIT, PACKAGES, CLIENTS],
  [PYTHON, NODE, JAVA, BARE],
].flat(2);
