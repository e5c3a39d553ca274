import { constants } from 'node:buffer';
import { expect, test } from 'vitest';
import { InputError } from '../../src/common/error.ts';
import { toJson } from '../../src/output/json.ts';

test('JSON too long for one string is refused with the limit', () => {
  const tooLong = () => toJson({ toJSON: () => 'x'.repeat(constants.MAX_STRING_LENGTH + 1) });
  expect(tooLong).toThrow(InputError);
  expect(tooLong).toThrow(`${Math.floor(constants.MAX_STRING_LENGTH / 1e6)} million characters`);
});
