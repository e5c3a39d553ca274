// Any site that the user visits can make the browser call this port. These keep the answers from it.
import type { Next } from 'hono';
import { Refusal } from './errors.ts';
import type { Call } from './setup.ts';

export const ADDRESS = '127.0.0.1';

export const SAFE_HEADERS = new Map([
  ['Cache-Control', 'no-store'],
  ['Content-Security-Policy', "frame-ancestors 'none'"],
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
  ['X-Frame-Options', 'DENY'],
]);

export function refuseStrangers({ req, env }: Call, next: Next): Promise<void> {
  const own = [ADDRESS, 'localhost'].map(
    (name) => new URL(`http://${name}:${env.incoming.socket.localPort}`),
  );
  const host = req.header('Host')?.toLowerCase();
  const origin = req.header('Origin');

  // A foreign name that resolves to this machine would make its site our own origin.
  if (!own.some((url) => url.host === host))
    throw new Refusal('foreign_host', `The Host must be ${own.map((url) => url.host).join(' or ')}.`);
  if (origin !== undefined && !own.some((url) => url.origin === origin))
    throw new Refusal('foreign_origin', 'Requests from another Origin are refused.');

  // An image, a script or a frame is fetched with no Origin.
  const isOwnSite = ['same-origin', 'none'].includes(req.header('Sec-Fetch-Site') ?? 'none');
  const isFollowedLink =
    req.method === 'GET' &&
    req.header('Sec-Fetch-Mode') === 'navigate' &&
    req.header('Sec-Fetch-Dest') === 'document';
  if (!isOwnSite && !isFollowedLink)
    throw new Refusal('cross_site', 'Another site may link to this server, but not load from it.');
  return next();
}
