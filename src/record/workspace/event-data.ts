/* The `data` of each kind of event, made from named fields alone and masked. A caller without types can pass anything. */
import { basename } from 'node:path';
import { isObject, type JsonObject } from '../../input/json.ts';
import { withoutFreeText, withoutQuotedFreeText } from '../../redact/free-text-arguments.ts';
import { quoteFinder } from '../../redact/quotes/index.ts';
import { WithheldStore } from '../../redact/quotes/withheld.ts';
import { Scrubber } from '../scrub.ts';
import { maskArguments } from './arguments.ts';
import { isProcessError } from './receipt.ts';
import type { GraphEvaluation, GraphRoute, WorkflowAction, WorkflowScope, WorkflowStop } from './types.ts';

const LONGEST_ERROR = 1000;

/** One for each invocation, so that a secret among its arguments is known when an error quotes it. */
export class EventData {
  readonly #scrubber = new Scrubber();
  readonly #freeTexts = new WithheldStore();

  /** `program` tells a reader that `argv` is not Context CLI's, and starts with the program. */
  invoked(command: readonly string[]): JsonObject {
    const argv = this.#arguments(command);
    return { argv, program: basename(argv[0] ?? '') };
  }

  /** The fields that an action's start and end share. */
  step(index: number, action: WorkflowAction): JsonObject {
    const { revision, node, reasonCode } = fieldsOf(action);
    return {
      index,
      revision: this.text(revision),
      node: this.text(node),
      reason_code: this.text(reasonCode),
    };
  }

  plan(action: WorkflowAction): JsonObject {
    const { effect, command, resources } = fieldsOf(action);
    const { required, recommended } = fieldsOf(resources);
    return {
      effect: this.text(effect),
      command: this.#command(command),
      resources: resources
        ? { required: this.#list(required), recommended: this.#list(recommended) }
        : undefined,
    };
  }

  scope(scope: WorkflowScope): JsonObject {
    const { executor, operation, effect } = fieldsOf(scope);
    return {
      executor: this.text(executor) ?? 'unknown',
      operation: this.text(operation),
      effect: this.text(effect),
    };
  }

  evaluated(evaluation: GraphEvaluation): JsonObject {
    const { graph, revision, status, route, alternatives } = fieldsOf(evaluation);
    const selected = route ? this.#route(route) : undefined;
    return {
      graph: graph ? { graph: this.text(graph) } : undefined,
      current: {
        revision: this.text(revision),
        status: this.text(status) ?? 'unknown',
        routeId: selected?.id,
        node: selected?.node,
        reasonCode: selected?.reasonCode,
      },
      selected_route: selected,
      alternatives: listOf(alternatives).map((other) => this.#route(other)),
    };
  }

  stopped(steps: number, stop: WorkflowStop): JsonObject {
    const { state, reasonCode, message, node, command } = fieldsOf(stop);
    const next = this.#command(command);
    return {
      state: this.text(state) ?? 'unknown',
      steps,
      stop: {
        reasonCode: this.text(reasonCode),
        message: this.text(message),
        node: this.text(node),
        command: next,
      },
    };
  }

  error(error: unknown): string {
    return this.#scrubber.text(messageOf(error), LONGEST_ERROR, (text) =>
      quoteFinder([this.#freeTexts], [text])(text, 'message'),
    );
  }

  text(value: unknown): string | undefined {
    const text = textOf(value);
    return text && this.#scrubber.text(text);
  }

  #list(values: readonly string[] | undefined): string[] {
    return listOf(values).flatMap((value) => this.text(value) ?? []);
  }

  #route(route: GraphRoute): JsonObject {
    const { id, node, reasonCode, availability, command } = fieldsOf(route);
    return {
      id: this.text(id),
      node: this.text(node),
      reasonCode: this.text(reasonCode),
      availability: this.text(availability),
      command: this.#command(command),
    };
  }

  #command(command: unknown): string | undefined {
    if (Array.isArray(command)) return this.#arguments(command).map(shellQuote).join(' ');
    const text = this.text(command);
    return text && withoutQuotedFreeText(text, this.#withhold);
  }

  #arguments(command: readonly unknown[]): string[] {
    const items = (Array.isArray(command) ? command : [command]).map((item) => textOf(item) ?? '');
    return withoutFreeText(maskArguments(items, this.#scrubber), this.#withhold);
  }

  readonly #withhold = (text: string): void => this.#freeTexts.withhold('prompt', text);
}

/** The error of a failed child process goes on, after its first line, with the child's output. */
function messageOf(error: unknown): string {
  try {
    const message = isObject(error) && typeof error.message === 'string' ? error.message : String(error);
    return isProcessError(error) ? message.split('\n', 1)[0]! : message;
  } catch {
    return 'An error that has no text.';
  }
}

function textOf(value: unknown): string | undefined {
  return ['string', 'number', 'bigint', 'boolean'].includes(typeof value) ? String(value) : undefined;
}

function fieldsOf<T extends object>(value: T | undefined): Partial<T> {
  return value ?? {};
}

function listOf<T>(values: readonly T[] | undefined): readonly T[] {
  return Array.isArray(values) ? values : [];
}

function shellQuote(item: string): string {
  return /^[\w@%+=:,./-]+$/.test(item) ? item : `'${item.replaceAll("'", `'\\''`)}'`;
}
