import type { Rule } from '../rule.ts';

export const GIT: Rule[] = [
  { line: /^fatal: (?<message>.+?):?$/ },
  {
    line: /^error: (?<message>(?:pathspec |failed to push |Your local changes |The following untracked |patch failed|corrupt patch|could not apply [\da-f]+|cannot (?:pull|rebase|lock) |src refspec |unknown (?:option|switch) |No valid patches|\S+: patch does not apply|you need to resolve |(?:Committing|Merging|Pulling) is not possible)(?:(?!\.\.\. ).)*?)(?::$|$|\.\.\. )/,
  },
  { line: /^(?<code>CONFLICT) \([\w/ ]+\): (?<message>.+)/ },
  { line: /^ ! \[(?<code>(?:remote )?rejected)\] .+ \((?<message>[^()]+)\)$/ },
  { line: /^git: (?<message>'[^']+' is not a git command)/ },
];
