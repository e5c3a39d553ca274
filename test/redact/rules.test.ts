import { describe, expect, it } from 'vitest';
import { redactText } from '../../src/redact/redact.ts';
import { MASKED, SURVIVORS, withMarkers } from './examples.ts';

const VENDOR_PREFIXES = (
  'sk- sk-ant- sk-proj- sk-or- sk_live_ rk_live_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- npm_ xoxa- xoxb- ' +
  'xoxp- xoxr- xapp- AKIA ASIA AIza ya29. hf_ gsk_ xai- SG. lin_api_ ntn_ shpat_ shpca_ shppa_ shpss_ glsa_ ' +
  'glc_ hvs. hvb. hvr. dckr_pat_ figd_ ops_ey vcp_ vci_ vca_ vcr_ vck_ dapi ' +
  'pypi-AgE GOCSPX- ATATT3x AGE-SECRET-KEY-1 r8_ sbp_ dop_v1_ lsv2_pt_ sntrys_ pcsk_ pplx- tvly- nvapi-'
).split(' ');

describe('rules', () => {
  it.each(VENDOR_PREFIXES)('masks a token that starts with %s', (prefix) => {
    const body = (prefix === 'dapi' ? '0a1b2c3d' : 'Q7W3K9Z2').repeat(4);
    expect(redactText(`use ${prefix}${body}.`)).toBe('use [redacted:token#1].');
  });

  it.each(MASKED)('masks %j', (text, masked) => {
    expect(redactText(text)).toBe(withMarkers(masked));
    expect(redactText(withMarkers(masked))).toBe(withMarkers(masked));
  });

  it.each(SURVIVORS)('keeps %j', (text) => {
    expect(redactText(text)).toBe(text);
  });

  it('masks given text at any length, but never inside a marker', () => {
    expect(redactText('red fox, <redacted>, !', { redact: ['red', '!', ''] })).toBe(
      '[redacted:custom#1] fox, <redacted>, [redacted:custom#2]',
    );
  });

  it('does not spread an ordinary query value or a commit id', () => {
    const commit = 'da39a3ee5e6b4b0d3255bfef95601890afd80709';
    expect(redactText(`overview ${commit} k9x2m4p7q1z8 /a?t=overview&r=${commit}&c=k9x2m4p7q1z8`)).toBe(
      withMarkers(`overview ${commit} «url-value» /a?t=«url-value2»&r=«url-value3»&c=«url-value»`),
    );
  });
});
