import type { JsonObject } from '../../input/json.ts';
import type { Remark, SourceLog } from '../../input/source-log.ts';
import { parseTime } from '../../input/time.ts';
import type { DraftRun } from '../../model/draft.ts';
import type { Location } from '../../model/report.ts';
import type { Intake } from '../../redact/intake.ts';
import type { Reducer } from '../format.ts';
import { withholdInput, withoutVerdict } from './content.ts';
import * as copy from './copy.ts';
import { draftTrail } from './draft.ts';
import { is, type AgentStep, type Audited, type Envelope, type Evaluated } from './records.ts';
import { RunEvents, Trail } from './trail.ts';

/** Files each event under the run that it names. */
export class GovernedReducer implements Reducer {
  readonly #trail = new Trail();
  /** An event can come again, as in a copy of its file. */
  readonly #eventIds = new Set<string>();

  constructor(private readonly intake: Intake) {}

  push(record: JsonObject, source: SourceLog, line: number): void {
    if (!source.check(is.event, record, line)) return;
    const { name, envelope, payload } = record;
    if (this.#eventIds.has(envelope.id)) {
      source.records++;
      this.#trail.repeatPaths.push(source.path);
      return;
    }
    const recordsBefore = source.records;
    this.#fold(name, envelope, payload ?? {}, source, line);
    // An invalid copy of an event must not keep a valid one out.
    if (source.records > recordsBefore) this.#eventIds.add(envelope.id);
  }

  finish(isLast = false): { runs: DraftRun[]; remarks: Remark[] } {
    return draftTrail(this.#trail, isLast);
  }

  #fold(name: string, envelope: Envelope, payload: unknown, source: SourceLog, line: number): void {
    const trail = this.#trail;
    const { path } = source;
    const at = source.time(envelope.timestampMs, line);
    const runOf = (id: string | null | undefined): RunEvents => this.#run(id ?? envelope.id, path);

    switch (name) {
      case 'capability.audited':
        if (source.accept(is.audited, payload, line)) this.#addCall(payload, envelope, source.at(line));
        return;
      case 'policy.evaluated':
        if (source.accept(is.evaluated, payload, line))
          this.#addEvaluation(payload, envelope, source.at(line));
        return;
      case 'approval.granted':
      case 'approval.denied':
      case 'approval.declined':
      case 'approval.rejected': {
        if (!source.accept(is.answered, payload, line)) return;
        const kind = name === 'approval.granted' ? 'approved' : 'declined';
        trail.answers.push(copy.copyAnswer(kind, payload, envelope, source.at(line)));
        return;
      }
      case 'ai.agentStarted': {
        if (!source.accept(is.agentStarted, payload, line)) return;
        const run = runOf(envelope.traceId ?? payload.runId);
        const content = copy.contentOf(run.withheld, 'Query', 'prompt', payload.query);
        run.agentStart = { stance: payload.stance ?? undefined, content, source: source.at(line) };
        return;
      }
      case 'ai.agentStep':
        if (source.accept(is.agentStep, payload, line)) this.#addTurn(payload, envelope, source.at(line));
        return;
      case 'ai.agentFinished': {
        if (!source.accept(is.agentFinished, payload, line)) return;
        const run = runOf(envelope.traceId ?? payload.runId);
        run.agentEnd = {
          reason: payload.finishReason ?? undefined,
          usage: copy.copyUsage(payload.usage),
          content: copy.contentOf(run.replies, 'Final answer', 'answer', payload.finalText),
        };
        return;
      }
      case 'mlops.gate.failed':
        if (!source.accept(is.gateFailed, payload, line)) return;
        runOf(payload.traceId ?? envelope.traceId).gates.push(copy.copyGate(payload));
        return;
      case 'mlops.pipeline.finished':
        if (!source.accept(is.pipelineFinished, payload, line) || !payload.stages?.length) return;
        (runOf(payload.traceId ?? envelope.traceId).stagesByPipeline ??= new Map()).set(
          payload.runId,
          copy.copyStages(payload),
        );
        return;
      case 'punica.ready':
        if (!source.accept(is.ready, payload, line) || !payload.version) return;
        trail.startups.push({ version: payload.version, at: at ?? 0, path });
        return;
      case 'policy.rulesLoaded':
        if (!source.accept(is.rulesLoaded, payload, line) || !payload.problems?.length) return;
        trail.policyProblems.push({ path, count: payload.problems.length });
        return;
      case 'approval.revoked':
        source.records++;
        trail.revocationPaths.push(path);
        return;
      // These repeat what the audited call or the turn says.
      case 'policy.approvalRequested':
      case 'capability.approvalRequired':
      case 'capability.failed':
      case 'ai.agentTurnUsage':
        source.records++;
        if (envelope.traceId) runOf(envelope.traceId);
        return;
      default:
        source.records++;
        source.countUnknownKind(name);
    }
  }

  #addCall(payload: Audited, envelope: Envelope, source: Location): void {
    const call = copy.copyCall(payload, envelope, source, this.intake);
    const run = this.#run(payload.runId ?? envelope.traceId ?? call.id, source.path);
    const otherId = envelope.correlationId ?? call.id;
    this.#trail.runIdByCall.set(call.id, run.id);
    if (otherId !== call.id) this.#trail.runIdByCall.set(otherId, run.id);
    if (run.calls.has(call.id)) call.id += `~${envelope.id}`;
    run.calls.set(call.id, call);
    const evaluation = run.evaluations.get(call.id);
    if (evaluation) {
      copy.joinEvaluation(call, evaluation);
      run.evaluations.delete(call.id);
    }

    withholdInput(run.withheld, payload.input, call.status !== 'ok' || call.isNegative);
    if (call.model) run.replies.withhold('answer', payload.output);
    else if (!call.isTrailRead) run.withheld.withhold('output', withoutVerdict(payload.output));
    if (call.message) run.replies.noteDiagnostic(call.message);
  }

  #addEvaluation(payload: Evaluated, envelope: Envelope, source: Location): void {
    const { correlationId: callId, traceId } = envelope;
    if (!callId || (payload.request.kind ?? 'capability') !== 'capability') return;
    const evaluation = copy.copyEvaluation(payload, envelope, source);
    const run = this.#run(traceId ?? callId, source.path);
    const call = run.calls.get(callId);
    if (call) copy.joinEvaluation(call, evaluation);
    else run.evaluations.set(callId, evaluation);
    this.intake.learnSecrets(payload.request.argsPreview);
    withholdInput(run.withheld, payload.request.argsPreview);
  }

  #addTurn({ runId, turn }: AgentStep, envelope: Envelope, source: Location): void {
    const id = envelope.spanId ?? envelope.id;
    const run = this.#run(envelope.traceId ?? runId ?? id, source.path);
    (run.turns ??= new Map()).set(id, {
      id,
      index: turn.index,
      repliedAt: parseTime(envelope.timestampMs),
      latency: turn.latencyMs ?? undefined,
      usage: copy.copyUsage(turn.usage),
      source,
      content: copy.contentOf(run.replies, 'Reply', 'answer', turn.assistantText),
    });
  }

  #run(id: string, path: string): RunEvents {
    let run = this.#trail.runs.get(id);
    if (!run) this.#trail.runs.set(id, (run = new RunEvents(id, this.intake)));
    run.paths.add(path);
    run.drafted = undefined;
    return run;
  }
}
