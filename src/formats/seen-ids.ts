import { Fingerprints } from '../common/fingerprints.ts';

/** The ids of the records that were read, so that one which comes again, as in a copy of its file, is known. */
export class SeenIds {
  readonly #fingerprints = new Fingerprints();
  #id?: string;
  #hash = 0;
  #check = 0;

  has(id: string): boolean {
    this.#take(id);
    return this.#fingerprints.has(this.#hash, this.#check);
  }

  add(id: string): void {
    this.#take(id);
    this.#fingerprints.add(this.#hash, this.#check);
  }

  #take(id: string): void {
    if (id === this.#id) return;
    let hash = id.length;
    let check = 1;
    for (let index = 0; index < id.length; index++) {
      const code = id.charCodeAt(index);
      hash = Math.imul(hash ^ code, 0x9e3779b1);
      hash ^= hash >>> 15;
      check = Math.imul(check ^ code, 0x85ebca6b);
      check ^= check >>> 13;
    }
    this.#id = id;
    this.#hash = hash;
    this.#check = check;
  }
}
