/*
 * Plants canaries in every string of every story, and follows them into a report made with no flags. A new format
 * needs only its stories: the first run writes `allowed/<format>.txt`. Read each line that such a file gains, and
 * ask whether it can be a prompt, an answer, page or file text, typed text or the output of a call.
 */
import { expect, test } from 'vitest';
import { REPORT, RUN, STEP } from '../../src/report/roles.ts';
import { forEachText, mapTexts } from '../../src/report/walk.ts';
import { FORMAT_FOLDERS, STORIES } from '../support/traces.ts';
import { mapStrings, openStory } from './stories.ts';

const [ALWAYS, ON_FAILURE] = ['always', 'on failure'];
/** A gate's reason is part of its output, and also the message of its negative result. */
const SHOWN_CONTENT = /^payload\.output\.(stages\.)?reason /;

/** A word is lengthened. Prose gets a word at the end of each line, and a last line of its own. */
function planted(text, field, canaryAt) {
  if (!/\s/.test(text)) return text + canaryAt(field, text);
  const marked = text.replace(/^.*\S$/gm, (line) => `${line} ${canaryAt(`${field} (prose)`, line)}`);
  return `${marked}\n# ${canaryAt(`${field} (other lines)`, text)}`;
}

/** A canary in an id or a kind of record changes this, and could hide the others. */
const skeletonOf = (report) => JSON.stringify(mapTexts(report?.runs, RUN, () => ''));

/** Each text of the report with its role, and when such a text is shown. */
function textsOf(report) {
  const texts = [];
  const add = (part, roles, when) =>
    forEachText(part, roles, (text, role) =>
      texts.push({ text, role, when: when ?? (role === 'message' ? ON_FAILURE : ALWAYS) }),
    );
  add({ ...report, diagnosis: undefined, runs: [] }, REPORT);
  for (const { steps, diagnosis, observations, ...run } of report.runs) {
    add(run, RUN);
    add({ diagnosis, observations }, RUN, ON_FAILURE);
    for (const step of steps) add(step, STEP, step.status === 'ok' ? ALWAYS : ON_FAILURE);
  }
  return texts;
}

/** The canaries that a report of the story shows, and whether planting them left its skeleton whole. */
async function sightings({ read }, fields, skeleton) {
  const canaries = new Map();
  const canaryAt = (place, text) => {
    const key = `${place}\n${text}`;
    if (!canaries.has(key)) canaries.set(key, { place, word: `canary${canaries.size}z` });
    return canaries.get(key).word;
  };
  const plant = (record) =>
    mapStrings(record, (text, field) => (fields.includes(field) ? planted(text, field, canaryAt) : text));
  const report = await read(plant);
  const isWhole = skeletonOf(report) === skeleton;
  if (!report || (!isWhole && fields.length > 1)) return { isWhole, seen: [] };

  const holding = (texts, word) => texts.filter(({ text }) => text.toLowerCase().includes(word));
  const texts = textsOf(report);
  const shown = [...canaries.values()].filter(({ word }) => holding(texts, word).length > 0);
  const fullTexts = shown.length > 0 ? textsOf(await read(plant, { includeContent: true })) : [];
  const seen = shown.map(({ place, word }) => ({
    place,
    when: holding(texts, word).some(({ when }) => when === ALWAYS) ? ALWAYS : ON_FAILURE,
    isPath: holding(texts, word).some(({ role }) => role === 'path'),
    isContent: holding(fullTexts, word).some(({ role }) => role === 'content'),
  }));
  return { isWhole, seen };
}

/** Tries all of a story's fields at once, or else each half. One that broke a story before is tried alone. */
async function sightingsIn(format) {
  const [all, fragile] = [[], new Set()];
  for (const name of STORIES.filter((story) => story.startsWith(`${format}/`))) {
    const story = openStory(name);
    const skeleton = skeletonOf(await story.read());
    const [fields, prose] = [new Set(), new Set()];
    for (const { value } of story.records)
      mapStrings(value, (text, field) => {
        fields.add(field);
        if (/\s/.test(text)) prose.add(field);
        return text;
      });
    const batches = [...fields].filter((field) => fragile.has(field)).map((field) => [field]);
    // Apart, since a word can decide which prose is shown.
    for (const isProse of [true, false])
      batches.push([...fields].filter((field) => !fragile.has(field) && prose.has(field) === isProse));
    for (const batch of batches) {
      const { isWhole, seen } = await sightings(story, batch, skeleton);
      all.push(...seen);
      if (!isWhole && batch.length <= 1) fragile.add(batch[0]);
      else if (!isWhole) batches.push(batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1));
    }
  }
  return all;
}

test.each(FORMAT_FOLDERS)('of %s, a report shows only what is allowed, and when', async (format) => {
  const seen = await sightingsIn(format);
  // No list can allow more of content than its paths and words, and a diagnostic's own line on failure.
  const leaks = seen.filter(
    ({ place, when, isContent, isPath }) =>
      isContent && !isPath && place.endsWith(when === ALWAYS ? ')' : '(other lines)'),
  );
  expect.soft(leaks.filter(({ place }) => !SHOWN_CONTENT.test(place))).toEqual([]);

  const always = new Set(seen.filter(({ when }) => when === ALWAYS).map(({ place }) => place));
  const lines = new Set(seen.map(({ place }) => `${always.has(place) ? ALWAYS : ON_FAILURE}: ${place}\n`));
  await expect([...lines].sort().join('')).toMatchFileSnapshot(`allowed/${format}.txt`);
});
