/** A fault in the call or the input. Its message is one sentence, meant for the user. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
