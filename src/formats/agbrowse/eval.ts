import { objectsIn } from '../../conversation/parts.ts';
import type { JsonObject } from '../../input/json.ts';
import type { SourceLog } from '../../input/source-log.ts';
import type { WithheldTexts } from '../../model/draft.ts';
import type { Location } from '../../model/report.ts';
import { present } from '../facts.ts';
import { readFailure, type Failure } from './failure.ts';
import type { Picker } from './picker.ts';
import { isFailingStatus } from './status.ts';
import { asNumber, asObject } from './values.ts';

export interface EvalResult {
  /** The trace id, or the eval's own id when it ran without `--trace-dir`. */
  id: string;
  traceId?: string;
  commit?: string;
  isFailed: boolean;
  start?: number;
  end?: number;
  passRate: Metric;
  fixtures: Fixture[];
  regressions: Regression[];
  source: Location;
  withheld: WithheldTexts[];
}

export interface Fixture {
  provider?: string;
  /** `provider/variant`. */
  name: string;
  path?: string;
  sha256?: string;
  snapshotId?: string;
  status?: string;
  metrics: Metric[];
  probes: Probe[];
  failures: Failure[];
  /** Absent unless an error lists them. */
  requiredIntents?: string[];
}

export interface Probe {
  intent: string;
  status?: string;
  ref?: string;
  selector?: string;
  matches?: number;
  message?: string;
}

export interface Metric {
  name: string;
  value?: number;
  threshold?: number;
}

export interface Regression extends Metric {
  fixtureName: string;
  fixturePath?: string;
}

export function readEval(record: JsonObject, log: SourceLog, line: number, pick: Picker): EvalResult {
  const traceId = pick.text(record.traceId);
  return {
    id: traceId ?? (record.runId as string),
    traceId,
    commit: pick.text(record.gitCommit),
    isFailed: record.ok === false || isFailingStatus(pick.text(record.status)),
    start: log.time(record.startedAt, line),
    end: log.time(record.finishedAt, line),
    passRate: readMetric('knownFixturePassRate', asObject(record.summary).knownFixturePassRate),
    fixtures: objectsIn(record.results).map((result) => readFixture(result, log, pick)),
    regressions: objectsIn(record.regressions).map((regression) => ({
      ...readMetric(pick.text(regression.metric) ?? 'unnamed metric', regression),
      fixtureName: fixtureName(regression, pick),
      fixturePath: pick.text(regression.fixturePath),
    })),
    source: log.at(line),
    withheld: pick.takeWithheld(),
  };
}

function readFixture(result: JsonObject, log: SourceLog, pick: Picker): Fixture {
  const errors = objectsIn(result.errors);
  const required = errors.map((error) => asObject(error.evidence).requiredIntents).find(Array.isArray);
  return {
    provider: pick.text(result.provider),
    name: fixtureName(result, pick),
    path: pick.text(result.fixturePath),
    sha256: pick.text(result.fixtureSha256),
    snapshotId: pick.text(result.snapshotId),
    status: pick.text(result.status),
    metrics: Object.entries(asObject(result.metrics)).map(([name, metric]) => readMetric(name, metric)),
    probes: Object.entries(asObject(result.probes)).map(([intent, probe]) =>
      readProbe(intent, asObject(probe), pick),
    ),
    failures: present(errors.map((error) => readFailure(error, log, pick))),
    requiredIntents: required && pick.texts(required),
  };
}

function readProbe(intent: string, probe: JsonObject, pick: Picker): Probe {
  return {
    intent,
    status: pick.text(probe.status),
    ref: pick.text(probe.refId),
    selector: pick.text(probe.selector),
    matches: asNumber(asObject(probe.evidence).matches),
    message: pick.text(probe.error),
  };
}

function readMetric(name: string, metric: unknown): Metric {
  const { value, threshold } = asObject(metric);
  return { name, value: asNumber(value), threshold: asNumber(threshold) };
}

function fixtureName({ provider, variant }: JsonObject, pick: Picker): string {
  return present([pick.text(provider), pick.text(variant)]).join('/') || 'unnamed';
}
