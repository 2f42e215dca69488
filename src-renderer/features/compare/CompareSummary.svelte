<script lang="ts">
  import { BRANCH_KEYS, describeMerge } from '#contract/compare.ts';
  import { count, shortId } from '#contract/wording.ts';
  import {
    LineCounts,
    LinkList,
    Notice,
    PageSection,
    PathLabel,
    ProblemView,
    Prose,
    Spinner,
  } from '../../ui/index.ts';
  import BranchBadge from './BranchBadge.svelte';
  import CollisionIcon from './CollisionIcon.svelte';
  import { getSideBySide } from './side-by-side.svelte.ts';
  import { describeLines, spotOfSymbol, type Collision } from './spots.ts';
  import SymbolLine from './SymbolLine.svelte';

  const COMMITS_SHOWN = 5;

  const sideBySide = getSideBySide();
  const { found, symbols } = sideBySide;
  const diverged = found.relation === 'diverged';
  const conflicts = $derived(sideBySide.collisions.filter(({ kind }) => kind === 'conflict'));
  const breaks = $derived(sideBySide.collisions.filter(({ kind }) => kind !== 'conflict'));
  const shared = $derived(symbols.value?.symbols.filter(({ touchedBy }) => touchedBy === 'both') ?? []);
  const unparsed = $derived(symbols.value?.skipped.filter(({ kind }) => kind === 'failed').length);
</script>

{#snippet collisions(label: string, items: Collision[])}
  <LinkList {label} {items} first={8} onpick={(spot) => sideBySide.open(spot)}>
    {#snippet row(collision)}
      <span class="line hstack">
        <CollisionIcon kind={collision.kind} />
        <PathLabel path={collision.path} />
        <span class="where muted small numeric at-end">{describeLines(collision)}</span>
      </span>
      {#if collision.kind !== 'conflict' || !collision.lines.a}
        <span class="why muted small"><Prose text={collision.title} /></span>
      {/if}
    {/snippet}
  </LinkList>
{/snippet}

<!-- svelte-ignore a11y_no_noninteractive_tabindex (it scrolls, and may hold nothing else to focus) -->
<section class="scrolling" aria-label="Comparison" tabindex="0">
  <div class="content one-column">
    <div class="branches">
      {#each BRANCH_KEYS as key (key)}
        {const { name, commit, base, commits, files, additions, deletions } = found[key]}
        <article aria-label="Branch {key.toUpperCase()}">
          <h2 class="line hstack">
            <BranchBadge branch={key} /><span class="truncate" title={name}>{name}</span>
            <code class="where muted at-end">{shortId(commit)}</code>
          </h2>
          <p class="muted small numeric">
            {count(commits.length, 'commit')} since <code>{shortId(base)}</code> · {count(files, 'file')}
            <LineCounts {additions} {deletions} />
          </p>
          <ul class="small">
            {#each commits.slice(-COMMITS_SHOWN).reverse() as { id, subject } (id)}
              <li class="truncate" title={subject}>{subject}</li>
            {/each}
            {#if commits.length > COMMITS_SHOWN}
              <li class="muted">and {(commits.length - COMMITS_SHOWN).toLocaleString('en-US')} earlier</li>
            {/if}
          </ul>
        </article>
      {/each}
    </div>

    <Notice tone={found.merge.state === 'clean' && breaks.length === 0 ? 'neutral' : 'warning'}>
      <p>
        <Prose text={describeMerge(found)} />
        {#if breaks.length > 0}The merged code would break in {count(breaks.length, 'place')}.{/if}
      </p>
      {#if found.merge.state === 'unknown'}<p class="muted"><Prose text={found.merge.problem.hint} /></p>{/if}
    </Notice>

    {#if conflicts.length > 0}
      <PageSection title="Conflicts" detail={count(conflicts.length, 'place')}>
        {@render collisions('Conflicts', conflicts)}
      </PageSection>
    {/if}

    {#if symbols.problem}
      <ProblemView problem={symbols.problem} onretry={symbols.reload} />
    {:else if symbols.slow}
      <p class="line muted hstack" role="status"><Spinner /> Comparing symbols…</p>
    {:else if symbols.value && diverged}
      {#if symbols.value.clashes}
        <PageSection title="Would break once merged" detail="What git cannot see">
          {#if breaks.length > 0}
            {@render collisions('Would break once merged', breaks)}
          {:else}
            <p class="muted">
              No name is added twice, and no new line uses what the other branch removes or changes.
            </p>
          {/if}
          {#if unparsed}<p class="muted">
              {count(unparsed, 'file')} could not be parsed, and went unchecked.
            </p>{/if}
        </PageSection>
      {/if}
      <PageSection title="Symbols touched by both">
        {#if shared.length > 0}
          <LinkList
            label="Symbols touched by both"
            items={shared}
            first={12}
            onpick={(symbol) => sideBySide.open(spotOfSymbol(symbol))}
          >
            {#snippet row(symbol)}<SymbolLine {symbol} withPath />{/snippet}
          </LinkList>
        {:else}
          <p class="muted">None.</p>
        {/if}
      </PageSection>
    {/if}
  </div>
</section>

<style>
  .content {
    gap: 20px;
    max-width: 920px;
    margin: 0 auto;
    padding: 20px 20px 32px;
  }
  .branches {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 12px;
  }
  article {
    padding: 8px 12px 12px;
    border: 1px solid var(--border);
    border-radius: var(--radius-lg);
  }
  ul {
    margin-top: 8px;
    list-style: none;
  }
  .line {
    min-height: var(--row-height);
  }
  .where {
    font-weight: 400;
    white-space: nowrap;
  }
  .why {
    padding: 0 0 2px 22px;
    overflow-wrap: anywhere;
  }
</style>
