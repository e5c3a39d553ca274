import type { RunModel } from '../run-model.ts';
import { countsBelow } from './counts-below.ts';

const SHORT_SESSION_STEPS = 40;

/** Which rows are open. `path` opens the way to the diagnosis and folds the rest. */
export class RowFolds {
  /** Steps are known by id here, which lasts while a run grows. */
  readonly #chosen = new Map<string, boolean>();
  readonly #ungrouped = new Set<string>();
  /** How rows started when the run was shorter. */
  readonly #started = new Map<string, boolean>();
  /** Of the run as it was first shown. */
  readonly #firstTree: RunModel['tree'];

  constructor(
    private model: RunModel,
    private base: 'path' | 'all' | 'none',
  ) {
    this.#firstTree = model.tree;
  }

  /** Equal for folds that show the same rows, so that the rows are not listed again. */
  get key(): string {
    return JSON.stringify([this.base, [...this.#chosen], [...this.#ungrouped]]);
  }

  /** Carries on with a later state of the run. Rows in sight stay as they are, though its path has moved. */
  moveTo(model: RunModel): void {
    if (model === this.model) return;
    const { ends } = this.model.tree;
    for (let index = 0; this.base === 'path' && index < ends.length;) {
      const isOpen = ends[index]! > index + 1 && this.isOpen(index);
      if (ends[index]! > index + 1) this.#started.set(this.#idOf(index), isOpen);
      index = isOpen ? index + 1 : ends[index]!;
    }
    this.model = model;
  }

  isOpen(index: number): boolean {
    const id = this.#idOf(index);
    return (
      this.#chosen.get(id) ??
      (this.base === 'path'
        ? (this.#started.get(id) ?? (this.#startsOpen(index) || this.#hasNewChildren(index)))
        : this.base === 'all')
    );
  }

  isGrouped(retries: readonly number[]): boolean {
    return !this.#ungrouped.has(this.#idOf(retries[0]!));
  }

  set(index: number, isOpen: boolean): void {
    if (this.isOpen(index) === isOpen) return;
    this.#chosen.set(this.#idOf(index), isOpen);
  }

  setAll(isOpen: boolean): void {
    this.base = isOpen ? 'all' : 'none';
    this.#chosen.clear();
  }

  reveal(index: number): void {
    for (const ancestor of this.model.tree.pathTo(index).slice(0, -1)) this.set(ancestor, true);
  }

  toggleGroup(retries: readonly number[]): void {
    const first = this.#idOf(retries[0]!);
    if (!this.#ungrouped.delete(first)) this.#ungrouped.add(first);
  }

  #idOf(index: number): string {
    return this.model.steps[index]!.id;
  }

  /** What arrives while the reader watches must not need a click to be seen. */
  #hasNewChildren(index: number): boolean {
    if (this.model.tree === this.#firstTree) return false;
    const was = this.#firstTree.indexOf(this.#idOf(index));
    return was < 0 || this.#firstTree.ends[was] === was + 1;
  }

  #startsOpen(index: number): boolean {
    const { model } = this;
    const isOnlyRoot = index === 0 && model.tree.ends[0] === model.steps.length;
    // Most spans are plumbing, and the agent's own steps would stay buried in them.
    const wrapsWork = model.steps[index]!.kind === 'span' && countsBelow(model, index).work > 0;
    // With no failure to lead to, a session opens on its last turn, and a short one on all.
    const isTellingTurn =
      model.steps[index]!.kind === 'turn' &&
      model.diagnosed < 0 &&
      (model.steps.length <= SHORT_SESSION_STEPS || model.contains(index, model.steps.length - 1));
    return isOnlyRoot || wrapsWork || isTellingTurn || model.contains(index, model.diagnosed);
  }
}
