import { validatorFor, type RecordOf } from '../../input/validation.ts';

export type Envelope = RecordOf<'governed#event'>['envelope'];
export type ActorRecord = RecordOf<'governed#actor'>;
export type Audited = RecordOf<'governed#audited'>;
export type Evaluated = RecordOf<'governed#evaluated'>;
export type PolicyRecord = NonNullable<Evaluated['decision']>;
export type Answered = RecordOf<'governed#answered'>;
export type AgentStep = RecordOf<'governed#agentStep'>;
export type GateFailed = RecordOf<'governed#gateFailed'>;
export type PipelineFinished = RecordOf<'governed#pipelineFinished'>;

export const is = {
  event: validatorFor('governed#event'),
  audited: validatorFor('governed#audited'),
  evaluated: validatorFor('governed#evaluated'),
  answered: validatorFor('governed#answered'),
  agentStarted: validatorFor('governed#agentStarted'),
  agentStep: validatorFor('governed#agentStep'),
  agentFinished: validatorFor('governed#agentFinished'),
  gateFailed: validatorFor('governed#gateFailed'),
  pipelineFinished: validatorFor('governed#pipelineFinished'),
  rulesLoaded: validatorFor('governed#rulesLoaded'),
  ready: validatorFor('governed#ready'),
};
