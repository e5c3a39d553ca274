import { checkDepth, type Role, type Roles } from './walk.ts';

/** Of a run's steps and of the items of its other lists. Finer records would cost more than they spare. */
const ITEM_DEPTH = 2;
const MOST_SHARED_ITEMS = 2000;

/** Tests every string in order, and records the outer objects and lists that hold one of interest. */
export class Holders {
  readonly #holders = new Set<object>();
  /** Thousands of runs can share one piece of evidence. */
  readonly #passed = new Set<unknown>();

  constructor(
    private readonly roleOf: Roles,
    private readonly isOfInterest: (text: string, role: Role) => boolean,
  ) {}

  search(root: object): void {
    this.#search(root, '', 0);
  }

  /** For a part of a root that was searched. */
  readonly mayHold = (part: object, depth: number): boolean => depth > ITEM_DEPTH || this.#holders.has(part);

  #search(part: object, field: string, depth: number): boolean {
    checkDepth(depth);
    const mayBeShared = depth === ITEM_DEPTH && field === 'evidence';
    if (mayBeShared && this.#passed.has(part)) return false;
    let holds = false;
    if (Array.isArray(part)) {
      for (let index = 0; index < part.length; index++)
        if (this.#test(part[index], field, depth)) holds = true;
    } else {
      for (const name in part)
        if (this.#test((part as Record<string, unknown>)[name], name, depth)) holds = true;
    }
    if (holds && depth <= ITEM_DEPTH) this.#holders.add(part);
    if (!holds && mayBeShared && this.#passed.size < MOST_SHARED_ITEMS) this.#passed.add(part);
    return holds;
  }

  #test(value: unknown, field: string, depth: number): boolean {
    if (typeof value !== 'string')
      return typeof value === 'object' && value !== null && this.#search(value, field, depth + 1);
    const role = this.roleOf(field);
    return role !== 'closed set' && this.isOfInterest(value, role);
  }
}
