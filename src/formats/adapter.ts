import { Conversations } from '../conversation/index.ts';
import type { Remark } from '../input/source-log.ts';
import type { Format, Reducer } from './format.ts';

/** Says what the records of a conversation format mean. The builder makes the runs. */
export interface Adapter extends Pick<Reducer, 'push' | 'pushRemnant'> {
  /** For what only all the records together tell. It may be called again after more of them. */
  finish?(): Remark[];
}

/** The part of a `Format` that its adapter gives. */
export function adapted(
  adapterFor: (conversations: Conversations) => Adapter,
): Pick<Format, 'createReducer' | 'isConversation'> {
  return {
    isConversation: true,
    createReducer(intake) {
      const conversations = new Conversations(intake);
      const adapter = adapterFor(conversations);
      return {
        push: (...record) => adapter.push(...record),
        pushRemnant: (source) => adapter.pushRemnant?.(source),
        finish(isLast) {
          const own = adapter.finish?.() ?? [];
          const { runs, remarks } = conversations.finish(isLast);
          return { runs, remarks: own.concat(remarks) };
        },
      };
    },
  };
}
