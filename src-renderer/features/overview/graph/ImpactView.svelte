<script lang="ts">
  import Waypoints from '@lucide/svelte/icons/waypoints';
  import type { Attachment } from 'svelte/attachments';
  import type { Analysis, ImpactUser, Link } from '#contract/overview.ts';
  import { count } from '#contract/wording.ts';
  import { Button, Checkbox, EmptyState } from '../../../ui/index.ts';
  import { getOverview } from '../overview.svelte.ts';
  import EdgeLine from './EdgeLine.svelte';
  import Graph from './Graph.svelte';

  const SYMBOLS_A_PAGE = 8;
  /** Broken users are drawn besides. */
  const USERS_DRAWN = 5;
  const LEGEND: [Link, string][] = [
    ['broken', 'broken'],
    ['doubtful', 'may break'],
    ['resolved', 'used by'],
    ['name-only', 'same name'],
  ];

  let { analysis, keepPlace }: { analysis: Analysis; keepPlace: Attachment<HTMLElement> } = $props();

  const { graph } = getOverview();
  const isHurt = ({ link }: ImpactUser): boolean => link === 'broken' || link === 'doubtful';
  const isWanted = (user: ImpactUser): boolean => !graph.brokenOnly && (graph.withTests || !user.isTest);
  const hasBreaks = $derived(analysis.impact.some(({ users }) => users.some(isHurt)));
  const sources = $derived(
    analysis.impact
      .map((source) => ({
        ...source,
        users: [
          ...source.users.filter(isHurt),
          ...source.users.filter((user) => !isHurt(user) && isWanted(user)).slice(0, USERS_DRAWN),
        ],
      }))
      .filter(({ users }) => users.length > 0),
  );
  /** Symbols that only moved would crowd out the others, so they wait for "Show more". */
  const firstPage = $derived(
    Math.min(
      SYMBOLS_A_PAGE,
      sources.filter(({ onlyMoved, breaks }) => !onlyMoved || breaks.length > 0).length || Infinity,
    ),
  );
  const drawn = $derived(sources.slice(0, firstPage + (graph.pages - 1) * SYMBOLS_A_PAGE));
  const gaps = $derived(
    [
      analysis.unparsed.length > 0 && `${count(analysis.unparsed.length, 'file')} could not be parsed.`,
      analysis.untraced > 0 && `The users of ${count(analysis.untraced, 'symbol')} were not looked for.`,
    ]
      .filter(Boolean)
      .join(' '),
  );
</script>

{#if analysis.impact.length === 0}
  <EmptyState
    icon={Waypoints}
    title="No users found"
    detail="Nothing that Assay parsed uses a symbol that this change touches. {gaps}"
  />
{:else}
  <div class="tools small">
    <Checkbox bind:checked={graph.brokenOnly} disabled={!hasBreaks}>Broken only</Checkbox>
    <Checkbox bind:checked={graph.withTests} disabled={graph.brokenOnly}>With tests</Checkbox>
    <ul class="muted at-end" aria-label="Legend">
      {#each LEGEND as [link, words] (link)}
        <li><svg width="20" height="8" aria-hidden="true"><EdgeLine path="M0 4H20" {link} /></svg>{words}</li>
      {/each}
    </ul>
  </div>
  {#if drawn.length === 0}
    <EmptyState icon={Waypoints} title="Only tests use the changed symbols" detail={gaps}>
      <Button size="small" onclick={() => (graph.withTests = true)}>Show the tests</Button>
    </EmptyState>
  {:else}
    <Graph sources={drawn} {keepPlace} bind:current={graph.current} />
    <footer class="muted small numeric">
      <span>
        {drawn.length} of {count(sources.length, 'changed symbol')} with users: breaks first, then the core. {gaps}
      </span>
      {#if drawn.length < sources.length}
        <Button size="small" onclick={() => (graph.pages += 1)}>Show more</Button>
      {/if}
    </footer>
  {/if}
{/if}

<style>
  .tools,
  footer,
  ul,
  li {
    display: flex;
    flex: none;
    align-items: center;
  }
  .tools {
    flex-wrap: wrap;
    gap: 0 8px;
    padding: 4px 12px 4px 16px;
    border-bottom: 1px solid var(--border);
  }
  ul {
    gap: 12px;
  }
  li {
    gap: 4px;
  }
  footer {
    justify-content: space-between;
    gap: 12px;
    min-height: 32px;
    padding: 0 12px 0 20px;
    border-top: 1px solid var(--border);
  }
</style>
