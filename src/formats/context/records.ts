import { validatorFor, type RecordOf } from '../../input/validation.ts';

export type EventRecord = RecordOf<'context#event'>;
export type Invoked = RecordOf<'context#invoked'>;
export type PositionRecord = RecordOf<'context#position'>;
export type RouteRecord = RecordOf<'context#route'>;
export type Evaluated = RecordOf<'context#evaluated'>;
export type ActionStarted = RecordOf<'context#actionStarted'>;
export type ActionCompleted = RecordOf<'context#actionCompleted'>;
export type StreamRecord = NonNullable<NonNullable<ActionCompleted['receipt']>['stdout']>;
export type ScopeRecord = RecordOf<'context#scope'>;
export type Stopped = RecordOf<'context#stopped'>;
export type Telemetry = RecordOf<'context#telemetry'>;
export type Measurement = RecordOf<'context#measurement'>;

export const is = {
  event: validatorFor('context#event'),
  state: validatorFor('context#state'),
  replay: validatorFor('context#replay'),
  toggled: validatorFor('context#toggled'),
  invoked: validatorFor('context#invoked'),
  completed: validatorFor('context#completed'),
  evaluated: validatorFor('context#evaluated'),
  actionStarted: validatorFor('context#actionStarted'),
  actionCompleted: validatorFor('context#actionCompleted'),
  scope: validatorFor('context#scope'),
  stopped: validatorFor('context#stopped'),
  telemetry: validatorFor('context#telemetry'),
  measurement: validatorFor('context#measurement'),
};
