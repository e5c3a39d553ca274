import type { RunModel } from '../run-model.ts';

const SHORT_SESSION_STEPS = 40;

/** Which rows are open. `path` opens the way to the diagnosis and folds the rest. */
export class Folds {
  readonly #chosen = new Map<number, boolean>();
  readonly #ungrouped = new Set<readonly number[]>();

  constructor(
    private readonly model: RunModel,
    private base: 'path' | 'all' | 'none',
  ) {}

  /** Equal for folds that show the same rows, so that the rows are not listed again. */
  get key(): string {
    return JSON.stringify([this.base, [...this.#chosen], [...this.#ungrouped].map(([first]) => first)]);
  }

  isOpen(index: number): boolean {
    return this.#chosen.get(index) ?? (this.base === 'path' ? this.#startsOpen(index) : this.base === 'all');
  }

  isGrouped(retries: readonly number[]): boolean {
    return !this.#ungrouped.has(retries);
  }

  set(index: number, isOpen: boolean): void {
    if (this.isOpen(index) === isOpen) return;
    this.#chosen.set(index, isOpen);
  }

  setAll(isOpen: boolean): void {
    this.base = isOpen ? 'all' : 'none';
    this.#chosen.clear();
  }

  reveal(index: number): void {
    for (const ancestor of this.model.tree.pathTo(index).slice(0, -1)) this.set(ancestor, true);
  }

  toggleGroup(retries: readonly number[]): void {
    if (!this.#ungrouped.delete(retries)) this.#ungrouped.add(retries);
  }

  #startsOpen(index: number): boolean {
    const { model } = this;
    const isOnlyRoot = index === 0 && model.tree.ends[0] === model.steps.length;
    // Most spans are plumbing, and the agent's own steps would stay buried in them.
    const wrapsWork = model.steps[index]!.kind === 'span' && model.below(index).work > 0;
    // With no failure to lead to, a session opens on its last turn, and a short one on all.
    const isTellingTurn =
      model.steps[index]!.kind === 'turn' &&
      model.diagnosed < 0 &&
      (model.steps.length <= SHORT_SESSION_STEPS || model.contains(index, model.steps.length - 1));
    return isOnlyRoot || wrapsWork || isTellingTurn || model.contains(index, model.diagnosed);
  }
}
