import type { RepoCollaboratorPermission, Team, User } from 'gitea-js';
import { ifAllowed, refusalOf } from '../transport/failures.ts';
import { loginOf, type Gitea } from './client.ts';

const WRITING = ['write', 'admin', 'owner'];
const NOT_AN_ORGANISATION = 405;

const isAmong = (people: readonly User[], person: string): boolean =>
  people.some((one) => loginOf(one) === person);

function readTeams(gitea: Gitea): Promise<Team[]> {
  return gitea.json<Team[]>('GET', 'teams').catch((error: unknown) => {
    if (refusalOf(error)?.status === NOT_AN_ORGANISATION) return [];
    throw error;
  });
}

const mayPush = ({ permission = 'none', units_map }: Team): boolean =>
  WRITING.includes(permission) || WRITING.includes(units_map?.['repo.code'] ?? '');

/**
 * Gitea tells only an administrator what someone else may do. Anyone may list the assignees, who are those with write
 * access and also the members of teams that only read. Null where the token cannot tell the two apart.
 */
export async function canWrite(gitea: Gitea, person: string): Promise<boolean | null> {
  const path = `collaborators/${encodeURIComponent(person)}/permission`;
  const stated = await ifAllowed(gitea.json<RepoCollaboratorPermission>('GET', path));
  if (stated) return WRITING.includes(stated.permission ?? '');
  const assignees = await ifAllowed(gitea.json<User[]>('GET', 'assignees'));
  if (assignees && !isAmong(assignees, person)) return false;
  const teams = assignees && (await ifAllowed(readTeams(gitea)));
  if (!teams) return null;
  if (teams.every(mayPush)) return true;
  let mayOnlyRead = false;
  for (const team of teams) {
    const members = await ifAllowed(gitea.pages<User>(`/teams/${team.id}/members`));
    if (mayPush(team) && members && isAmong(members, person)) return true;
    mayOnlyRead ||= !mayPush(team) && (!members || isAmong(members, person));
  }
  return mayOnlyRead ? null : true;
}
