/* What a browser trace may say of where it was. Shared by its reader and its writer. */
const URL_IN_TEXT = /([a-z][a-z0-9+.-]{1,20}):\/\/([^\s"<>`]+)/gi;
const SENTENCE_END = /[.,;:!']{1,3}$/;
const SENTENCE_END_OR_BRACKET = /[.,;:!')\]]{1,3}$/;
const HOST = /^(?:\[[\da-f:]+\]|[\p{L}\p{N}_.-]+)(?::\d+)?$/iu;
/** A ULID-like session id, or a DevTools target id. */
export const RAW_ID = /(?<![0-9A-Za-z])(?!\d+\b)(?:0[0-9A-Z]{25}|[0-9A-F]{32})(?![0-9A-Za-z])/g;

/** Cuts each URL in `text` to its origin. */
export function keepOrigins(text: string): string {
  return text.includes('://') ? text.replace(URL_IN_TEXT, originOnly) : text;
}

export function originOf(value: string): string | undefined {
  if (value === 'about:blank') return value;
  const [, scheme, authority] = /^([a-z][a-z0-9+.-]*):\/\/([^/?#]*)/i.exec(value) ?? [];
  return scheme && `${scheme}://${hostOf(authority ?? '')}`;
}

function originOnly(url: string, scheme: string, rest: string): string {
  // In a stack trace these are source paths, which redaction treats as paths.
  if (scheme.toLowerCase() === 'file') return url;
  const closing = (/[([]/.test(rest) ? SENTENCE_END : SENTENCE_END_OR_BRACKET).exec(rest)?.[0] ?? '';
  const [authority = ''] = rest.slice(0, rest.length - closing.length).split(/[/?#\\]/, 1);
  return `${scheme}://${hostOf(authority)}${closing}`;
}

/** Empty for what is no host, such as the start of a password with a slash in it. */
function hostOf(authority: string): string {
  const host = authority.slice(authority.lastIndexOf('@') + 1);
  return HOST.test(host) ? host : '';
}
