/* Apart from the loader, so that the package's types need none of Node's. */
import type { IntakeOptions } from '../redact/intake.ts';
import type { RedactOptions } from '../redact/redact.ts';
import type { ProjectOptions } from './project.ts';
import type { Selection } from './select.ts';

export interface ReadOptions extends IntakeOptions, RedactOptions, Selection, ProjectOptions {
  /** JUnit XML files. A failed test fails the runs of its traces. */
  results?: readonly string[];
}
