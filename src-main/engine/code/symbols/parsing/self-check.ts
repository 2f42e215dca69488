import { LANGUAGES } from '../../languages/index.ts';
import { ParserPool } from './parser-pool.ts';

/** Loads every grammar in a parser process, and gives the reason for each that does not work. */
export async function findFailingGrammars(): Promise<{ language: string; reason: string }[]> {
  const pool = new ParserPool({ size: 1 });
  try {
    const outcomes = await Promise.all(LANGUAGES.map(({ id }) => pool.parse(id, Buffer.from('\n'))));
    return LANGUAGES.flatMap(({ id }, at) => {
      const outcome = outcomes[at];
      return outcome && 'reason' in outcome ? [{ language: id, reason: outcome.reason }] : [];
    });
  } finally {
    pool.close();
  }
}
