import type { Call, Gate } from './trail.ts';

/** Ties each negative result to the gate that explains it. A gate names a capability and a pipeline, never a call. */
export function matchGates(calls: readonly Call[], gates: readonly Gate[]): Map<Call, Gate> {
  const matches = new Map<Call, Gate>();
  if (gates.length === 0) return matches;

  const byPipeline = new Map<string, Gate>();
  const byCapability = new Map<string, Gate>();
  for (const gate of gates) {
    if (gate.pipelineId) byPipeline.set(gate.pipelineId, gate);
    byCapability.set(`${gate.capability}\n${gate.reason ?? ''}`, gate).set(`${gate.capability}\n`, gate);
  }
  for (const call of calls) {
    if (!call.isNegative) continue;
    const gate =
      byCapability.get(`${call.capability}\n${call.message ?? ''}`) ?? byPipeline.get(call.pipelineId ?? '');
    if (gate) matches.set(call, gate);
  }
  return matches;
}
