import type { Ecosystem } from './lock.ts';

const CLAUSE = /^(\^|~>|~=|~|[<>]=?|={1,3}|!=)?\s*v?(\d+(?:\.\d+){0,2})(\.\*)?$/;
const RELEASE = /^v?\d+(\.\d+){0,2}$/;

const padded = (version: string): string =>
  [...version.replace('v', '').split('.').map(Number), 0, 0].slice(0, 3).join('.');

/** One clause in npm's notation. One that is not understood admits every version. */
function translateClause(clause: string, ecosystem: Ecosystem): string {
  const [, operator = '', version, wildcard] = CLAUSE.exec(clause.trim()) ?? [];
  if (!version || operator === '!=') return '*';
  const parts = version.split('.').map(Number);
  const plain = parts.join('.');
  if (wildcard) return /^=*$/.test(operator) ? `${plain}.x` : '*';
  // With these, only the last number that is given may rise.
  if (operator === '~>' || operator === '~=' || (operator === '~' && ecosystem === 'php'))
    return parts.length === 3 ? `~${plain}` : `>=${padded(plain)} <${(parts[0] ?? 0) + 1}`;
  if (operator === '^' || operator === '~') return operator + plain;
  if (ecosystem === 'cargo') return (operator || '^') + plain;
  return operator.replace(/^=+$/, '=') + padded(plain);
}

/** False only where both are understood, and the version is outside the range. */
export async function maySatisfy(version: string, range: string, ecosystem: Ecosystem): Promise<boolean> {
  if (ecosystem === 'go') return version === range;
  const { satisfies, valid, validRange } = (await import('semver')).default;
  if (ecosystem === 'npm')
    return !valid(version) || !validRange(range) || satisfies(version, range, { includePrerelease: true });
  if (!RELEASE.test(version) || / - | as /.test(range)) return true;
  const alternatives = range.split(/\|+/).map((alternative) =>
    alternative
      .split(/,|(?<=[\d*])\s+/)
      .map((clause) => translateClause(clause, ecosystem))
      .join(' '),
  );
  return satisfies(padded(version), alternatives.join(' || '));
}
