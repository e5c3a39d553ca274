import { unique } from '../../common/collections.ts';
import type { Verdict } from '../resolution.ts';
import type { Edge, EffectiveAnswer, EffectiveSpan } from './answers.ts';
import { precedenceOf, rivalsOf } from './precedence.ts';
import type { Scene } from './scene.ts';

export function effective(scene: Scene): EffectiveAnswer {
  const documents = [...scene.documents.values()].filter(({ path }) => scene.candidates.has(path));
  const spans = documents.flatMap(({ path, rank, verdict: ofDocument }) => {
    const arrival = arrivalOf(scene, path);
    return scene.spansOf(path).map((span): EffectiveSpan => {
      const precedence = precedenceOf(scene, path, span);
      const { overrides, overriddenBy } = rivalsOf(scene, precedence);
      const decisions = [...precedence.wins, ...precedence.losses].filter(({ matched }) => matched);
      const verdict = scene.verdictOf(span);
      return {
        ...span,
        rank: span.active ? rank : undefined,
        overrides: overrides.map(({ id }) => id),
        overriddenBy: overriddenBy.map(({ id }) => id),
        explanation: unique([...sentencesOf(verdict), ...arrival, ...decisions.map(({ detail }) => detail)]),
        verdict: verdict === ofDocument ? undefined : verdict,
      };
    });
  });
  return { context: scene.context, documents, spans };
}

function sentencesOf({ summary, reason, fix }: Verdict): string[] {
  return [`${summary}: ${reason}`, ...(fix ? [fix] : [])];
}

/** How the agent comes to the file, from the entry file down. */
function arrivalOf(scene: Scene, path: string): string[] {
  const isOwn = ({ agents }: Edge): boolean => agents.includes(scene.context.agent);
  const sentences: string[] = [];
  const passed = new Set([path]);
  for (const current of passed) {
    const causes = [...(scene.waysInto.get(current) ?? []), ...(scene.stepsInto.get(current) ?? [])].filter(
      (edge) => isOwn(edge) && !(edge.relation === 'includes' && passed.has(edge.fromPath!)),
    );
    const cause = causes.find(({ matched }) => matched) ?? causes[0];
    if (cause?.relation === 'includes' && cause.fromPath !== undefined) {
      sentences.unshift(`${cause.fromPath}${cause.line ? `:${cause.line}` : ''} imports ${current}.`);
      passed.add(cause.fromPath);
    } else if (cause) sentences.unshift(cause.detail);
  }
  return sentences;
}
