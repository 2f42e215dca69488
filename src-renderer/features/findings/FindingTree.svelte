<script lang="ts" generics="Member extends Finding">
  import type { Snippet } from 'svelte';
  import type { FindingGroup } from '#contract/finding-groups.ts';
  import type { Finding } from '#contract/finding.ts';
  import { placeOf } from '#contract/review-wording.ts';
  import { PathLabel, TreeList } from '../../ui/index.ts';
  import { getFindings } from './findings.svelte.ts';
  import NoteRow from './NoteRow.svelte';

  interface Props {
    label: string;
    groups: readonly FindingGroup<Member>[];
    asideOf?: (finding: Member) => string;
    remarkOf?: (finding: Member) => string;
    icon: Snippet<[Member]>;
  }

  /** One row for each cause, which opens to show its other places. */
  let { label, groups, asideOf, remarkOf, icon: iconOf }: Props = $props();
  const findings = getFindings();
  const rows = $derived(
    groups.flatMap((group) =>
      group.map((finding, index) => ({ id: finding.id, depth: Math.min(index, 1), finding, group })),
    ),
  );
</script>

<TreeList
  {label}
  {rows}
  startsClosed
  --twisty-offset="3px"
  selected={findings.currentId}
  onpick={({ finding }, confirmed) => findings.open(finding, confirmed)}
>
  {#snippet row({ finding, group, depth })}
    {const [first] = $derived(group)}
    {#if depth > 0 && finding.title === first.title && finding.severity === first.severity}
      <span class="place small">
        <PathLabel path={placeOf(finding)} />
        <span class="aside muted at-end">{asideOf?.(finding)}</span>
      </span>
    {:else}
      <NoteRow
        note={finding}
        text={finding.title}
        aside={depth === 0 && group.length > 1 ? `and ${group.length - 1} more` : asideOf?.(finding)}
        remark={depth === 0 ? remarkOf?.(finding) : undefined}
      >
        {#snippet icon()}{@render iconOf(finding)}{/snippet}
      </NoteRow>
    {/if}
  {/snippet}
</TreeList>

<style>
  .place {
    display: flex;
    flex: 1;
    gap: 6px;
    min-width: 0;
    padding-left: 10px;
    white-space: nowrap;
  }
  .aside {
    flex: none;
  }
</style>
