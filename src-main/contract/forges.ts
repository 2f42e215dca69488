import type { KeySource } from './models.ts';
import type { Settings } from './settings.ts';

/** What a kind of forge calls itself and its pull requests. */
export interface ForgeWords {
  /** Such as `github`. In capitals it starts the forge's error codes. */
  kind: string;
  name: string;
  /** In lower case: "pull request" or "merge request". */
  pull: string;
  /** What comes before its number: `#` or `!`. */
  sign: string;
}

/** Such as "merge request !12". */
export const pullName = ({ pull, sign }: ForgeWords, number: number): string => `${pull} ${sign}${number}`;

export interface HostAccess {
  /** Such as `github.com`. */
  host: string;
  /** Where the token comes from; `command` is `gh`. With none, only public repositories can be read. */
  tokenSource: KeySource | null;
  /** Empty where no variable holds this host's token. */
  tokenVariable: string;
}

export interface ForgeAccess extends ForgeWords {
  /** What a token needs for posting, as the end of "It needs …". */
  tokenNeeds: string;
  hosts: HostAccess[];
}

type UrlSettings = Pick<Settings, 'githubEnterpriseUrls' | 'forgeUrls'>;

/** The servers of one kind that the user has named. */
export function forgeUrlsOf(settings: UrlSettings, kind: string): string[] {
  return (kind === 'github' ? settings.githubEnterpriseUrls : settings.forgeUrls?.[kind]) ?? [];
}

/** The change to the settings that makes these the servers of one kind. */
export function withForgeUrls(settings: UrlSettings, kind: string, urls: string[]): UrlSettings {
  return kind === 'github'
    ? { githubEnterpriseUrls: urls }
    : { forgeUrls: { ...settings.forgeUrls, [kind]: urls } };
}

export const forgeUrlsSetting = (kind: string): string =>
  kind === 'github' ? 'githubEnterpriseUrls' : `forgeUrls.${kind}`;
