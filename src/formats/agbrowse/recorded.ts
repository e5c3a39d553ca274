/* Traces of `render-trace-report/record`: v1 records that are numbered parts of one command. */
import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { WithheldTexts } from '../../model/draft.ts';
import type { Evidence } from '../../model/evidence.ts';
import type { Location } from '../../model/report.ts';
import { fact, facts, marked, present } from '../facts.ts';
import { guardQuotes, readFailure, type Failure } from './failure.ts';
import type { Picker } from './picker.ts';
import { readRecordedStep, type RecordedStep } from './recorded-step.ts';
import { readViewport } from './trace.ts';
import { asObject } from './values.ts';

/** One line. It holds the steps that began or ended since the line before. */
export interface Part {
  number: number;
  details?: Details;
  steps: RecordedStep[];
  end?: { status?: string; failure?: Failure; stepId?: string };
  at?: number;
  source: Location;
  withheld: WithheldTexts[];
}

export interface Details {
  command?: string;
  provider?: string;
  recorderVersion?: string;
  evidence: Evidence[];
}

export function isRecordedPart({ recorder, part }: JsonObject): boolean {
  return recorder === 'render-trace-report' && part !== undefined;
}

export function readPart(record: JsonObject, log: SourceLog, line: number, pick: Picker): Part {
  const source = log.at(line);
  const steps = record.steps as JsonObject[];
  const result = steps.find((step) => step.type === 'command-result');
  return {
    number: record.part as number,
    details: 'command' in record ? readDetails(record, pick) : undefined,
    steps: steps
      .filter((step) => step !== result && step.type !== 'command')
      .map((step) => readRecordedStep(step, log, source, pick)),
    end: result && {
      status: pick.text(result.status),
      failure: guardQuotes(readFailure(record.errorEnvelope, log, pick), record, pick),
      stepId: pick.text(asObject(record.errorEnvelope).stepId),
    },
    at: log.time(record.capturedAt, line),
    source,
    withheld: pick.takeWithheld(),
  };
}

function readDetails(record: JsonObject, pick: Picker): Details {
  const [command, provider] = [pick.text(record.command), pick.text(record.provider)];
  const fixture = pick.text(record.fixtureSha256);
  return pick.share({
    command,
    provider,
    recorderVersion: pick.text(record.recorderVersion),
    evidence: present([
      facts('Command', [
        fact('Command', command),
        fact('Provider', provider),
        marked('setting', fact('Model', pick.text(record.modelAlias))),
        fact('Origin', pick.origin(record.urlOrigin), 'url'),
        marked('setting', fact('Program version', pick.text(record.version))),
        marked('commit', fact('Commit', pick.text(record.gitCommit))),
        marked('setting', fact('Viewport', readViewport(asObject(record.viewport)))),
      ]),
      facts('Session', [
        fact('Session', pick.identity(record.sessionIdHash)),
        fact('Browser target', pick.identity(record.targetIdHash)),
      ]),
      fixture === undefined ? undefined : facts('Fixture', [marked('fixture', fact('SHA-256', fixture))]),
    ]),
  });
}
