<script lang="ts">
  import GitPullRequest from '@lucide/svelte/icons/git-pull-request';
  import GitPullRequestDraft from '@lucide/svelte/icons/git-pull-request-draft';
  import type { ForgeWords } from '#contract/forges.ts';
  import { printable } from '#contract/printable.ts';
  import type { PullSummary } from '#contract/pulls.ts';
  import { capitalised } from '#contract/wording.ts';
  import { client, Resource, settings } from '../../client/index.ts';
  import { EmptyState, fuzzyFilter, SearchList, Skeleton, timeAgo, type Icon } from '../../ui/index.ts';
  import { ForgeProblem, toastRateLimits } from '../pulls/index.ts';
  import type { RangeChoice } from './choice.svelte.ts';

  interface Entry {
    /** A number or a URL. */
    pull: string;
    icon: Icon;
    title: string;
    detail: string;
  }

  let { choice, words }: { choice: RangeChoice; words: Pick<ForgeWords, 'pull' | 'sign'> } = $props();
  let query = $state('');

  toastRateLimits();
  const list = new Resource((signal) => {
    // A token or a host may just have been added.
    void settings.current;
    return client.pulls.list({ repo: choice.repo.root }, { signal });
  });

  /** The same one may have been chosen by its number, or by another of its addresses. */
  const fetchedUrl = $derived(choice.fetchedPull.loading ? undefined : choice.fetchedPull.value?.pull.url);

  const entryOf = ({ url, number, title, author, isDraft, updatedAt }: PullSummary): Entry => ({
    pull: url,
    icon: isDraft ? GitPullRequestDraft : GitPullRequest,
    title: printable(title),
    detail: [words.sign + number, isDraft && 'draft', author, timeAgo(updatedAt)].filter(Boolean).join(' · '),
  });

  const items = $derived.by((): Entry[] => {
    const [open, typed] = [list.value ?? [], query.trim()];
    if (/^\S+\/\S+\/\S+\/\d+([/?#]\S*)?$/.test(typed))
      return [{ pull: typed, icon: GitPullRequest, title: typed, detail: 'Open this address' }];
    const found = fuzzyFilter(open, typed, ({ title, author, headRef }) => `${title} ${author} ${headRef}`);
    const [, digits] = /^[#!]?(\d+)$/.exec(typed) ?? [];
    if (!digits) return found.map(entryOf);
    const numbered = open.find(({ number }) => number === Number(digits));
    const unlisted = {
      pull: digits,
      icon: GitPullRequest,
      title: words.sign + digits,
      detail: 'Open by number',
    };
    return [numbered ? entryOf(numbered) : unlisted, ...found.filter((one) => one !== numbered).map(entryOf)];
  });
</script>

<SearchList
  label={capitalised(words.pull)}
  placeholder="Title, author, number or URL"
  autofocus
  busy={list.slow}
  bind:query
  {items}
  isChosen={({ pull }) => pull === choice.pull || pull === fetchedUrl}
  onpick={({ pull }) => (choice.target = { kind: 'pull', pull })}
>
  {#snippet row(entry: Entry)}
    <entry.icon size={14} color="var(--text-muted)" />
    <div class="words">
      <p class="truncate" title={entry.title}>{entry.title}</p>
      <p class="muted small truncate">{entry.detail}</p>
    </div>
  {/snippet}
  {#snippet empty()}
    {#if list.problem}
      <div class="problem">
        <ForgeProblem problem={list.problem} asked={{ repo: choice.repo.root }} onretry={list.reload} />
      </div>
    {:else if list.value}
      <EmptyState
        title={list.value.length > 0 ? 'No matches' : `No open ${words.pull}s`}
        detail="A closed one opens by its number or URL."
      />
    {:else if list.slow}
      <Skeleton rows={6} />
    {/if}
  {/snippet}
</SearchList>

<style>
  .words {
    flex: 1;
    min-width: 0;
  }
  .problem {
    padding: 0 8px;
  }
</style>
