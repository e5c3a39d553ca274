import { basename, isAbsolute } from 'node:path';
import { InputError } from '../common/error.ts';
import { redactText } from '../redact/redact.ts';
import type { Routes, Setup } from './setup.ts';

const STATUS_BY_CODE = {
  bad_request: 400,
  bad_parameter: 400,
  missing_parameter: 400,
  repeated_parameter: 400,
  unknown_parameter: 400,
  cross_site: 403,
  foreign_host: 403,
  foreign_origin: 403,
  no_instructions: 404,
  not_found: 404,
  unknown_route: 404,
  wrong_method: 405,
  ambiguous_id: 409,
  unusable_input: 409,
  internal: 500,
} as const;

/** A request that is not answered, and why. */
export class Refusal extends Error {
  constructor(
    readonly code: keyof typeof STATUS_BY_CODE,
    message: string,
  ) {
    super(message);
  }
}

export function errorResponse(error: unknown, setup: Setup): Response {
  const { code, message } = asRefusal(error, setup);
  return Response.json(
    { error: { code, message: redactText(message, setup.options) } },
    { status: STATUS_BY_CODE[code] },
  );
}

/** Call it after the last route. */
export function refuseOtherRoutes(routes: Routes): void {
  for (const { path, method } of routes.routes.filter((route) => route.method !== 'ALL')) {
    routes.all(path, ({ req, env }) => {
      env.outgoing.setHeader('Allow', method === 'GET' ? 'GET, HEAD' : method);
      throw new Refusal('wrong_method', `This route takes ${method}, not ${req.method}.`);
    });
  }
  const known = new Set(routes.routes.map(({ path }) => path).filter((path) => path.startsWith('/api/')));
  routes.all('*', () => {
    throw new Refusal('unknown_route', `There is no such route. The API has ${[...known].join(', ')}.`);
  });
}

function asRefusal(error: unknown, setup: Setup): Refusal {
  if (error instanceof Refusal) return error;
  if (error instanceof InputError) return new Refusal('unusable_input', withoutFolders(error.message, setup));
  setup.warn(`render-trace-report itself failed; please report this: ${String(error)}`);
  return new Refusal('internal', 'The server itself failed; its terminal has the cause.');
}

/** A message names an input as the command line did, which may be by an absolute path. */
function withoutFolders(message: string, { paths, options, project }: Setup): string {
  return [...paths, ...(options.results ?? []), project?.root ?? '', project?.home ?? '']
    .filter((path) => isAbsolute(path) && basename(path) !== '')
    .sort((a, b) => b.length - a.length)
    .reduce((text, path) => text.replaceAll(path.replace(/[/\\]+$/, ''), () => basename(path)), message);
}
