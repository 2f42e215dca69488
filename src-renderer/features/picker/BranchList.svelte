<script lang="ts">
  import Cloud from '@lucide/svelte/icons/cloud';
  import GitBranch from '@lucide/svelte/icons/git-branch';
  import GitCommitHorizontal from '@lucide/svelte/icons/git-commit-horizontal';
  import GitCompareArrows from '@lucide/svelte/icons/git-compare-arrows';
  import Pencil from '@lucide/svelte/icons/pencil';
  import type { Branch, BranchList } from '#contract/repo.ts';
  import { count } from '#contract/wording.ts';
  import { Badge, fuzzyFilter, SearchList, timeAgo, type Icon } from '../../ui/index.ts';
  import type { RangeChoice, Target } from './choice.svelte.ts';
  import { parseTypedRange } from './typed-range.ts';

  interface Entry {
    target: Target;
    icon: Icon;
    title: string;
    detail: string;
    current?: boolean;
  }

  interface Props {
    choice: Pick<RangeChoice, 'branch' | 'target'>;
    list: BranchList;
    label?: string;
    /** Whether `A..B` may be typed, to choose the base too. */
    takesRanges?: boolean;
  }

  let { choice, list, label = 'Branch', takesRanges = false }: Props = $props();
  let query = $state('');

  const branchEntry = ({ name, remote, commit }: Branch): Entry => ({
    target: { kind: 'branch', name },
    icon: remote ? Cloud : GitBranch,
    title: name,
    detail: `${timeAgo(commit.date)} · ${commit.subject}`,
    current: name === list.current,
  });
  const revisionEntry = (name: string, detail: string): Entry => ({
    target: { kind: 'branch', name },
    icon: GitCommitHorizontal,
    title: name,
    detail,
  });

  const entries = $derived.by(() => {
    const rank = ({ name, remote }: Branch): number => (name === list.current ? 0 : remote ? 2 : 1);
    const all = list.branches.toSorted((a, b) => rank(a) - rank(b)).map(branchEntry);
    if (list.current === null) all.unshift(revisionEntry('HEAD', 'The checked-out commit'));
    if (list.uncommittedPaths.length > 0) {
      const detail = count(list.uncommittedPaths.length, 'file');
      all.unshift({ target: { kind: 'uncommitted' }, icon: Pencil, title: 'Uncommitted changes', detail });
    }
    return all;
  });

  const items = $derived.by((): readonly Entry[] => {
    const typed = query.trim();
    const range = takesRanges && parseTypedRange(typed);
    if (range) {
      const { base, tip } = range;
      const target = { kind: 'branch', name: tip, base } as const;
      return [{ target, icon: GitCompareArrows, title: typed, detail: `What ${tip} has and ${base} lacks` }];
    }
    const found = fuzzyFilter(entries, typed, ({ title }) => title);
    const exact = entries.find(({ title }) => title === typed);
    if (exact) return [exact, ...found.filter((entry) => entry !== exact)];
    return /^\S+$/.test(typed) ? [...found, revisionEntry(typed, 'Use as a tag or commit')] : found;
  });

  const isChosen = ({ target }: Entry): boolean =>
    target.kind === 'branch' ? target.name === choice.branch : choice.target?.kind === 'uncommitted';
</script>

<SearchList
  {label}
  placeholder={takesRanges ? 'Branch, tag, commit or A..B' : 'Find a branch, tag or commit'}
  autofocus
  bind:query
  {items}
  {isChosen}
  onpick={({ target }) => (choice.target = target)}
>
  {#snippet row(entry: Entry)}
    <entry.icon size={14} color="var(--text-muted)" />
    <div>
      <p class="hstack-tight">
        <span class="truncate" title={entry.title}>{entry.title}</span>{#if entry.current}<Badge>
            current
          </Badge>{/if}
      </p>
      <p class="muted small hstack-tight"><span class="truncate">{entry.detail}</span></p>
    </div>
  {/snippet}
</SearchList>

<style>
  div {
    flex: 1;
    min-width: 0;
  }
</style>
