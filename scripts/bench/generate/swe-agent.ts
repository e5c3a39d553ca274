import { code, prose, upTo, word, type Random } from './session-text.ts';

const STATE = JSON.stringify({ open_file: 'n/a', working_dir: '/ledger' });
const MEAN_STEPS = 40;
const MEAN_FILE_LINES = 187;

interface Move {
  action: string;
  observation: string;
}

/** One attempt at a task, 340 kB on average. As in a real file, `history` repeats the `trajectory`. */
export function trajectory(random: Random): object {
  const moves = Array.from({ length: upTo(2 * MEAN_STEPS, random) }, () => move(random));
  const isSubmitted = random() < 0.85;
  const submission = `diff --git a/ledger/tax.py b/ledger/tax.py\n--- a/ledger/tax.py\n+++ b/ledger/tax.py\n@@ -1 +1 @@\n-${prose(4, random)}\n+${prose(4, random)}\n`;
  if (isSubmitted) moves.push({ action: 'submit', observation: submission });
  const steps = moves.map((each) => {
    const thought = prose(40, random);
    return { ...each, thought, response: `${thought}\n\`\`\`\n${each.action}\n\`\`\``, state: STATE };
  });
  return {
    environment: 'swe_main',
    trajectory: steps,
    history: [
      { role: 'system', content: prose(600, random) },
      { role: 'user', content: prose(300, random) },
      ...steps.flatMap(({ response, observation }) => [
        { role: 'assistant', content: response },
        { role: 'user', content: observation },
      ]),
    ],
    info: {
      exit_status: isSubmitted ? 'submitted' : 'exit_cost',
      submission: isSubmitted ? submission : null,
      model_stats: {
        instance_cost: upTo(300, random) / 100,
        tokens_sent: upTo(900_000, random),
        tokens_received: upTo(9000, random),
        api_calls: steps.length,
      },
    },
  };
}

function move(random: Random): Move {
  const path = `ledger/${word(random)}/${word(random)}.py`;
  const choice = random();
  if (choice < 0.3) return { action: `open ${path}`, observation: fileWindow(path, random) };
  if (choice < 0.5) {
    const action = `edit 3:5\n${code(6, random).join('\n')}\nend_of_edit`;
    return { action, observation: fileWindow(path, random) };
  }
  if (choice < 0.7) {
    const found = code(10, random).map((line, index) => `${path}:${index + 1}:${line}`);
    return { action: `grep -rn ${word(random)} ledger | head -20`, observation: found.join('\n') };
  }
  const test = `tests/test_${word(random)}.py`;
  const passed = `${upTo(40, random)} passed in 0.${upTo(99, random)}s`;
  const failure = `FAILED ${test}::test_${word(random)} - assert ${upTo(999, random)} == 0`;
  const observation = choice < 0.9 ? `==== ${passed} ====` : `${failure}\n==== 1 failed, ${passed} ====`;
  return { action: `python -m pytest ${test}`, observation };
}

function fileWindow(path: string, random: Random): string {
  const lines = code(MEAN_FILE_LINES, random).map((line, index) => `${index + 1}:${line}`);
  return `[File: /ledger/${path} (${lines.length} lines total)]\n${lines.join('\n')}\n`;
}
